"""With --soft-double, doubles between stages have one form, with Int64 or without."""

import re

import numpy as np
import pytest

from tests.conftest import need_runtime
from tests.soft.shaders import CARRIERS, assembled, case, compiled, listing, refusal, softened
from tests.vulkan.shading import launch

CORNERS = "gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex / 2) * 4 - 1, 0, 1);"
PASSED = """#version 460
struct S { float f; dvec2 d; };
layout(location = 0) flat WAY dvec3 a[2];
layout(location = 15, component = 2) flat WAY double b;
layout(location = 4) flat WAY dmat2x4 m;
layout(location = 8) WAY Block { flat S s[2]; flat ivec2 n; flat dvec3 c; } block;
"""
VERTEX = f"""{PASSED.replace("WAY", "out")}
void main() {{ {CORNERS} int k = 1 + gl_InstanceIndex;
    b = 7; a[0] = dvec3(0.1lf, 2, 3); a[k] = dvec3(4, 5, 0); a[k][k + 1] = 6;
    m = dmat2x4(8, 9, 10, 11, 12, 13, 14, 0); m[k].w = 1e-310lf;
    block.s = S[](S(16, dvec2(17, 18)), S(0, dvec2(20, 21))); block.s[k].f = 19; block.n = ivec2(22, 23);
    block.c = dvec3(24, 25, 26); }}"""
FRAGMENT = f"""{PASSED.replace("WAY", "in")}
layout(binding = 0) buffer B {{ double v[]; }};
void main() {{ int k = int(v[31]); dmat2x4 whole = m; S s = block.s[k - 1];
    double got[] = {{a[0].x, a[k - 1].y, a[0][k + 1], a[k].x, a[1].y, a[k][2 * k], b, m[0].x, m[0][k], whole[0].z,
        whole[0].w, m[k].x, m[k].y, m[k].z, m[1].w, s.f, s.d.x, s.d.y, block.s[k].f, block.s[k].d.x, block.s[1].d[k],
        block.n.x, block.n[k], block.c.x, block.c.y, block.c.z}};
    for (int n = 0; n < got.length(); n++) v[n] = got[n]; }}"""

# Each stage's declarations, and its code.
STAGES = {
    "vert": ("layout(location = 0) in dmat3 m; layout(location = 0) out dvec3 o;", "o = m[gl_VertexIndex];"),
    "tesc": (
        "layout(vertices = 4) out; layout(location = 0) in dvec3 a[]; layout(location = 0) out dvec4 b[];"
        "layout(location = 2) patch out dmat2x3 p; layout(location = 6) patch out P { dvec3 q[2]; float f; } n;",
        "int i = gl_InvocationID; b[gl_InvocationID].w = a[i].z + b[0][i];p[i / 2][i % 2] = 1; n.q[1][i] = 2; n.f = 1;",
    ),
    "tese": (
        "layout(quads) in; layout(location = 0) in V { dvec4 b; vec2 t; } v[];"
        "layout(location = 3) patch in dvec3 p[2];",
        "gl_Position = vec4(v[gl_PrimitiveID].b * p[gl_PrimitiveID].z) + v[1].t.x;",
    ),
    "geom": (
        "layout(lines) in; layout(points, max_vertices = 1) out; layout(location = 0) in dmat2 m[];"
        "layout(location = 0, stream = 1) out dvec3 o;",
        "o = m[1][gl_PrimitiveIDIn].xyx; EmitStreamVertex(1);",
    ),
    "frag": (
        "#extension GL_EXT_fragment_shader_barycentric : require\n"
        "layout(location = 0) in B { flat dvec3 d; vec2 t[2]; }; layout(location = 4) pervertexEXT in dvec4 e[];"
        "layout(location = 0) out vec2 c;",
        "c = interpolateAtCentroid(t[int(d.z)]) + vec2(e[2].zw);",
    ),
    "mesh": (
        "#extension GL_EXT_mesh_shader : require\nlayout(points, max_vertices = 4, max_primitives = 4) out;"
        "layout(location = 0) out dvec3 o[]; layout(location = 2) perprimitiveEXT out B { dmat2 m; } b[];",
        "uint i = gl_LocalInvocationIndex; o[i / 3][i % 3] = 1; b[0].m[i].y = 2;",
    ),
}
PAYLOAD = "struct S { float f; double d; dvec3 v; dmat2 m[2]; };"
PAYLOADS = {
    "task": ("EXT_mesh_shader", "taskPayloadSharedEXT S s;", "EmitMeshTasksEXT(1, 1, 1);"),
    "rgen": ("EXT_ray_tracing", "layout(location = 0) callableDataEXT S s;", "executeCallableEXT(0, 0);"),
    "rchit": ("EXT_ray_tracing", "layout(location = 0) rayPayloadInEXT S s; hitAttributeEXT dvec2 h;", "s.v.xy = h;"),
}


def variables(module, storage="Input|Output"):
    """The decorations of each variable, and its type spelt out."""
    text = listing(module)
    types = dict(re.findall(r"^(%\w+) = Op(?:Type|Constant)(.*)", text, re.M))

    def spelt(name):
        return "(" + re.sub(r"%\w+", lambda inner: spelt(inner[0]), types[name]) + ")"

    found = re.findall(rf"^(%\w+) = OpVariable (%\w+) (?:{storage})", text, re.M)
    return sorted((sorted(re.findall(rf"OpDecorate {name} (.*)", text)), spelt(type_)) for name, type_ in found)


@pytest.mark.parametrize("driver, longs", [("swiftshader", (0, 0)), ("lavapipe", (1, 0)), ("lavapipe", (0, 1))])
def test_values_reach_the_next_stage(driver, longs, tmp_path):
    modules = map(softened, (compiled(VERTEX, "vert"), compiled(FRAGMENT, "frag")), longs)
    got, _ = launch(need_runtime(driver), tmp_path, np.ones(32), *modules)
    assert got[:26].tolist() == [0.1, *range(2, 15), 1e-310, *range(16, 27)]


def test_a_double_beside_a_third_lane(tmp_path):
    vertex = compiled(case("component.vert").replace("e = 2;", f"e = 2; {CORNERS}"), "vert")
    fragment = case("component.vert").replace(" out ", " in ").partition("void")[0]
    fragment += "layout(binding = 0) buffer B { dvec4 v; }; void main() { v = dvec4(c, e); }"
    modules = softened(vertex), softened(compiled(fragment, "frag"))
    assert launch(need_runtime("swiftshader"), tmp_path, np.zeros(4), *modules)[0].tolist() == [1, 1, 1, 2]


@pytest.mark.parametrize("options", [(), ("-gVS",)], ids=["plain", "debug"])
@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_has_one_form(stage, options):
    module = compiled("#version 460\n{}\nvoid main() {{ {} }}".format(*STAGES[stage]), stage, *options)
    assert variables(softened(module)) == variables(softened(module, True))


@pytest.mark.parametrize("stage", PAYLOADS)
def test_a_payload_has_one_form(stage):
    extension, declaration, code = PAYLOADS[stage]
    text = f"#version 460\n#extension GL_{extension} : require\n{PAYLOAD}{declaration}"
    module = compiled(
        text + f"void main() {{ S t = s; t.d += s.m[1][int(t.f)].y; s = t; s.v[int(t.f)] = 1; {code} }}", stage
    )
    words, longs = (variables(softened(module, each), "Task|Callable|Incoming|Hit") for each in (False, True))
    assert words == longs and words


@CARRIERS
def test_an_output_that_invocations_share_is_not_read_back(has_longs):
    head = STAGES["tesc"][0]
    body = "int i = gl_InvocationID; p[i / 2][i % 2] = 1; b[gl_InvocationID].y = 2;"
    text = f"#version 460\n{head} void main() {{ {body} }}"
    code = listing(softened(compiled(text, "tesc"), has_longs))
    assert (
        not re.search(r"OpLoad %v\duint|OpLoad %uint", code)
        and len(re.findall("OpAccessChain %_ptr_Output_uint", code)) == 14
    )


def test_transform_feedback_keeps_its_offsets():
    text = """#version 460
        layout(location = 0, xfb_buffer = 1, xfb_offset = 8) out dvec3 a[2];
        layout(location = 4, xfb_buffer = 0) out B {
            layout(xfb_offset = 0) float f; double lost; layout(xfb_offset = 8) dvec4 d; };
        void main() { a[1].z = 1; f = 2; }"""
    said = [" ".join(each) for each, _ in variables(softened(compiled(text, "vert"))) if each]
    found = [tuple(map(int, re.findall(r"(?:Location|Offset|XfbBuffer) (\d+)", each))) for each in said]
    assert found == [(0, 8, 1), (1, 24, 1), (2, 32, 1), (3, 48, 1), (4, 0, 0), (5, 0), (6, 8, 0), (7, 24, 0)]


@CARRIERS
@pytest.mark.parametrize(
    "constant, value", [("OpConstantNull %d2", [0, 0]), ("OpConstantComposite %d2 %one %one", [1, 1])]
)
def test_an_outputs_initialiser(constant, value, has_longs):
    module = softened(assembled(case("initializer.spvasm").replace("OpConstantNull %d2", constant)), has_longs)
    text = listing(module)
    name = re.search(r"OpVariable \S+ Output (\S+)", text)[1]
    words = re.search(rf"{name} = OpConstantComposite %v4uint (.*)", text)[1].replace("%uint_", "").split()
    assert np.array(words, np.uint32).view(np.float64).tolist() == value


def test_a_specialised_size_is_named():
    text = "#version 460\nlayout(constant_id = 0) const int N = 2; layout(location = 0) out double a[N];"
    assert "size is specialised" in refusal(compiled(text + "void main() { a[0] = 1; }", "vert"))
