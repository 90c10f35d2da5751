"""The two files that Mesa loads in the place of libclc's, and the pkg-config file that leads a Mesa build to them."""

from utils.parts import runtime
from utils.parts.libraries import POINTER_WIDTHS, SHARE, library_path
from utils.plan import Plan

FOLDER = "share/libclc-spirv/mesa3d"
COMPACT = "internal/compact"

PKG_CONFIG = """\
libexecdir=${pcfiledir}/..

Name: libclc
Description: libclc-spirv's OpenCL builtins, as a drop-in for Mesa
Version: 0.2.0
"""
"""The version is the one that libclc's own file has long given."""

JOIN_PROFILE = f"[profile]\nbase = ../{SHARE}/gpu\nnative = mad:float sqrt:float\n"
"""Leaves the instructions of both targets as they are."""


def plan_file(p: Plan, bits: int) -> str:
    names = ("exports", "fused-exports", "unfused", "fused", "linked", "compact")
    exports, fused_exports, unfused, fused, linked, compact = (f"device/mesa3d{bits}/{name}.spv" for name in names)
    output = f"{FOLDER}/spirv{'64' if bits == 64 else ''}-mesa3d-.spv"
    grammar = str(p.tools.grammar)
    scripts = [*p.glob("utils/mesa/*.py"), *p.glob("utils/library/*.py"), p.source("generic/builtins.tsv")]
    p.generate("utils.mesa.exports", [exports, fused_exports], [grammar, str(bits), exports, fused_exports], scripts)

    def link(result: str, target: str, inputs: list[str], *options: str) -> None:
        command = ["bin/clcspv", "link", "--target", target, *options, *inputs, "-o", result]
        p.command([result], command, ["bin/clcspv", *inputs, *(library_path(name, bits) for name in ("mesa3d", "gpu"))])

    link(unfused, FOLDER, [exports])
    link(fused, f"{SHARE}/gpu", [fused_exports])
    link(linked, p.write_file("device/mesa-join.ini", JOIN_PROFILE), [unfused, fused], "--create-library")
    p.command([compact], [COMPACT, linked, compact], [COMPACT, linked])
    p.generate("utils.mesa.finish", [output], [grammar, p.tools.spirv_val, compact, output], [compact, *scripts])
    p.install(output)
    return output


def plan(p: Plan) -> None:
    p.program(COMPACT, [*p.objects([p.source("tools/internal/compact.c")], runtime.flags(p)), runtime.ARCHIVE])
    p.edge("phony", ["mesa"], [plan_file(p, bits) for bits in POINTER_WIDTHS])
    p.install(p.source("utils/with-mesa"), f"{FOLDER}/with-mesa")
    # Off pkg-config's own path, so that only a build which asks for it sees it.
    p.install(p.write_file(f"{FOLDER}/pkgconfig/libclc.pc", PKG_CONFIG))

    p.task("piglit", p.python_command("tests.mesa.piglit"))
    p.task("mesa-bench", p.python_command("tests.mesa.bench"))
