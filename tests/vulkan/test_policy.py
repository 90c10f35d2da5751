"""The Vulkan layer under --require, with a bad target, and in a trace."""

import json

import numpy as np
import pytest
from linking import CLCSPV, profile, run
from shading import GROUP, compile_shader, compute, launch
from test_layer import VERTICES

from tests.conftest import need_runtime
from utils.runtimes import BUILD

DATA = np.linspace(1, 80, GROUP, dtype=np.float32)
REFUSED = "gave -13"


@pytest.fixture(scope="module")
def shader():
    return compile_shader(compute("v[i] = sin(exp(v[i]));"))


def diff(folder, status):
    return run(CLCSPV, "diff", folder / "a", folder / "b", status=status).stdout.decode()


def test_a_promise_that_is_kept_changes_nothing(vulkan_driver, shader, tmp_path):
    got, said = launch(vulkan_driver, tmp_path, DATA, shader, layer=["--require"])
    assert (got == launch(vulkan_driver, tmp_path, DATA, shader, layer=[])[0]).all() and not said


@pytest.mark.parametrize(
    "name, switch, message",
    [("swiftshader", "--correctly-rounded", "driver's own builtins"), ("debian-lavapipe", "--target=cpu", "assumes")],
)
def test_each_warning_fails_the_shader(name, switch, message, shader, tmp_path):
    assert message in launch(need_runtime(name), tmp_path, DATA, shader, layer=[switch])[1]
    said = launch(need_runtime(name), tmp_path, DATA, shader, layer=[switch, "--require"], status=1)[1]
    assert message in said and "error (--require)" in said and REFUSED in said


def test_a_bad_target_fails_each_shader_unless_a_fallback_is_allowed(shader, tmp_path):
    driver = need_runtime("debian-lavapipe")
    variables = {"VK_ADD_LAYER_PATH": str(BUILD / "share/vulkan/explicit_layer.d"), "CLCSPV_TARGET": "absent"}
    variables["VK_INSTANCE_LAYERS"] = "VK_LAYER_CLCSPV_builtins"
    said = launch(driver, tmp_path, DATA, shader, status=1, **variables)[1]
    assert "a shader cannot be built: no target is named 'absent'" in said and REFUSED in said
    got, said = launch(driver, tmp_path, DATA, shader, CLCSPV_FALLBACK="1", **variables)
    assert (got == launch(driver, tmp_path, DATA, shader)[0]).all() and "keeps the driver's own builtins" in said


def test_a_trace_lists_the_shaders_and_what_stays_the_drivers(tmp_path):
    fragment = """#version 460
    layout(std430, binding = 0) buffer Pixels { float pixels[]; };
    void main() { pixels[0] = dFdx(sin(gl_FragCoord.x)) + exp(gl_FragCoord.y); }"""
    modules = compile_shader(VERTICES, "vert"), compile_shader(fragment, "frag")
    for name, driver in (("a", "lavapipe"), ("b", "swiftshader")):
        layer = ["--trace", tmp_path / name, "--target", profile(tmp_path, "native = sin")]
        launch(need_runtime(driver), tmp_path, DATA, *modules, layer=layer)
    shaders = [row for row in map(json.loads, (tmp_path / "a").read_text().splitlines()) if row["record"] == "shader"]
    assert {row["stage"]: row["left"] for row in shaders} == {"vertex": [], "fragment": ["derivatives", "sin"]}
    said = diff(tmp_path, 0)
    assert "agree in 2 shaders" in said and "leave to the driver: derivatives, sin" in said


def test_diff_finds_another_shader_and_other_builtins(shader, tmp_path):
    for name, driver in (("a", "lavapipe"), ("b", "swiftshader")):
        launch(need_runtime(driver), tmp_path, DATA, shader, layer=["--trace", tmp_path / name, "--correctly-rounded"])
    assert "--correctly-rounded in A, and the driver's in B" in diff(tmp_path, 1)
    launch(need_runtime("lavapipe"), tmp_path, DATA, compile_shader(compute("")), layer=["--trace", tmp_path / "b"])
    assert "B has no such shader" in diff(tmp_path, 1)
