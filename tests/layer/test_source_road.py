"""The source road changes a program's builtins and its contraction, and nothing else, however the text is spelt."""

import json
import sys
from pathlib import Path

import pytest
from layering import SOURCE, launch, storing

from tests.conftest import need_runtime

# Prints what each program stores in an int that starts as 0, and then a line on standard error.
EACH = """
import json, sys, numpy as np, pyopencl as cl
context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
for name, (source, options, *headers) in json.load(open("programs.json")).items():
    program = cl._cl._Program(context, source)
    if headers:
        program.compile(options.encode(), None, [(n, cl._cl._Program(context, text)) for n, text in headers])
        program = cl._cl._Program.link(context, [program], b"", None)
    else:
        program.build(options.encode())
    result = np.zeros(1, np.int32)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=result)
    cl.Kernel(program, "k")(queue, (1,), None, buffer)
    cl.enqueue_copy(queue, result, buffer)
    print(name, result[0])
    print("end of", name, file=sys.stderr, flush=True)
"""


def results(runtime, folder, programs, layer=SOURCE, may_warn=False):
    """A program is a text, or a text with its options and any embedded headers."""
    lists = {name: (each, "") if isinstance(each, str) else each for name, each in programs.items()}
    (folder / "programs.json").write_text(json.dumps(lists))
    how = {"layer": layer, "TMPDIR": str(folder), "CLCSPV_CLANG": "/bin/false"}
    done = launch(need_runtime(runtime), folder, sys.executable, "-Wignore", "-c", EACH, **how)
    assert may_warn or "clcspv" not in done.stderr, done.stderr
    assert not list(folder.glob("clcspv-*")), "copies of headers are left behind"
    return {name: int(value) for name, value in map(str.split, done.stdout.splitlines())}


# With x = 1 + 2^-12, this is 0 if the product is rounded, and 1 if it is fused.
FUSES = "int fuses(float x) { %s\n return (x * x - (1 + 0x1p-11f)) * 0x1p24f; }\n"
CALL = "fuses(*p + 1 + 0x1p-12f)"
PRAGMA = "#define PRAGMA(x) _Pragma(#x)\n#define JOIN(a, b) a##b\n#define EXPANDED(x) PRAGMA(x)\n"
ON = "#pragma OPENCL FP_CONTRACT ON\n"


def fusing(before="", inside="", value=CALL):
    return storing(value, f"{before}\n{FUSES % inside}")


CONTRACTING = {
    "comments": fusing("/* a\n */ # /**/ pragma OPENCL/* b\n*/FP_CONTRACT /* c */ ON"),
    "continued": fusing("%:pragma OPENCL \\\r\nFP_CON\\\nTRACT \\\nON"),
    "stdc": (fusing(inside="\n#pragma STDC FP_CONTRACT ON"), "-Werror"),
    "clang": fusing("#define HOW fast", "\n#pragma clang fp contract(HOW)"),
    "literal": fusing(inside='_Pragma ( "OPENCL FP_CONTRACT ON" )'),
    "string": fusing('#define DO(text) _Pragma(text)\nDO("STDC FP_CONTRACT ON")'),
    "pasted": fusing(PRAGMA + "EXPANDED(OPENCL JOIN(FP_, CONTRACT) JOIN(O, N))"),
    "clang-macro": fusing(PRAGMA + "#define FP(how) PRAGMA(clang fp contract(how))", "FP(on)"),
    "beside-pack": fusing(
        PRAGMA + "PRAGMA(pack(1)) struct s { char c; int i; };\nPRAGMA(OPENCL FP_CONTRACT ON)",
        value=CALL + " + sizeof(struct s) - 5",
    ),
    "option": (fusing("P(OPENCL FP_CONTRACT ON)"), "-DP(x)=_Pragma(#x)"),
    "header": (storing(CALL, '#include "outer.h"\n#include <inner/fuses.h>'), "-Iinclude"),
    "embedded": (storing(CALL, '#include "a/b.h"'), "", ("a/b.h", '#include "c.h"'), ("a/c.h", ON + FUSES % "")),
}


@pytest.mark.parametrize("runtime", ["pocl", "intel"])
def test_no_pragma_turns_contraction_on(runtime, tmp_path):
    (tmp_path / "include/inner").mkdir(parents=True)
    (tmp_path / "include/outer.h").write_text('#pragma once\n#include "inner/fuses.h"\n')
    (tmp_path / "include/inner/beside.h").touch()
    asks = '#if !__has_include("beside.h") || __has_include("absent.h")\n#error\n#endif\n'
    (tmp_path / "include/inner/fuses.h").write_text(f'#pragma once\n#include "../outer.h"\n{asks}{ON}{FUSES % ""}')
    assert results(runtime, tmp_path, CONTRACTING) == dict.fromkeys(CONTRACTING, 0)


def test_those_pragmas_fuse_without_the_layer(tmp_path):
    if " fma " not in Path("/proc/cpuinfo").read_text():
        pytest.skip("the processor has no fma")
    programs = {name: CONTRACTING[name] for name in ("comments", "pasted")}
    assert results("pocl", tmp_path, programs, layer=None) == dict.fromkeys(programs, 1)


def test_text_that_only_looks_like_a_pragma_stays(tmp_path):
    programs = {
        "macro": storing("FP_CONTRACT", "#define ON 1\n#define OFF 0\n#define FP_CONTRACT ON"),
        "string": storing("""("#pragma OPENCL FP_CONTRACT ON"[15] == 'F')""", ON),
        "whole": storing("""("OPENCL FP_CONTRACT ON"[7] == 'F')""", ON),
        "quoted": storing("(TEXT(OPENCL FP_CONTRACT ON)[7] == 'F')", "#define TEXT(x) #x"),
        "lines": (storing("__LINE__ == 2 && LINE == 2 && name[sizeof name - 4] == 's'", '#include "lines.h"'), "-I."),
    }
    (tmp_path / "lines.h").write_text(ON + "enum { LINE = __LINE__ };\nconstant char name[] = __FILE__;\n")
    assert results("intel", tmp_path, programs) == dict.fromkeys(programs, 1)


def test_headers_that_cannot_be_copied_still_build(tmp_path):
    """A copy would not find the header beside it whose name a macro gives."""
    (tmp_path / "include").mkdir()
    (tmp_path / "include/outer.h").write_text(ON + '#define INNER "inner.h"\n#include INNER\n')
    (tmp_path / "include/inner.h").write_text("#define VALUE 1\n")
    programs = {"k": (storing("VALUE", '#include "include/outer.h"'), "-I.")}
    assert results("intel", tmp_path, programs, may_warn=True) == {"k": 1}


@pytest.mark.parametrize("runtime", ["pocl", "intel", "rusticl"])
def test_the_math_macros_are_the_runtimes_own(runtime, tmp_path):
    source = storing("2 * FAST + __FINITE_MATH_ONLY__", "enum { FAST =\n#ifdef __FAST_MATH__\n1 +\n#endif\n0 };")
    options = ("-cl-fast-relaxed-math", "-cl-finite-math-only", "-cl-unsafe-math-optimizations")
    programs = {option: (source, option) for option in options}
    alone = results(runtime, tmp_path, programs, layer=None)
    assert alone[options[0]] == 3 and results(runtime, tmp_path, programs, may_warn=True) == alone


def test_no_spelling_hides_a_builtin_or_a_header(tmp_path):
    """native_exp2 tells whose builtins ran, since no driver's is rough in the same way."""
    call = "as_int(native_exp2(*p + 0.3f))"
    (tmp_path / "call.h").write_text(f"#define CALL {call}\n")
    programs = {
        "plain": storing(call),
        "warning": storing(call, "#warning see a/*.h"),
        "trigraph": storing(call).replace("{ *p =", "{ *p = (0 ??' 0) +"),
        "digits": (storing(f"1'000 - 1000 + {call}"), "-cl-std=CLC++"),
        "returns": storing(call, "#if 0\ncan't\n#endif").replace("\n", "\r"),
        "continued": storing(call.replace("_e", "_\\\re")),
        "header": (storing("CALL", '#warning a/*\n/**/ #include "call.h"'), "-I."),
    }
    got = results("intel", tmp_path, programs)
    assert len(set(got.values())) == 1, got
    assert got["plain"] != results("intel", tmp_path, {"plain": programs["plain"]}, layer=None)["plain"]


def test_no_spelling_hides_a_programs_own_function(tmp_path):
    own = "#warning a/*\n__attribute__((overloadable)) float hypot(float a, float b) { return a + b; }"
    assert results("intel", tmp_path, {"own": storing("hypot(*p + 3.0f, 4.0f)", own)}, may_warn=True) == {"own": 7}
