"""-cl-fast-relaxed-math and its kin."""

import json

import pytest
from driving import info, unlinked
from linking import CLCSPV, compile_and_link, link, profile, run

from tests.conftest import run_on

RELAXED = ["exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "sincos", "tan", "pow", "powr"]
SOURCE = "kernel void k(global float *p, global double *d) { *p = sin(*p) + pow(*p, *p); *d = exp(*d); }"


@pytest.mark.parametrize("option", ["-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations"])
def test_relaxed_options_choose_smaller_code(tmp_path, option):
    module = unlinked(tmp_path, SOURCE, "sin pow exp")
    relaxed = run(CLCSPV, "link", option, "-", "-o", "-", data=module).stdout
    assert len(relaxed) < 0.8 * len(link(module)) and info(relaxed)["builtins"] == []
    assert relaxed == link(module, profile(tmp_path, "relaxed_math = yes"))
    assert info(compile_and_link(SOURCE, option))["linked_builtins"] == info(relaxed)["linked_builtins"]


@pytest.mark.parametrize(
    "option", ["-cl-mad-enable", "-cl-no-signed-zeros", "-cl-finite-math-only", "-cl-denorms-are-zero"]
)
def test_other_options_keep_the_full_code(tmp_path, option):
    module = unlinked(tmp_path, SOURCE, "sin pow exp")
    assert run(CLCSPV, "link", option, "-", "-o", "-", data=module).stdout == link(module)


def test_relaxed_native_waits_for_the_option(tmp_path):
    target = profile(tmp_path, "relaxed_native = sin:float exp:float")
    assert info(compile_and_link(SOURCE, target=target))["builtins"] == []
    assert info(compile_and_link(SOURCE, "-cl-fast-relaxed-math", target=target))["builtins"] == ["sin"]


def measure(runtime, *options, status=0):
    options = ["--json", "--type", "float", "--width", "some", "--space", "private", "--samples", "4000", *options]
    return json.loads(run_on(runtime, "clcspv-ulp", *options, status=status).stdout)["results"]


def test_relaxed_code_meets_the_relaxed_limits(any_runtime):
    targets = ["--target", "generic"] + (["--target", "cpu"] if any_runtime.name != "clover" else [])
    rows = measure(any_runtime, "--relaxed", *targets, *RELAXED)
    assert len(rows) == len(RELAXED) * len(targets) // 2
    assert all((row["verdict"], row["limit"]) == ("ok", "relaxed") and 0 < row["error"] <= 1 for row in rows)


def test_relaxed_code_breaks_the_full_limits(any_runtime, tmp_path):
    rows = measure(
        any_runtime, "--limit", "opencl", "--target", profile(tmp_path, "relaxed_math = yes"), "sin", status=1
    )
    assert rows[0]["verdict"] == "FAILED"


def test_the_relaxed_check_finds_code_that_is_too_rough(any_runtime):
    rough = "-Dexp=log -Dsin=tanh"
    rows = measure(any_runtime, "--relaxed", "--source", "--build-options", rough, "exp", "sin", status=1)
    assert [row["verdict"] for row in rows] == ["FAILED", "FAILED"]
