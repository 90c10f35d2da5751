"""The clcspv command."""

from utils.parts import runtime
from utils.plan import Plan

COMMON = "obj/libcommon.a"
"""What tools/common/ holds."""


def plan(p: Plan) -> None:
    p.static_library(COMMON, p.objects(p.glob("tools/common/*.c"), runtime.flags(p)))
    own = p.objects(p.glob("tools/clcspv/*.c"), runtime.flags(p))
    p.install(p.program("bin/clcspv", [*own, COMMON, runtime.ARCHIVE], runtime.LIBS))
