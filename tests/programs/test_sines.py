"""The sine and the cosine of one value share a reduction, and keep their bits."""

import numpy as np
import pytest

from tests.conftest import need_runtime
from tests.linking import compile_and_link, disassemble, link, profile
from tests.programs.host import library_function
from tests.programs.ways import Program, open_way, unequal
from tests.vulkan.shading import compile_shader

COUNT = 256
KERNEL = """kernel void k(global float *y, global float *x) {
    size_t i = get_global_id(0); float a = x[i]; y[2 * i + 1] = cos(a); BETWEEN y[2 * i] = sin(a); }"""
SHADER = """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };
void main() { uint i = gl_GlobalInvocationID.x; float a = x[i], c = cos(a); BETWEEN float s = sin(a);
              y[2 * i] = s, y[2 * i + 1] = c; }"""


@pytest.mark.parametrize("name", ["intel", "clover", "lavapipe", "swiftshader"])
def test_the_bits_are_those_of_sin_and_cos(name):
    runtime = need_runtime(name)
    angles = np.random.default_rng(1).integers(0, 1 << 32, COUNT, np.uint32).view(np.float32)
    angles[:100] = np.linspace(-9, 9, 100)
    source = (SHADER if runtime.is_vulkan else KERNEL).replace("BETWEEN", "")
    with open_way(runtime, "auto") as way:
        got = way.run(Program(source, angles, np.zeros((COUNT, 2), np.float32), COUNT))
    assert not unequal(got, np.stack([library_function(each)(angles) for each in ("sin", "cos")], axis=1)).any()


@pytest.mark.parametrize("between, is_paired", [("", True), ("a += 1;", False), ("modf(2 * a, &a);", False)])
def test_only_one_value_makes_a_pair(between, is_paired):
    shader = link(compile_shader(SHADER.replace("BETWEEN", between.replace("&", ""))))
    for module in (shader, compile_and_link(KERNEL.replace("BETWEEN", between))):
        assert ("__clc_sincos" in disassemble(module)) == is_paired


def test_no_pair_is_made_where_sincos_has_other_bits(tmp_path):
    source = KERNEL.replace("BETWEEN", "")
    for target in ("cpu", "nvidia", profile(tmp_path, "native = sincos")):
        assert "sincos" not in disassemble(compile_and_link(source, target=target))
    assert "sincos" not in disassemble(compile_and_link(source, "--correctly-rounded"))
