"""The clcspv command."""

from utils.parts import runtime
from utils.plan import Plan

COMMON = "obj/libcommon.a"
"""What tools/common/ holds."""
JSON_READER = "-l:libjansson.a"
"""Only `clcspv diff` needs it, so it is no library that the command has to load."""


def plan(p: Plan) -> None:
    p.tools.need_header("xxhash.h", "libxxhash-dev")
    p.static_library(COMMON, p.objects(p.glob("tools/common/*.c"), runtime.flags(p)))
    p.tools.need_header("jansson.h", "libjansson-dev")
    own = p.objects(p.glob("tools/clcspv/**/*.c"), runtime.flags(p))
    p.install(p.program("bin/clcspv", [*own, COMMON, runtime.ARCHIVE], [JSON_READER, *runtime.LIBS]))
