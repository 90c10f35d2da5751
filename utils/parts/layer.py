"""The OpenCL loader layer."""

import itertools
import shlex

from utils.parts import clcspv, runtime
from utils.parts.libraries import POINTER_WIDTHS, SHARE, library_path
from utils.plan import Plan


def plan_check(p: Plan) -> list[str]:
    """The objects of the device check, with its kernel for each kind of device and its expected results."""
    kernel, trials = (p.source(f"tools/layer/check/{name}") for name in ("kernel.cl", "trials.h"))
    arrays, items, embedded = "", "", []
    for bits, double, half in itertools.product(POINTER_WIDTHS, (0, 1), (0, 1)):
        name = f"check_{bits}_{double}{half}"
        module = f"device/{name}.spv"
        options = [f"--target={SHARE}/ieee", "--strict-arithmetic", f"-DWITH_DOUBLE={double}", f"-DWITH_HALF={half}"]
        needs = ["bin/clcspv", kernel, trials, library_path("ieee", bits)]
        # The variables that choose a user's compiler are not meant for this build.
        command = ["env", "-u", "CLCSPV_CLANG", "-u", "CLCSPV_TRANSLATOR", "bin/clcspv", "compile", f"-m{bits}"]
        p.command([module], [*command, *options, kernel, "-o", module], needs)
        embedded.append(f"gen/{name}.inc")
        p.generate("utils.bitcode.embed", embedded[-1:], [module, embedded[-1]], [module])
        arrays += f'static _Alignas(4) unsigned char {name}[] = {{\n#include "{name}.inc"\n}};\n'
        items += f"    [{int(bits == 64)}][{double}][{half}] = {{(char *){name}, sizeof {name}}},\n"
    sources = ""
    for double, half in itertools.product((0, 1), (0, 1)):
        name = f"check_source_{double}{half}"
        expanded = f"device/{name}.cl"
        command = [*shlex.split(p.tools.settings["CC"]), "-E", "-P", "-undef", "-xc", kernel, "-o", expanded]
        p.command([expanded], [*command, f"-DWITH_DOUBLE={double}", f"-DWITH_HALF={half}"], [kernel, trials])
        embedded.append(f"gen/{name}.inc")
        p.generate("utils.bitcode.embed", embedded[-1:], [expanded, embedded[-1]], [expanded])
        arrays += f'static char {name}[] = {{\n#include "{name}.inc"\n0}};\n'
        sources += f"    [{double}][{half}] = {{{name}, sizeof {name} - 1}},\n"
    text = f'#include "base/files.h"\n{arrays}const struct bytes check_modules[2][2][2] = {{\n{items}}};\n'
    text += f"const struct bytes check_sources[2][2] = {{\n{sources}}};\n"
    modules = p.objects([p.write_file("gen/check_modules.c", text)], runtime.flags(p), embedded)

    source, expected = p.source("tools/layer/check/write_expected.c"), "gen/check_expected.c"
    flags = [*runtime.flags(p), *p.tools.exact_flags, "-fno-fast-math"]
    writer = p.program("obj/write-expected", p.objects([source], flags), ["-lm"])
    p.command([expected], ["sh", "-c", f"{writer} >{expected}"], [writer])
    return [*modules, *p.objects([expected, p.source("tools/layer/check/run.c")], runtime.flags(p))]


def plan(p: Plan) -> None:
    p.tools.need_header("CL/cl_layer.h", "opencl-c-headers")
    p.tools.need_header("sha2.h", "libmd-dev")
    own = p.objects(p.glob("tools/layer/*.c") + p.glob("tools/layer/source/*.c"), runtime.flags(p))
    # It holds its own libclcspv and exports none of it, since the driver beneath it may use another release.
    exports = p.source("tools/layer/exports.map")
    libs = [f"-Wl,--version-script={exports}", "-Wl,-z,nodelete", "-pthread", "-lmd", *runtime.LIBS]
    inputs = [*own, *plan_check(p), clcspv.COMMON, runtime.ARCHIVE]
    p.install(p.shared_library("lib/libclcspv-layer.so", inputs, libs, [exports]))

    p.default(p.program("tests/layer-calls", p.objects(p.glob("tests/layer/*.c")), ["-pthread", "-lOpenCL"]))
    p.task("piglit-layer", p.python_command("tests.layer.piglit"))
