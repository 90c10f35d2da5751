"""clcspv-probe, which is made of the accuracy suite's and the benchmark's parts."""

from utils.parts import backends, suite
from utils.plan import ROOT, Plan

COMMAND_LINES = ("main.c", "options.c")


def plan(p: Plan) -> None:
    files = [*sorted(ROOT.glob("tests/common/*.c")), *sorted(ROOT.glob("tests/ulp/*.c")), ROOT / "tests/bench/timing.c"]
    shared = [f"obj/{file.relative_to(ROOT).with_suffix('.o')}" for file in files if file.name not in COMMAND_LINES]
    own = p.objects(p.glob("tests/probe/*.c"), suite.flags(p))
    libs = ["-lmpfr", "-pthread", "-lOpenCL", "-linih", "-ldl", "-lm"]
    p.install(p.program("bin/clcspv-probe", [*own, *shared, *backends.ptx_objects(p), "lib/libclcspv.a"], libs))
    p.task("probe-check", p.python_command("tests.probe.check"))
