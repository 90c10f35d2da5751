"""The layer says what stays the driver's under strict arithmetic."""

import re

import numpy as np
import pytest
from shading import GROUP, compile_shader, launch

from tests.conftest import need_runtime

ONCE = "clcspv: left to the driver, so results can differ between devices: "
SUBGROUPS = "#extension GL_KHR_shader_subgroup_arithmetic : require"
IMAGE = "layout(binding = 1) uniform sampler2D image;"
BLOCK = "layout(location = 0) in Block {{ flat int n; {} vec2 p[2]; }};"
COOPERATIVE = """#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require"""
# The stage, the declarations, a float that the shader stores, and what is left.
CASES = [
    ("frag", "layout(location = 0) in vec2 p;", "p.y", "interpolation"),
    ("frag", "layout(location = 0) noperspective in mat2 p;", "p[1].y", "interpolation"),
    ("frag", "layout(location = 0) in float p;", "interpolateAtOffset(p, vec2(0.25))", "interpolation"),
    ("frag", "layout(location = 0) in float unused;", "1", ""),
    ("frag", "layout(location = 0) flat in vec2 p;", "p.y", ""),
    ("frag", BLOCK.format(""), "p[1].y", "interpolation"),
    ("frag", BLOCK.format("flat"), "p[1].y + n", ""),
    ("frag", "", "gl_FragCoord.x + length(gl_FragCoord.yx) + float(gl_FrontFacing)", ""),
    ("frag", "", "gl_FragCoord.z", "interpolation"),
    ("frag", "", "length(gl_FragCoord.xw)", "interpolation"),
    ("frag", "", "gl_PointCoord.x", "interpolation"),
    ("vert", "layout(location = 0) in vec2 p;", "p.y", ""),
    ("tese", "layout(triangles) in;", "gl_TessCoord.x", "interpolation"),
    ("vert", IMAGE, "textureLod(image, vec2(0.3), 0).x", "filtering"),
    ("frag", IMAGE, "texelFetch(image, ivec2(0), 0).x", ""),
    ("frag", IMAGE, "fwidth(texture(image, vec2(0.3)).x)", "filtering, derivatives"),
    ("comp", SUBGROUPS, "subgroupInclusiveMul(v[1])", "subgroup sums and products"),
    ("comp", SUBGROUPS, "subgroupAdd(int(v[1]))", ""),
    ("comp", "#extension GL_EXT_shader_atomic_float : require", "atomicAdd(v[1], 1.0)", "atomics on floats"),
    (
        "comp",
        COOPERATIVE + "\nfcoopmatNV<32, gl_ScopeSubgroup, 8, 8> m;",
        "(m = coopMatMulAddNV(m, m, m))[0]",
        "cooperative matrices",
    ),
    (
        "comp",
        "#extension GL_EXT_ray_query : require\nrayQueryEXT query;",
        "float(rayQueryProceedEXT(query))",
        "ray intersections",
    ),
]


def said_of(folder, modules, *layer, **variables):
    data = np.zeros(GROUP, np.float32)
    return launch(need_runtime("swiftshader"), folder, data, *modules, way="modules", layer=layer, **variables)[1]


def shader(stage, head, value):
    text = f"#version 460\n{head}\nlayout(binding = 0) buffer Data {{ float v[]; }};\nvoid main() {{ v[0] = {value}; }}"
    return compile_shader(text, stage, "--target-env", "vulkan1.2")


@pytest.mark.parametrize("stage, head, value, left", CASES)
def test_each_kind(stage, head, value, left, checked, tmp_path):
    assert said_of(tmp_path, [shader(stage, head, value)], **checked) == (f"{ONCE}{left}\n" if left else "")


def test_once_in_a_process_and_for_each_shader_when_verbose(checked, tmp_path):
    modules = [
        shader("vert", IMAGE, "textureLod(image, vec2(0), 0).x"),
        shader("frag", IMAGE, "dFdx(texture(image, vec2(0)).x)"),
    ]
    assert said_of(tmp_path, modules, **checked) == f"{ONCE}filtering\n{ONCE}derivatives\n"
    lists = re.findall(r"linked a shader.*\n.* to the driver: (.*)", said_of(tmp_path, modules, "--verbose", **checked))
    assert lists == ["filtering", "filtering, derivatives"]


def test_only_under_strict_arithmetic(checked, tmp_path):
    assert not said_of(tmp_path, [shader("frag", "", "dFdx(gl_FragCoord.z)")], "--no-strict-arithmetic", **checked)
