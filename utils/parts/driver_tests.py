"""The programs that test and time the driver's interface."""

import shlex

from utils.parts import runtime
from utils.plan import Plan


def plan(p: Plan) -> None:
    # The tests build this one from an installed prefix. Here it only gets its command for clang-tidy.
    p.default(*p.objects([p.source("examples/driver/driver.c")]))
    timer = p.objects([p.source("tests/driver/link_time.c")], ["-D_GNU_SOURCE"])
    p.program("tests/link-time", [*timer, "lib/libclcspv.a"])
    p.task("bench-driver", p.python_command("tests.driver.bench_link"), ["all", "tests/link-time"])

    p.default(
        p.program("tests/starve", [*p.objects([p.source("tests/input/starve.c")]), "lib/libclcspv.a"], ["-linih"])
    )

    library = runtime.library_sources(p)
    headers = [p.source("headers/clcspv.h"), *p.glob("runtime/**/*.h")]
    compiler = [*shlex.split(p.tools.settings["CC"]), "-std=c11", "-g", f"-I{p.source('headers')}", *runtime.flags(p)]
    flags = ["-O1", "-fsanitize=thread", "-pthread"]
    main = p.objects([p.source("tests/driver/threads.c")], flags)
    # One command keeps the library's files from standing in compile_commands.json again.
    words = [*compiler, *flags, *main, *library, *runtime.LIBS, "-o", "tests/threads"]
    p.command(["tests/threads"], words, [*main, *library, *headers])
