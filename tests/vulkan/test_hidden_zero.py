"""The zero that hides values from an optimiser comes from a builtin input, in every stage."""

import re

import numpy as np
import pytest
from linking import newest
from shading import compile_shader, launch, link_shader
from test_layer import validation

from tests.conftest import need_runtime

MESH, RAYS = "#extension GL_EXT_mesh_shader : require\n", "#extension GL_EXT_ray_tracing : require\n"
# The stage's declarations, the builtin that it is given, and a use of that builtin.
STAGES = {
    "vert": ("", "VertexIndex", "gl_VertexIndex"),
    "tesc": ("layout(vertices = 3) out;", "PrimitiveId", "gl_PrimitiveID"),
    "tese": ("layout(triangles) in;", "PrimitiveId", "gl_PrimitiveID"),
    "geom": ("layout(points) in; layout(points, max_vertices = 1) out;", "PrimitiveId", "gl_PrimitiveIDIn"),
    "frag": ("", "FragCoord", "int(gl_FragCoord.x)"),
    "comp": ("", "WorkgroupId", "gl_WorkGroupID.x"),
    "task": (MESH, "WorkgroupId", "gl_WorkGroupID.x"),
    "mesh": (MESH + "layout(points, max_vertices = 1, max_primitives = 1) out;", "WorkgroupId", "gl_WorkGroupID.x"),
    **dict.fromkeys(["rgen", "rint", "rahit", "rchit", "rmiss", "rcall"], (RAYS, "LaunchId", "gl_LaunchIDEXT.x")),
}
CASES = [
    (stage, version)
    for stage, (head, _, _) in STAGES.items()
    for version in (["1.4"] if "#extension" in head else ["1.0", "1.4", "1.6"])
]


def linked(stage, version, head, body):
    text = f"#version 460\n{head}\nlayout(binding = 0) buffer Data {{ float v[]; }};\nvoid main() {{ {body} }}"
    module = compile_shader(text, stage, "--target-env", f"spirv{version}")
    listing = newest("spirv-dis", "-", data=link_shader(module, "--strict-arithmetic")).decode()
    assert "__clc_hidden" in listing
    return listing


@pytest.mark.parametrize("is_declared", [False, True])
@pytest.mark.parametrize("stage, version", CASES)
def test_every_stage_is_valid(stage, version, is_declared):
    head, builtin, use = STAGES[stage]
    listing = linked(stage, version, head, f"v[{use if is_declared else 0}] = float(int(v[1]));")
    (variable,) = re.findall(rf"OpDecorate (%\w+) BuiltIn {builtin}", listing)
    assert variable in re.search("OpEntryPoint.*", listing)[0].split()


def test_a_geometry_shaders_own_primitive_id_is_an_output():
    listing = linked("geom", "1.0", STAGES["geom"][0], "gl_PrimitiveID = 1; v[0] = float(int(v[1])); EmitVertex();")
    assert listing.count("BuiltIn PrimitiveId") == 2


@pytest.mark.parametrize("stage", ["vert", "tese", "geom"])
def test_invariant_stays(stage):
    head = STAGES[stage][0] + "invariant gl_Position; layout(location = 0) invariant out float w;"
    listing = linked(stage, "1.0", head, "w = float(int(v[0])); gl_Position = vec4(sin(w));")
    assert re.search(r"OpMemberDecorate %\w+ 0 Invariant", listing) and "OpDecorate %w Invariant" in listing


@pytest.mark.parametrize("name", ["lavapipe", "debian-lavapipe"])
def test_an_invariant_position_depends_on_no_other_code(name, checked, tmp_path):
    """Both drivers have values hidden. The second shader shares the position's steps with other work, and each vertex
    has another hidden zero."""

    def positions(other_work):
        text = f"""#version 460
invariant gl_Position;
layout(std430, binding = 0) buffer Data {{ mat4 m; vec4 p; vec4 positions[64]; vec4 others[64]; }};
void main() {{
    vec4 q = m * p;
    {other_work}
    positions[gl_VertexIndex] = gl_Position = q * 1.0 + q / 3.0 * sin(q.x) + vec4(ivec4(q));
    gl_PointSize = 1;
}}"""
        driver, data = need_runtime(name), np.random.default_rng(1).uniform(-2, 2, (133, 4)).astype(np.float32)
        variables = checked | validation(driver)
        return launch(driver, tmp_path, data, compile_shader(text, "vert"), way="points", layer=[], **variables)[0][
            5:69
        ]

    alone = positions("")
    assert (alone == alone[0]).all() and (alone == positions("others[gl_VertexIndex] = q / 3.0 * sin(q.x) - q;")).all()
