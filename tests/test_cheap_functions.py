"""Relaxed math keeps its exact cases, ranges and large angles, and clcspv-ulp finds a library that does not.

The runs of test_accuracy.py judge the same promises of the half_, native_ and fast_ functions.
"""

import math
import re
import struct

import pytest

from tests.common.ulp import measure, within_bounds
from tests.conftest import need_runtime
from utils.plan import ROOT

RELAXED = ["exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "sincos", "tan", "pow", "powr"]
OPTIONS = ["--type=float", "--width=1", "--samples=2000"]


def relaxed_digests(runtime, *options):
    rows = within_bounds(runtime, "--relaxed", *OPTIONS, *options, *RELAXED)
    assert len(rows) == len(RELAXED)
    return {key: row["digest"] for key, row in rows.items()}


@pytest.fixture(scope="module")
def generic_digests(any_runtime):
    return relaxed_digests(any_runtime, "--target=generic")


@pytest.mark.parametrize("option", ["--target=ieee", "--worst-device=fused"])
def test_relaxed_math_has_generics_bits(generic_digests, option):
    target = [] if option.startswith("--target") else ["--target=generic"]
    assert relaxed_digests(need_runtime("intel"), option, *target) == generic_digests


def test_relaxed_math_in_shaders(generic_digests, vulkan_driver):
    quick = f"--target={ROOT}/examples/quick.ini"
    assert relaxed_digests(vulkan_driver, "--device=vulkan", quick) == generic_digests


@pytest.mark.parametrize(
    "options", ["--target=intel", "--target=mesa3d", "--target=nvidia --model=nvidia", "--target=amdgcn --model=amdgcn"]
)
def test_relaxed_math_of_other_targets(options):
    relaxed_digests(need_runtime("intel"), *options.split())


def first_coefficient(name):
    """In float, whose coefficients come last."""
    text = (ROOT / "generic/relaxed/rough.coef.h").read_text()
    return float.fromhex(re.findall(rf"{name}\[\] = {{\s*(\S+)f,", text)[-1])


@pytest.mark.parametrize(
    ("function", "constant", "factor"),
    [
        ("half_exp2", first_coefficient("ROUGH_EXP2"), 1 - 2**-20),  # 2^1 is below 2
        ("half_exp", first_coefficient("ROUGH_EXP2"), 1 + 2**-16),  # e^x is above 1 for a small x < 0
        ("half_powr", first_coefficient("FAIR_LOG2"), 1 + 2**-20),  # 3^15 is not exact
        ("half_sin", math.pi * 2**-23, 1 + 2**-12),  # a folded angle is off
        ("half_tan", math.pi * 2**-23, 1 + 2**-12),
        ("fast_normalize", 1 - 2**-24, 2),  # an axis is not exact
    ],
)
def test_a_broken_promise_is_found(any_runtime, build, tmp_path, monkeypatch, function, constant, factor):
    """One constant of the library changes, by too little to break the function's bound in ULP."""
    library = (build / "share/libclc-spirv/generic/spirv64.spv").read_bytes()
    assert struct.pack("f", constant) in library
    (tmp_path / "generic").mkdir()
    changed = library.replace(struct.pack("f", constant), struct.pack("f", constant * factor))
    # With its checksum the library would be refused before it is measured.
    (tmp_path / "generic/spirv64.spv").write_bytes(changed.replace(b"clcspv.checksum=", b"clcspv.unsummed="))
    monkeypatch.setenv("CLCSPV_TARGET_DIR", str(tmp_path))
    row = measure(any_runtime, "--target=generic", *OPTIONS, function, status=1)[function, "float"]
    assert (row["verdict"], row["error"]) == ("FAILED", None)
    measure(any_runtime, "--target=generic", "--limit=opencl", *OPTIONS, function, status=0)
