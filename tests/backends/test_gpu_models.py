"""nvidia and amdgcn keep their bounds when the hardware's instructions are as bad as their manuals allow."""

import re

import pytest

from tests.common.ulp import measure, within_bounds
from tests.conftest import need_runtime
from utils.library.table import read_table
from utils.plan import ROOT
from utils.suite.tables import opencl_limits, read_rows

GPUS = ["nvidia", "amdgcn"]


@pytest.fixture
def host():
    """The model needs a fused fma and subnormals; this runtime also has half."""
    return need_runtime("intel")


def stated(gpu):
    return {row["function"]: row["bound"] for row in read_rows(ROOT / "targets" / gpu / "bounds.tsv")}


@pytest.mark.parametrize("gpu", GPUS)
def test_every_float_function(host, gpu):
    options = [f"--target={gpu}", f"--model={gpu}", "--type=float", "--width=base", "--samples=5000"]
    rows = within_bounds(host, *options)
    assert {name for name, _ in rows} >= {"tgamma", "normalize", *stated(gpu)}
    # The model does reach the worst: each stated bound is close to what it finds.
    for name, bound in stated(gpu).items():
        assert bound == "-" or rows[name, "float"]["error"] > 0.75 * float(bound), name


@pytest.mark.parametrize("gpu", GPUS)
def test_errors_the_other_way_and_other_types(host, gpu):
    options = [f"--target={gpu}", f"--model={gpu}", "--seed=1", "--samples=2000"]
    within_bounds(host, *options, "--width=3", "--type=float", "exp2", "native_rsqrt")
    within_bounds(host, *options, "--width=1", "exp", "log2", "rsqrt", "asin", "tan")
    within_bounds(host, *options, "--width=1", "--type=float", "--relaxed", "exp2", "log2")


@pytest.mark.parametrize("target", ["gpu", *GPUS])
def test_every_double_function(host, target):
    model = [f"--model={target}"] if target in GPUS else ["--worst-device=fused"]
    within_bounds(host, f"--target={target}", *model, "--type=double", "--width=base", "--samples=5000")


def test_gpu_on_the_worst_device(host):
    options = ["--type=half,float", "--width=base", "--samples=5000"]
    within_bounds(host, "--target=gpu", "--worst-device=fused", "--flush", *options)


def test_the_model_finds_code_that_asks_too_much(host):
    """amdgcn's functions on NVIDIA's looser instructions."""
    rows = measure(host, "--target=amdgcn", "--model=nvidia", "--type=float", "--width=1", "exp", "log2", status=1)
    assert [row["verdict"] for row in rows.values()] == ["FAILED"] * 2


def test_the_model_flushes_subnormals(host):
    rows = measure(host, "--target=amdgcn", "--model=amdgcn", "--width=1", "--at=-130", "native_exp2")
    assert float.fromhex(rows["native_exp2", "float"]["result"]) == 0


@pytest.mark.parametrize("gpu", GPUS)
def test_stated_bounds_are_within_opencls(gpu):
    limits = opencl_limits()
    for name, bound in stated(gpu).items():
        assert limits[name]["float"] == "impl" if bound == "-" else float(bound) <= float(limits[name]["float"])


@pytest.mark.parametrize("gpu", GPUS)
def test_an_overlay_is_thin(gpu):
    """Beyond gpu, it defines no full-precision builtin but those whose bounds it states."""
    text = "".join(file.read_text() for file in [*(ROOT / "targets" / gpu).iterdir(), ROOT / "targets/gpu/hardware.h"])
    defined = set(re.findall(r"(?m)^[A-Z].*?__clc_(\w+)\(.*[^;]$", text))
    builtins = {row.name for row in read_table() if row.group not in ("half", "native")}
    assert defined & builtins == {name for name in stated(gpu) if name in builtins}
