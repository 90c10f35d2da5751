"""The OpenCL loader layer."""

from utils.parts import clcspv, runtime
from utils.plan import Plan


def plan(p: Plan) -> None:
    p.tools.need_header("CL/cl_layer.h", "opencl-c-headers")
    p.tools.need_header("sha2.h", "libmd-dev")
    own = p.objects(p.glob("tools/layer/*.c"), runtime.flags(p))
    # It holds its own libclcspv and exports none of it, since the driver beneath it may use another release.
    exports = p.source("tools/layer/exports.map")
    libs = [f"-Wl,--version-script={exports}", "-pthread", "-lmd", *runtime.LIBS]
    p.install(p.shared_library("lib/libclcspv-layer.so", [*own, clcspv.COMMON, runtime.ARCHIVE], libs, [exports]))

    p.default(p.program("tests/layer-calls", p.objects(p.glob("tests/layer/*.c")), ["-pthread", "-lOpenCL"]))
    p.task("piglit-layer", p.python_command("tests.layer.piglit"))
