"""The report of the cost on GPUs, `ninja gpu-cost`, and its OpenCL program, which is not installed."""

from utils.parts import runtime
from utils.plan import Plan


def plan(p: Plan) -> None:
    own = p.objects([p.source("utils/cost/build_programs.c")], runtime.flags(p))
    p.default(p.program("bench/build-programs", [*own, runtime.ARCHIVE], ["-lOpenCL", "-ldl", "-rdynamic"]))
    p.task("gpu-cost", p.test_command("utils.cost.report", "--write"))
