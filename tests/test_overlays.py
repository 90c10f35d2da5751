"""The build refuses an overlay's function that would replace nothing."""

import shutil
import subprocess
import sys

import pytest

from tests.conftest import configured
from utils.plan import ROOT

GOOD = """
float twice(float x) { return x + x; }
BUILTIN float __clc_exp2(float x) { return twice(x); }
PRIMITIVE real scale(real x, whole n) { return pick(n > 0, x, -x); }
"""


@pytest.fixture(scope="module")
def join(tmp_path_factory):
    """Join the library of a target `mine`, in a copy of the tree, with that text as its overlay."""
    source = tmp_path_factory.mktemp("overlay") / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "build-*", "__pycache__"))
    overlay = source / "targets/mine/hardware.cl"
    overlay.parent.mkdir()
    overlay.with_name("target.ini").write_text("[target]\ndescription = my device\n")
    overlay.touch()
    toolchain = [f"{name}={configured()[name]}" for name in ("--llvm", "--translator")]
    subprocess.run([sys.executable, "-B", source / "configure.py", *toolchain], check=True)

    def run(text):
        overlay.write_text(f"#include <clc/primitives.h>\n{text}\n")
        command = ["ninja", "-C", source / "build", "device/mine64/joined.bc"]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def test_replacements_and_what_they_call_are_accepted(join):
    done = join(GOOD)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    "head, fault",
    [
        ("BUILTIN float __clc_epx10(float x)", "__clc_epx10 replaces nothing: generic/ has no function of that name"),
        ("PRIMITIVE float reciprocol(float x)", "reciprocol replaces nothing: generic/ has no function of that name"),
        ("BUILTIN float __clc_exp(int x)", "__clc_exp replaces nothing: no generic one has those parameter types"),
        ("float __clc_exp(float x)", "__clc_exp replaces nothing: it lacks the BUILTIN"),
        ("BUILTIN float __clc_ilogb(float x)", "__clc_ilogb returns float, but the generic one returns i32"),
    ],
)
def test_function_that_replaces_nothing_is_named_with_its_file(join, head, fault):
    done = join(f"{GOOD}{head} {{ return x; }}")
    assert done.returncode != 0
    assert f"targets/mine/hardware.cl: {fault}" in done.stdout
    assert "__clc_exp2 " not in done.stdout


def test_call_does_not_excuse_a_misspelt_builtin(join):
    caller = "BUILTIN real __clc_log(real x) { return __clc_lgo2(x); }"
    done = join(f"BUILTIN real __clc_lgo2(real x) {{ return x; }} {caller}")
    assert done.returncode != 0 and "hardware.cl: __clc_lgo2 replaces nothing" in done.stdout
