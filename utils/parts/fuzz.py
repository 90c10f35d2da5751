"""The fuzz targets. A plain build leaves them out, so it needs no sanitizer."""

from pathlib import Path

from utils.parts import runtime
from utils.plan import Plan

MODULE_TARGETS = ("reader", "linker", "joiner", "reflection")
CLANG = ["clang", "-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def plan(p: Plan) -> None:
    flags = [*runtime.flags(p), "-DCLCSPV_SEPARATE_BLOCKS"]
    headers = [p.source("headers/clcspv.h"), *p.glob("runtime/**/*.h"), *p.glob("tests/fuzz/*.h")]

    def instrumented(source: str, *more: str) -> str:
        output = f"fuzz/obj/{Path(source).parent.name}-{Path(source).stem}.o"
        words = [*CLANG, "-std=c11", f"-I{p.source('headers')}", *flags, *more, "-c", source, "-o", output]
        p.command([output], words, [source, *headers])
        return output

    sources = [*runtime.library_sources(p), *p.glob("tools/clcspv/report_*.c")]
    library = [instrumented(source, "-fsanitize=fuzzer-no-link") for source in sources]
    # These edges put the targets' own files in compile_commands.json.
    p.objects(p.glob("tests/fuzz/*.c"), flags)
    own = {Path(source).stem: instrumented(source) for source in p.glob("tests/fuzz/*.c")}

    # The option that hides static libraries' symbols would hide the sanitizer's malloc from the C library.
    libs = [word for word in runtime.LIBS if word.startswith("-l")]
    programs = []
    for name in (*MODULE_TARGETS, "profile"):
        objects = [own[name], own["fuzz"], *([own["mutate"]] if name in MODULE_TARGETS else []), *library]
        programs.append(f"fuzz/{name}")
        p.command(programs[-1:], [*CLANG, "-fsanitize=fuzzer", *objects, *libs, "-o", programs[-1]], objects)
    p.edge("phony", ["fuzzers"], programs)
    p.task("fuzz", p.test_command("tests.fuzz.campaign"), ["all", "fuzzers"])
