"""VK_LAYER_CLCSPV_builtins, under a program that knows nothing of it."""

import re
import subprocess

import numpy as np
import pytest
from linking import compile_and_link, profile
from shading import GROUP, compile_shader, compute, launch, link_shader

from tests.conftest import need_runtime
from utils.runtimes import BUILD, NEW_VULKAN, VULKAN_DRIVERS

DATA = np.linspace(1, 80, GROUP, dtype=np.float32)
VERTICES = (
    "#version 460\nvoid main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex / 2) * 4 - 1, 0, 1); }"
)
SCENE = """#version 460
layout(std430, binding = 0) buffer Pixels { vec4 pixels[]; };
float noise(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }
float scene(vec3 p) { return length(mod(p, 3.0) - 1.5) - 0.8 + 0.05 * cos(7.0 * p.x) * tanh(p.y); }
void main() {
    vec3 ray = normalize(vec3(gl_FragCoord.xy / 32.0 - 1.0, 1.3)), p = vec3(0.1, 0.2, 0);
    for (int step = 0; step < 12 && scene(p) > 0.01; step++) p += ray * scene(p);
    vec3 normal = normalize(mod(p, 3.0) - 1.5);
    float shine = pow(max(dot(reflect(ray, normal), vec3(0.6, 0, -0.8)), 0.0), 40.0);
    vec3 colour = mix(refract(ray, normal, 0.7), vec3(atan(p.y, p.x)), smoothstep(9.0, 1.0, p.z)) + shine;
    pixels[int(gl_FragCoord.y) * 64 + int(gl_FragCoord.x)] = vec4(colour * exp(-12.0 * p.z), noise(gl_FragCoord.xy));
}"""


def validation(driver):
    """Khronos' layer, below ours. It writes to standard output, so `launch` fails on any finding."""
    folder = NEW_VULKAN if driver.name == "lavapipe" else "/usr"
    return {
        "VK_LAYER_PATH": f"{folder}/share/vulkan/explicit_layer.d",
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    }


@pytest.fixture(scope="module")
def shader():
    return compile_shader(compute("v[i] = sin(exp(v[i]));"))


@pytest.fixture(scope="module")
def ours(shader, tmp_path_factory):
    """What the shader gives when linked beforehand."""
    return launch(need_runtime("swiftshader"), tmp_path_factory.mktemp("ours"), DATA, link_shader(shader))[0].tobytes()


def test_a_module(vulkan_driver, shader, ours, tmp_path):
    assert launch(vulkan_driver, tmp_path, DATA, shader)[0].tobytes() != ours
    got, said = launch(vulkan_driver, tmp_path, DATA, shader, layer=[], **validation(vulkan_driver))
    assert got.tobytes() == ours and not said


def test_the_validation_layer_is_below(tmp_path):
    """It sees what the layer links in, and would see a feature that is missing."""
    driver, module = need_runtime("lavapipe"), compile_shader(compute("v[i] = sqrt(v[i]);", "double"))
    variables = validation(driver) | {"LEAVE_INTEGERS": "1"}
    with pytest.raises(AssertionError, match="shaderInt64"):
        launch(driver, tmp_path, DATA.astype(float), link_shader(module), **variables)
    got, said = launch(driver, tmp_path, DATA.astype(float) * 1e-320, module, layer=[], **variables)
    assert (got == np.sqrt(DATA.astype(float) * 1e-320)).all() and not said


@pytest.mark.parametrize("name, layer", [("lavapipe", []), ("swiftshader", ["--soft-double"])])
def test_features_change_in_a_sandbox(name, layer, tmp_path):
    """The program's chain is read-only, ends at the end of its memory, and on lavapipe has a structure that is newer
    than the layer."""
    driver, module = need_runtime(name), compile_shader(compute("v[i] = sqrt(v[i]);", "double"))
    data = DATA.astype(float) * 1e-320
    got, said = launch(driver, tmp_path, data, module, layer=layer, LEAVE_INTEGERS="1", SANDBOX="1")
    assert (got == np.sqrt(data)).all() and not said


def test_a_batch_loses_only_what_cannot_be_built(tmp_path):
    """The checks are in mock/batches.c."""
    (tmp_path / "good.spv").write_bytes(compile_shader(compute("v[i] += 1;", "double")))
    (tmp_path / "bad.spv").write_bytes(compile_and_link("kernel void k(global double *p) { *p += 1; }"))
    command = [BUILD / "tests/layer-batches", BUILD / "lib/libVkLayer_clcspv_builtins.so", "good.spv", "bad.spv"]
    variables = {"CLCSPV_SOFT_DOUBLE": "1", "CLCSPV_CACHE_DIR": ""}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert done.returncode == 0 and "a shader cannot be built" in done.stderr, done.stderr


def test_the_loaders_own_variables(shader, ours, tmp_path):
    variables = {"VK_ADD_LAYER_PATH": str(BUILD / "share/vulkan/explicit_layer.d")}
    variables["VK_INSTANCE_LAYERS"] = "VK_LAYER_CLCSPV_builtins"
    assert launch(need_runtime("debian-lavapipe"), tmp_path, DATA, shader, **variables)[0].tobytes() == ours


@pytest.mark.parametrize("way", ["inline", "object"])
def test_code_that_is_no_module(way, shader, ours, tmp_path):
    driver = need_runtime("lavapipe")
    assert launch(driver, tmp_path, DATA, shader, way=way, layer=[], **validation(driver))[0].tobytes() == ours


def test_many_threads(vulkan_driver, tmp_path):
    module = compile_shader(compute("v[i] = log(v[i] + 3.0);"))
    got, _ = launch(vulkan_driver, tmp_path, DATA, module, way="threads", layer=[])
    assert (got == launch(vulkan_driver, tmp_path, DATA, link_shader(module), way="threads")[0]).all()


def test_caches_never_mix(vulkan_driver, shader, ours, tmp_path):
    seen = []
    for layer in (None, [], [], ["--no-flush-subnormals"], None):
        got, said = launch(vulkan_driver, tmp_path, DATA, shader, way="cache", layer=layer)
        uuids = dict(re.findall(r"^(\w+) (\w{32})$", said, re.M))
        assert uuids["cache"] == uuids["cache2"] == (tmp_path / "kept").read_bytes()[16:32].hex()
        assert (got.tobytes() == ours) == (layer is not None)
        seen.append((uuids["cache"], uuids["objects"]))
    assert seen[0] == seen[4] and seen[1] == seen[2] and all(len(set(each)) == 3 for each in zip(*seen, strict=True))


def test_an_objects_binary_serves_only_the_same_builtins(shader, ours, tmp_path):
    driver, other = need_runtime("lavapipe"), compile_shader(compute(""))
    launch(driver, tmp_path, DATA, shader, way="object", layer=[])
    assert launch(driver, tmp_path, DATA, other, way="object", layer=[])[0].tobytes() == ours
    refusal = "gave 1000482000"
    assert refusal in launch(driver, tmp_path, DATA, shader, way="object", layer=["--correctly-rounded"], status=1)[1]
    assert refusal in launch(driver, tmp_path, DATA, shader, way="object", status=1)[1]


@pytest.mark.parametrize("layer", [[], ["--no-flush-subnormals"]])
def test_a_picture_has_the_same_bits_on_every_driver(layer, tmp_path):
    modules, blank = (
        (compile_shader(VERTICES, "vert"), compile_shader(SCENE, "frag")),
        np.zeros((64 * 64, 4), np.float32),
    )
    ways = [(name, "module") for name in VULKAN_DRIVERS] + [("lavapipe", "inline")]
    pictures = [
        launch(driver, tmp_path, blank, *modules, way=way, layer=layer, **validation(driver))[0]
        for driver, way in ((need_runtime(name), way) for name, way in ways)
    ]
    assert len({picture.tobytes() for picture in pictures}) == 1 and len(np.unique(pictures[0])) > 8000
    assert ((pictures[0] != 0) & (abs(pictures[0]) < 2.0**-126)).any() == bool(layer)
    assert len({launch(need_runtime(name), tmp_path, blank, *modules)[0].tobytes() for name in VULKAN_DRIVERS}) > 1


def test_what_cannot_be_linked_goes_to_the_driver_with_a_warning(shader, tmp_path):
    driver = need_runtime("swiftshader")
    own, _ = launch(driver, tmp_path, DATA, shader)
    got, said = launch(driver, tmp_path, DATA, shader, layer=["--correctly-rounded"])
    assert (got == own).all() and "warning: a shader keeps the driver's own builtins" in said and "Float64" in said
    got, said = launch(driver, tmp_path, DATA, shader, layer=["--target=cpu"])
    assert (got == own).all() and "need shaderFloat64" in said and "assumes fma" in said


def test_the_device_is_checked_once(shader, tmp_path):
    def findings(name):
        said = launch(need_runtime(name), tmp_path, DATA, shader, layer=["--verbose"])[1]
        return dict(re.findall(r"^clcspv:   (.*): half .*, float (.*), double", said, re.M))

    new, swift = findings("lavapipe"), findings("swiftshader")
    assert (new["fused fma"], swift["fused fma"], new["signs"]) == ("wrong with subnormals", "wrong", "right")
    entries = {file: file.stat().st_ino for file in tmp_path.glob("cache/*/*")}
    assert len(entries) == 2 and findings("lavapipe") == new
    assert entries == {file: file.stat().st_ino for file in tmp_path.glob("cache/*/*")}


def test_a_profile(shader, tmp_path):
    driver, native = need_runtime("lavapipe"), profile(tmp_path, "native = exp sin")
    assert (
        launch(driver, tmp_path, DATA, shader, layer=[f"--target={native}"])[0]
        == launch(driver, tmp_path, DATA, shader)[0]
    ).all()
