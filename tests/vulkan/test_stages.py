"""The layer checks compute, vertex and fragment shaders, and gives each stage what is right there."""

import platform
import re

import numpy as np
import pytest
from linking import disassemble
from shading import GROUP, awkward_numbers, compile_shader, compute, launch, same_bits
from stages import below, run_stage, seen_below
from test_layer import VERTICES, validation

from tests.conftest import need_runtime

TINY = np.finfo(np.float32).tiny
OPERATIONS = """
    float a = v[i][0], b = v[i][1], c = v[i][2];
    v[i] = float[](a + b, a * b, a * 0, a * 1, a / b, a / 3, fma(a, b, c), float(a < b));"""


def operands():
    data = awkward_numbers(np.float32, (16 * GROUP, 8))
    data[::2, 0] = np.linspace(-3, 3, len(data) // 2) * TINY
    data[::4, 2] = TINY / 4
    return data


def flushed(x):
    return np.where(abs(x) < TINY, np.copysign(0, x), x).astype(x.dtype)


def expected(data, flushes):
    """Double has enough digits for every operation but fma, whose operands here are far from any tie."""
    with np.errstate(all="ignore"):
        a, b, c = (flushed(data) if flushes else data).astype(float).T[:3]
        results = np.stack([a + b, a * b, a * 0, a * 1, a / b, a / 3, a * b + c, a < b], 1).astype(np.float32)
    return flushed(results) if flushes else results


def check_operations(driver, folder, stage, flushes, **variables):
    data, layer = operands(), [] if flushes else ["--no-flush-subnormals"]
    got, said = run_stage(driver, folder, stage, OPERATIONS, data, layer=layer, **variables)
    wrong = np.argwhere(~same_bits(got, expected(data, flushes)))
    assert not said and not len(wrong), [(data[i, :3], k, got[i, k]) for i, k in wrong[:5]]
    assert not same_bits(got, expected(data, not flushes)).all()


def tables(said):
    """For each stage that --verbose shows, in its order, what it found of float."""
    parts = re.split(r", in (\w+) shaders: ", said)[1:]
    rows = (dict(re.findall(r"^clcspv:   (.*): half .*, float (.*), double", text, re.M)) for text in parts[1::2])
    return dict(zip(parts[::2], rows, strict=True))


def stages_of(modules):
    return [re.search(r"OpEntryPoint (\w+)", disassemble(module))[1] for module in modules]


@pytest.mark.parametrize("flushes", [True, False])
@pytest.mark.parametrize("stage", ["vertex", "fragment"])
def test_operations(vulkan_driver, stage, flushes, checked, tmp_path):
    check_operations(vulkan_driver, tmp_path, stage, flushes, **checked, **validation(vulkan_driver))


@pytest.mark.parametrize(
    "minor, extension, stage",
    [("0", "", "vertex"), ("0", "VK_KHR_get_physical_device_properties2", "fragment"), ("1", "", "fragment")],
)
def test_an_old_instance(vulkan_driver, minor, extension, stage, tmp_path):
    """Without a cache, so that the validation layer sees the check too."""
    variables = {"OLD_VULKAN": minor, "CLCSPV_CACHE_DIR": ""} | ({"INSTANCE_EXTENSION": extension} if extension else {})
    check_operations(vulkan_driver, tmp_path, stage, True, **variables, **validation(vulkan_driver))


def test_each_stage_has_its_own_verdicts(checked, tmp_path):
    driver = need_runtime("debian-lavapipe")
    _, said = launch(driver, tmp_path, operands(), compile_shader(compute("")), layer=["--verbose"], **checked)
    assert [(stage, rows["division"]) for stage, rows in tables(said).items()] == [
        ("fragment", "wrong with subnormals"),
        ("vertex", "wrong with subnormals"),
        ("compute", "right"),
    ]
    assert said.count("hidden from its optimiser") == 1


def test_a_warning_comes_once_for_a_device(checked, tmp_path):
    module = compile_shader(compute(""))
    _, said = launch(need_runtime("swiftshader"), tmp_path, operands(), module, layer=["--target=cpu"], **checked)
    assert said.count("assumes fma") == 1


def test_later_stages_take_one_attempt_and_keep_the_devices_division(tmp_path):
    check_operations(need_runtime("swiftshader"), tmp_path, "fragment", True, **below(tmp_path))
    modules = seen_below(tmp_path)
    # The vertex check, and then a triangle with the fragment check and with the program's shader.
    assert [stage for stage in stages_of(modules) if stage != "GLCompute"] == ["Vertex", *["Vertex", "Fragment"] * 2]
    assert "= OpFDiv" in disassemble(modules[-1]).split("OpFunctionEnd")[0]


def test_a_program_that_cannot_draw_has_an_answer_of_its_own(tmp_path):
    def stages(**variables):
        module = compile_shader(compute(""))
        driver, variables = need_runtime("swiftshader"), below(tmp_path, **variables)
        return list(tables(launch(driver, tmp_path, operands(), module, layer=["--verbose"], **variables)[1]))

    assert stages(BELOW_CANNOT_DRAW="1") == ["compute"] and set(stages_of(seen_below(tmp_path))) == {"GLCompute"}
    assert stages() == ["fragment", "vertex", "compute"]
    assert stages(BELOW_LACKS_STORES="1") == ["fragment", "compute"]


def test_a_stage_that_cannot_be_checked_gets_software(checked, tmp_path):
    def divides(**variables):
        vertices = compile_shader(VERTICES.replace("0, 1)", "1 / (2.0 + gl_VertexIndex), 1)"), "vert")
        modules = vertices, compile_shader("#version 460\nvoid main() {}", "frag")
        variables = checked | below(tmp_path, **variables)
        launch(need_runtime("swiftshader"), tmp_path, operands(), *modules, layer=[], **variables)
        return "= OpFDiv" in disassemble(seen_below(tmp_path)[-2]).split("OpFunctionEnd")[0]

    assert divides() and not divides(BELOW_LACKS_STORES="1")


@pytest.mark.parametrize("flushes", [True, False])
@pytest.mark.parametrize("stage", ["compute", "fragment"])
def test_a_module_of_several_stages(vulkan_driver, stage, flushes, checked, tmp_path):
    """On lavapipe 22.3 the same code must serve a stage that flushes and a stage that does not."""
    check_operations(vulkan_driver, tmp_path, stage, flushes, is_mixed=True, **checked)


@pytest.mark.parametrize("stage", ["compute", "fragment"])
def test_a_driver_that_ignores_no_contraction(stage, checked, tmp_path):
    """The driver has the name of lavapipe 26 and other habits, so its answer is kept apart."""
    body = "float a = v[i][0], b = v[i][1], s = a + b, t = s - a; v[i] = float[](exp(a), (a - (s - t)) + (b - t));"
    data = np.tile(np.array([1.75, 1e-9], np.float32), (GROUP, 1))
    variables = below(tmp_path, BELOW_CONTRACTS="1", CLCSPV_CACHE_DIR=checked["CLCSPV_CACHE_DIR"] + "/contracts")
    got, said = run_stage(need_runtime("lavapipe"), tmp_path, stage, body, data, layer=["--verbose"], **variables)
    assert (abs(got[:, 0] - np.exp(1.75)) < np.spacing(np.float32(5))).all() and (got[:, 1] == data[:, 1]).all()
    assert said.count("so each operand is hidden from its optimiser") == 1


@pytest.mark.skipif(platform.machine() != "x86_64", reason="run-shader sets flush-to-zero only there")
@pytest.mark.parametrize("first_flushes", [False, True])
def test_a_process_that_flushes_has_an_answer_of_its_own(first_flushes, tmp_path):
    driver, module = need_runtime("debian-lavapipe"), compile_shader(compute("v[i] = sqrt(v[i]);"))
    data = np.full(GROUP, 1e-40, np.float32)
    for flushes in (first_flushes, not first_flushes):
        variables = below(tmp_path, BELOW_CANNOT_DRAW="1") | ({"FLUSH_TO_ZERO": "1"} if flushes else {})
        got, said = launch(driver, tmp_path, data, module, layer=["--verbose"], **variables)
        assert (got == np.sqrt(data)).all()
        assert tables(said)["compute"]["square root"] == ("wrong with subnormals" if flushes else "right")
