"""libclcspv, its header and the clcspv command."""

import json
import shlex

from utils.plan import VERSION, Plan

SONAME = "libclcspv.so.0"
CORE_FOLDERS = ("spirv", "link", "api")
"""What a driver links: these need libc alone."""


def flags(p: Plan) -> list[str]:
    """How every file under runtime/ is compiled."""
    llvm = p.tools.llvm
    strings = {
        "VERSION": VERSION,
        "TARGET_DIR": str(p.prefix / "share/libclc-spirv"),
        "LLVM": str(llvm.version),
        "CLANG": llvm.clang,
        "TRANSLATOR": llvm.translator or "",
    }
    defines = [f"-DCLCSPV_{name}={json.dumps(value, ensure_ascii=False)}" for name, value in strings.items()]
    headers = p.tools.grammar.parents[1]
    return [f"-I{p.source('runtime')}", f"-idirafter{headers}", "-D_GNU_SOURCE", "-fvisibility=hidden", *defines]


def sources(p: Plan, *folders: str) -> list[str]:
    return [file for folder in folders for file in p.glob(f"runtime/{folder}/*.c")]


def core_sources(p: Plan) -> list[str]:
    return ["gen/grammar_tables.c", *sources(p, *CORE_FOLDERS)]


def plan_static_library(p: Plan, core: list[str], optional: list[str]) -> str:
    """The core becomes one object whose internal names are local, so that they cannot meet a driver's."""
    compiler = shlex.split(p.tools.settings["CC"])
    p.command(["obj/joined.o"], [*compiler, "-r", "-nostdlib", *core, "-o", "obj/joined.o"], core)
    p.command(["obj/clcspv.o"], ["objcopy", "--localize-hidden", "obj/joined.o", "obj/clcspv.o"], ["obj/joined.o"])
    return p.static_library("lib/libclcspv.a", ["obj/clcspv.o", *optional])


def plan(p: Plan) -> None:
    p.tools.need_header("ini.h", "libinih-dev")
    grammars = [str(p.tools.grammar / f"{name}.grammar.json") for name in ("spirv.core", "extinst.opencl.std.100")]
    p.generate("utils.grammar.generate", ["gen/grammar_tables.c"], [*grammars, "gen/grammar_tables.c"], grammars)

    core = p.objects(core_sources(p), flags(p))
    profile = p.objects(sources(p, "profile"), flags(p))
    command = p.objects(sources(p, "compile", "cli"), flags(p))

    shared = p.shared_library(f"lib/libclcspv.so.{VERSION}", [*core, *profile], [f"-Wl,-soname,{SONAME}", "-linih"])
    p.install(shared)
    p.install(p.symlink(f"lib/{SONAME}", shared))
    p.install(p.symlink("lib/libclcspv.so", f"lib/{SONAME}"))
    p.install(plan_static_library(p, core, profile))
    p.install(p.source("headers/clcspv.h"), "include/clcspv.h")
    p.install(p.program("bin/clcspv", [*command, *core, *profile], ["-linih"]))
