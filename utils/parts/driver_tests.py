"""The programs that test and time the driver's interface."""

import shlex

from utils.parts import runtime
from utils.plan import Plan

SANITIZED = {"threads": "thread", "damage": "address,undefined"}


def plan(p: Plan) -> None:
    timer = p.objects([p.source("tests/driver/link_time.c")], ["-D_GNU_SOURCE"])
    p.program("tests/link-time", [*timer, "lib/libclcspv.a"])
    p.task("bench-driver", p.python_command("tests.driver.bench_link"), ["all", "tests/link-time"])

    library = [*runtime.core_sources(p), *runtime.sources(p, "profile", "join"), p.source("runtime/compile/process.c")]
    headers = [p.source("headers/clcspv.h"), *p.glob("runtime/*/*.h")]
    compiler = [*shlex.split(p.tools.settings["CC"]), "-std=c11", "-g", f"-I{p.source('headers')}", *runtime.flags(p)]
    for name, sanitizer in SANITIZED.items():
        flags = ["-O1", f"-fsanitize={sanitizer}", "-fno-sanitize-recover=all", "-pthread"]
        main = p.objects([p.source(f"tests/driver/{name}.c")], flags)
        # One command keeps the library's files from standing in compile_commands.json again.
        words = [*compiler, *flags, *main, *library, *runtime.LIBS, "-o", f"tests/{name}"]
        p.command([f"tests/{name}"], words, [*main, *library, *headers])
