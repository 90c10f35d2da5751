"""The OpenCL loader layer."""

from utils.parts import runtime
from utils.plan import Plan


def plan(p: Plan) -> None:
    p.tools.need_header("CL/cl_layer.h", "opencl-c-headers")
    p.tools.need_header("sha2.h", "libmd-dev")
    own = p.objects(runtime.sources(p, "layer"), runtime.flags(p))
    shared = runtime.objects_of(p, *(f"{folder}/*" for folder in (*runtime.CORE_FOLDERS, "profile", "join", "compile")))
    tables = ["obj/gen/grammar_tables.o", "obj/gen/enumerants.o"]
    # It holds its own libclcspv and exports none of it, since the driver beneath it may use another release.
    exports = p.source("runtime/layer/exports.map")
    libs = [f"-Wl,--version-script={exports}", "-pthread", "-lmd", *runtime.LIBS]
    p.install(p.shared_library("lib/libclcspv-layer.so", [*own, *shared, *tables], libs, [exports]))

    p.default(p.program("tests/layer-calls", p.objects(p.glob("tests/layer/*.c")), ["-pthread", "-lOpenCL"]))
    p.task("piglit-layer", p.python_command("tests.layer.piglit"))
