"""`clcspv source --language c` with the host's compilers."""

import platform
import re
from itertools import product

import pytest
from hosting import (
    COMPILERS,
    FORMS,
    LANGUAGES,
    SAMPLE,
    WARNINGS,
    build,
    check_digests,
    header,
    loop,
    named,
    program,
    results,
)
from linking import CLCSPV, need_tool, profile, run

from tests.common.ulp import within_bounds
from utils.host.forms import IN_LIBRARY
from utils.library.targets import read_targets
from utils.suite.proofs import DIGEST_INPUTS

NATIVE = ["-O3", "-march=native"]
LEVELS = {"O0": ["-O0"], "O2": ["-O2"], "native": NATIVE}
HAVE_LOOPS = ("fmod", "remainder", "remquo")
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="the options are those of x86-64")


def check(compiler, text, *options, status=0):
    command = [need_tool(COMPILERS[compiler]), *options, "-"]
    return run(*command, data=text.encode(), status=status).stderr.decode()


@pytest.mark.parametrize("compiler, language, level", product(COMPILERS, LANGUAGES, LEVELS))
def test_every_function_has_the_stored_digest_and_raises_nothing(compiler, language, level, cases, tmp_path):
    made = build(tmp_path, program(FORMS, header()), compiler, *LANGUAGES[language], *LEVELS[level])
    check_digests(results([made], cases["digest"]), FORMS)
    for kind in ("ordinary", "round"):
        found = results([made], cases[kind])
        assert len(found) == len(FORMS) and not {key: raised for key, (_, raised) in found.items() if raised}


@on_x86
@pytest.mark.parametrize(
    "compiler, options, before",
    [
        ("gcc", ["-O3", "-march=haswell", "-flto"], ""),
        ("gcc", ["-Os", "-march=haswell"], ""),
        ("gcc", ["-O3"], '__attribute__((target("avx2,fma")))'),
        ("clang", ["-O3", "-march=haswell", "-ffp-contract=fast"], ""),
        ("clang", ["-O3"], '__attribute__((target("avx2,fma")))'),
    ],
)
def test_no_other_way_to_ask_for_fusing_changes_a_result(compiler, options, before, cases, tmp_path):
    forms = named(*SAMPLE)
    text = program(forms, header(*SAMPLE)).replace("void loop_", f"{before} void loop_")
    check_digests(results([build(tmp_path, text, compiler, *options)], cases["digest"]), forms)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_callers_products_and_sums_stay_outside(compiler, tmp_path):
    """a * b is 1 - 2^-26, which rounds to 1; and the exponential's last step is a product."""
    text = (
        header("mix", "mad")
        + """
        #include <stdio.h>
        volatile float a = 1 + 0x1p-13F, b = 1 - 0x1p-13F, one = 1, zero = 0;
        int main(void) { printf("%a %a", clc_mixf(one, a * b, 0x1p20F), clc_madf(a, b, zero - 1)); }"""
    )
    assert run(build(tmp_path, text, compiler, *NATIVE, "-ffp-contract=fast")).stdout == b"0x1p+0 0x0p+0"


@pytest.mark.parametrize("compiler, standard, level", product(COMPILERS, ("c99", "c++11"), ("O0", "native")))
def test_it_builds_without_a_warning(compiler, standard, level, tmp_path):
    (tmp_path / "clc.h").write_text(header())
    text = f'#include <stddef.h>\n#include "{tmp_path}/clc.h"\n' + "".join(map(loop, named(*SAMPLE)))
    options = [*LANGUAGES[standard[:-2]], f"-std={standard}", *LEVELS[level], *WARNINGS, "-Wfloat-equal"]
    assert not check(compiler, text, *options, "-c", "-o", "/dev/null")


@on_x86
@pytest.mark.parametrize("compiler, arch", product(COMPILERS, ("haswell", "skylake-avx512")))
def test_a_plain_loop_vectorises(compiler, arch, tmp_path):
    (tmp_path / "clc.h").write_text(header())
    forms = [form for form in FORMS if form.builtin.group in IN_LIBRARY and form.builtin.name not in HAVE_LOOPS]
    text = f'#include <stddef.h>\n#include "{tmp_path}/clc.h"\n' + "".join(map(loop, forms))
    remarks = {
        "gcc": ["-fopt-info-vec-optimized", "-fno-ipa-icf"],
        "clang": ["-Rpass=loop-vectorize", "-fno-caret-diagnostics"],
    }
    said = check(compiler, text, "-xc", "-O3", f"-march={arch}", *remarks[compiler], "-S", "-o", "/dev/null")
    lines = set(map(int, re.findall(r"<stdin>:(\d+):\d+: \w+: +(?:loop vectorized|vectorized loop)", said)))
    assert not [form.name for line, form in enumerate(forms, 3) if line not in lines]


@pytest.mark.parametrize(
    "compiler, options",
    [
        *product(COMPILERS, (["-ffast-math"], ["-Ofast"], ["-ffinite-math-only"])),
        ("gcc", ["-funsafe-math-optimizations"]),
        pytest.param("gcc", ["-mfpmath=387"], marks=on_x86),
        pytest.param("gcc", ["-m32"], marks=on_x86),
        pytest.param("clang", ["-m32", "-mno-sse"], marks=on_x86),
    ],
)
def test_it_refuses_inexact_arithmetic(compiler, options):
    assert "need exact arithmetic" in check(compiler, header("exp"), "-xc", "-fsyntax-only", *options, status=1)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_overloads_follow_cmath(compiler):
    types = {"exp(1.0F)": "float", "exp(1.0)": "double", "exp(1)": "double", "pow(1.0F, 2)": "float"}
    types |= {"ldexp(1.0F, 1)": "float", "ilogb(1.0F)": "int", "lgammaf_r(1, nullptr)": "float"}
    text = f'extern "C" {{\n{header("exp", "pow", "ldexp", "ilogb", "lgamma_r")}}}\n#include <type_traits>\n'
    text += "".join(f'static_assert(std::is_same<decltype(clc_{a}), {b}>::value, "");' for a, b in types.items())
    check(compiler, text, "-xc++", "-std=c++11", "-fsyntax-only")


def test_headers_go_together_and_no_macro_changes_one():
    macros = "".join(f"#define {name} ?\n" for name in ("x", "a", "i", "s", "exp", "sqrt", "min", "unused", "bool"))
    check("gcc", macros + header("sin", "sqrt") * 2 + header("cos"), "-xc", "-O2", "-march=native", "-fsyntax-only")
    assert "redefinition" in check(
        "gcc", header("sin") + header("--target=cpu", "sin"), "-xc", "-fsyntax-only", status=1
    )


@pytest.mark.parametrize("target", [target.name for target in read_targets()])
def test_each_target_has_a_header(target):
    for switch in ("--correctly-rounded", "--no-correctly-rounded"):
        check("gcc", header("--target", target, switch), "-xc", "-fsyntax-only", *WARNINGS)


@pytest.mark.parametrize("target, digests", [("fma", "generic"), ("cpu", "cpu")])
def test_another_target_has_its_digests(target, digests, cases, tmp_path):
    """fma is the form that an AMD GPU takes."""
    forms = [form for form in FORMS if form.builtin.group == "math" and form.builtin.name != "mad"]
    made = build(tmp_path, program(forms, header("--target", target)), "gcc", "-O1", "-march=native")
    check_digests(results([made], cases["digest"]), forms, digests)


@pytest.mark.parametrize("compiler, level", [("gcc", "native"), ("clang", "O2")])
def test_correct_rounding_gives_the_devices_results(compiler, level, any_runtime, cases, tmp_path):
    names = ["exp", "sin", "pow", "erfc", "atan2", "lgamma_r"]
    made = build(tmp_path, program(named(*names), header("--correctly-rounded", *names)), compiler, *LEVELS[level])
    wanted = within_bounds(
        any_runtime, "--correctly-rounded", "--type=float,double", "--width=1", *DIGEST_INPUTS, *names
    )
    found = results([made], cases["digest"])
    assert {key: digest for key, (digest, _) in found.items()} == {key: row["digest"] for key, row in wanted.items()}


def test_a_native_builtin_is_the_c_librarys_or_an_error(tmp_path):
    assert "__CLC_C_LIBRARY(expf)" in header("--target", profile(tmp_path, "native = exp"), "exp")
    command = [CLCSPV, "source", "--language=c", "-o", "-"]
    said = run(*command, "--target", profile(tmp_path, "native = sinpi"), "sinpi", status=1).stderr
    assert b"leaves sinpi native, and C has no such function" in said
    assert b"no builtin that has a form in C; the nearest is exp" in run(*command, "expf", status=1).stderr
    assert b"'cross' is no builtin that has a form in C" in run(*command, "cross", status=1).stderr
