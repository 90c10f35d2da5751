"""clcspv-probe, which is made of the accuracy suite's and the benchmark's parts."""

from utils.parts import suite
from utils.plan import Plan

COMMAND_LINES = ("/main.c", "/options.c", "/listing.c")


def plan(p: Plan) -> None:
    files = [file for folder in ("measure", "ulp", "bench") for file in p.glob(f"tools/{folder}/*.c")]
    shared = [p.object_of(file) for file in files if not file.endswith(COMMAND_LINES)]
    own = p.objects(p.glob("tools/probe/*.c"), suite.flags(p))
    inputs = [*own, *shared, *suite.ARCHIVES]
    p.install(p.program("bin/clcspv-probe", inputs, suite.LIBS_WITH_MPFR))
    p.task("probe-check", p.python_command("tests.probe.check"))
