"""clcspv-bench and clcspv-probe on a Vulkan device. test_results.py has clcspv-ulp."""

import json

from shading import compile_shader, compute, link_shader

from tests.conftest import need_runtime, run_on


def test_the_benchmark_times_what_both_sides_have():
    options = ["--json", "--device=vulkan", "--target=generic", "--form=float,float8", "--rounds=1", "exp", "erf"]
    rows = json.loads(run_on(need_runtime("lavapipe"), "clcspv-bench", *options).stdout)["results"]
    assert [(row["function"], row["form"]) for row in rows] == [("exp", "float"), ("geometric mean", "float")]
    assert rows[0]["ours"] > 0 and rows[0]["peer"] > 0


def test_a_probed_profile_links_shaders(tmp_path):
    path = tmp_path / "device.ini"
    options = ["--device=vulkan", "--type=float", "--samples=2000", "--base=generic", "-o", path, "exp", "erf"]
    run_on(need_runtime("swiftshader"), "clcspv-probe", *options)
    text = path.read_text()
    assert "SwiftShader" in text and "fused fma no, subnormals no" in text and "the device has none" in text
    assert b"__clc_exp" in link_shader(compile_shader(compute("v[i] = exp(v[i]);")), f"--target={path}")


def test_a_device_that_is_not_there_is_named():
    said = run_on(need_runtime("swiftshader"), "clcspv-ulp", "--device=vulkan:Voodoo", status=1).stderr
    assert "has 'Voodoo' in its name" in said
