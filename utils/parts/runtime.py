"""libclcspv, its header and the clcspv command."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from utils.parts.libraries import SHARE
from utils.plan import VERSION, Plan

SONAME = "libclcspv.so.0"
CORE_FOLDERS = ("spirv", "link", "api", "device", "reflect", "images")
"""What a driver links: these need libc alone."""
LIBS = ["-linih", "-liberty", "-Wl,--exclude-libs,ALL"]


def pkg_config(p: Plan) -> str:
    # Any prefix but the system's may move.
    prefix = "/usr" if p.prefix == Path("/usr") else "${pcfiledir}/.." + "/.." * len(p.libdir.parts)
    return f"""prefix={prefix}
libdir=${{prefix}}/{p.libdir}

Name: clcspv
Description: Links OpenCL's builtin functions into SPIR-V kernels
Version: {VERSION}
Cflags: -I${{prefix}}/include
Libs: -L${{libdir}} -lclcspv
Libs.private: -linih
"""


def header_flags(p: Plan) -> list[str]:
    """What a file needs to include those of runtime/."""
    return [f"-I{p.source('runtime')}", f"-idirafter{p.tools.grammar.parents[1]}", "-D_GNU_SOURCE"]


def flags(p: Plan) -> list[str]:
    """How every file under runtime/ is compiled."""
    llvm = p.tools.llvm
    strings = {
        "VERSION": VERSION,
        "TARGET_DIR": str(p.prefix / SHARE),
        "LIBDIR": str(p.libdir),
        "LLVM": str(llvm.version),
        "CLANG": llvm.clang,
        "TRANSLATOR": llvm.translator or "",
    }
    defines = [f"-DCLCSPV_{name}={json.dumps(value, ensure_ascii=False)}" for name, value in strings.items()]
    return [*header_flags(p), "-fvisibility=hidden", *defines]


def sources(p: Plan, *folders: str) -> list[str]:
    return [file for folder in folders for file in p.glob(f"runtime/{folder}/*.c")]


def core_sources(p: Plan) -> list[str]:
    return ["gen/grammar_tables.c", "gen/enumerants.c", *sources(p, *CORE_FOLDERS)]


def objects_of(p: Plan, *patterns: str) -> list[str]:
    """The objects that `plan` compiles from these files under runtime/."""
    return [p.object_of(file) for pattern in patterns for file in p.glob(f"runtime/{pattern}.c")]


def plan_part(p: Plan, name: str, objects: list[str], libs: Sequence[str] = ()) -> str:
    """One member of the static library. Its internal names are local, so that they cannot meet a driver's."""
    whole, part = f"obj/{name}-whole.o", f"obj/{name}.o"
    p.command([whole], [*shlex.split(p.tools.settings["CC"]), "-r", "-nostdlib", *objects, *libs, "-o", whole], objects)
    p.command([part], ["objcopy", "--wildcard", "--keep-global-symbol=clcspv_*", whole, part], [whole])
    return part


def plan_static_library(p: Plan, core: list[str]) -> str:
    """Profiles and joining are members of their own, each with a copy of the internals that it uses."""
    profile = objects_of(p, "profile/*", "api/files", "spirv/log")
    helpers = objects_of(p, "compile/process", "api/files", "spirv/*", "reflect/text", "link/library", "link/options")
    join = [*objects_of(p, "join/*"), *helpers, "obj/gen/grammar_tables.o"]
    parts = [plan_part(p, "clcspv", core), plan_part(p, "profile", profile), plan_part(p, "join", join, ["-liberty"])]
    return p.static_library("lib/libclcspv.a", parts)


def plan(p: Plan) -> None:
    p.tools.need_header("ini.h", "libinih-dev")
    p.tools.need_header("libiberty/demangle.h", "libiberty-dev")
    grammars = [str(p.tools.grammar / f"{name}.grammar.json") for name in ("spirv.core", "extinst.opencl.std.100")]
    p.generate("utils.grammar.generate", ["gen/grammar_tables.c"], [*grammars, "gen/grammar_tables.c"], grammars)
    p.generate("utils.grammar.enumerants", ["gen/enumerants.c"], [grammars[0], "gen/enumerants.c"], grammars[:1])

    core = p.objects(core_sources(p), flags(p))
    whole = [*core, *p.objects(sources(p, "profile", "join"), flags(p))]
    compiler = p.objects(sources(p, "compile"), flags(p))
    command = p.objects(sources(p, "cli"), flags(p))

    members = [*whole, *objects_of(p, "compile/process")]
    shared = p.shared_library(f"lib/libclcspv.so.{VERSION}", members, [f"-Wl,-soname,{SONAME}", *LIBS])
    p.install(shared)
    p.install(p.symlink(f"lib/{SONAME}", shared))
    p.install(p.symlink("lib/libclcspv.so", f"lib/{SONAME}"))
    p.install(plan_static_library(p, core))
    p.install(p.source("headers/clcspv.h"), "include/clcspv.h")
    p.install(p.write_file("lib/pkgconfig/clcspv.pc", pkg_config(p)))
    p.install(p.program("bin/clcspv", [*command, *compiler, *objects_of(p, "llvm/*"), *whole], LIBS))
