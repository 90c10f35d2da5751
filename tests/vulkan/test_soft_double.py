"""--soft-double on shaders: SwiftShader, which has neither double nor Int64, beside lavapipe's own doubles."""

import re

import numpy as np
import pytest
from linking import CLCSPV, assemble, capabilities, disassemble, run
from shading import awkward_numbers, compile_shader, compute, launch, link_shader, same_bits
from test_layer import VERTICES, validation
from test_results import CALLS, FORMULAS, OPERATORS, shader_of

from tests.common.ulp import within_bounds
from tests.conftest import need_runtime
from utils.suite.proofs import DIGEST_INPUTS
from utils.suite.running import ANY_RUNTIME, read_digests

SWITCH, STRICT = "--soft-double", "--strict-arithmetic"
LONGS = "#extension GL_ARB_gpu_shader_int64 : require\n"
MEMBERS = """float tag; dvec3 tight; double after; dvec2 pair; dvec4 quads[2]; dmat3 square;
    layout(row_major) dmat2x3 rows; double list[3]; Inner inner[2];"""
BLOCKS = f"""struct Inner {{ int n; dvec3 d; dmat2 m; }};
layout(PACKING, binding = 0) BLOCK Given {{ {MEMBERS} }} given;
shared dvec3 common_[2];
dvec4 global = dvec4(1, 2, 3, 4);
dvec2 swap(inout dvec4 q, int k) {{ q[k] = -q[k]; return q.zx; }}"""
READS = """if (i > 0) return;
int k = int(given.tag != 12345.0), at = 128;
Inner copy = given.inner[k];
dmat2x3 rows = given.rows;
common_[k] = given.tight;
dvec4 results[] = {dvec4(given.tight, given.after), dvec4(given.pair, given.pair[k], given.tight[k + 1]),
    given.quads[k], dvec4(given.square[k], given.square[2][k]), dvec4(given.rows[k], given.rows[0][k + 1]),
    dvec4(rows[0], given.list[k]), dvec4(copy.d, copy.m[k].x), dvec4(swap(global, k), common_[1].zy), global,
    mix(given.quads[0], global, bvec4(k, 0, 1, 0)),
    dvec4(packDouble2x32(unpackDouble2x32(given.after).yx), 0, k, given.tag)};
for (int n = 0; n < 44; n++) v[at + n] = results[n / 4][n % 4];"""
WRITES = """given.rows[k] = common_[1]; given.rows[0][k] = 7; given.square = dmat3(rows); given.quads[k][k] = 8;
given.inner[0] = copy; given.tight.zx = given.pair;"""
ALGEBRA = {
    "vec4(m * a)": lambda m, a: m @ a,
    "a * m": lambda m, a: a @ m,
    "(m * transpose(m) * 3.0)[1]": lambda m, a: (m @ m.T * 3)[:, 1],
    "inverse(m) * a": lambda m, a: np.linalg.solve(m, a),
    "dvec4(outerProduct(a.xyz, a.zw)[1], determinant(m))": lambda m, a: [*(a[:3] * a[3]), np.linalg.det(m)],
    "dvec4(inverse(dmat2(m))[0], inverse(dmat3(m))[2].xy)": lambda m, a: [
        *np.linalg.inv(m[:2, :2])[:, 0],
        *np.linalg.inv(m[:3, :3])[:2, 2],
    ],
}


def softened(module, *options):
    linked = link_shader(module, SWITCH, *options)
    assert capabilities(linked) == capabilities(module) - {"Float64"}
    return linked


def as_storage(module):
    """The runner has only a storage buffer, so once it is validated a uniform block becomes one."""
    return assemble(re.sub(r"(OpDecorate \S+) Block", r"\1 BufferBlock", disassemble(module)))


ALL_CALLS = [
    *OPERATORS,
    *list(FORMULAS)[:3],
    "T(vec4(a)) + T(uvec4(min(abs(b), 4e9))) + T(ivec4(clamp(c, -2e9, 2e9)))",
    *(call for call, _ in CALLS if not call.startswith(("mix", "smooth", "T(length", "T(cross", "norm"))),
]


@pytest.mark.parametrize("calls", [ALL_CALLS[:3], ALL_CALLS[3:6], ALL_CALLS[6:10], ALL_CALLS[10:15], ALL_CALLS[15:]])
def test_arithmetic_and_builtins(calls, tmp_path):
    module, data = shader_of(calls, "double"), awkward_numbers(np.float64, (256, 3 + len(calls), 4))
    wanted, _ = launch(need_runtime("lavapipe"), tmp_path, data, link_shader(module, STRICT), items=256)
    got, _ = launch(need_runtime("swiftshader"), tmp_path, data, softened(module), items=256)
    assert not {calls[k - 3] for _, k, _ in np.argwhere(~same_bits(got, wanted))}


def test_builtins_give_generics_digests():
    options = [SWITCH, "--device=vulkan", "--type=double", "--width=1", *DIGEST_INPUTS, "pow", "tan", "remquo", "erf"]
    rows, known = within_bounds(need_runtime("swiftshader"), *options), read_digests("generic", ANY_RUNTIME)
    assert len(rows) == 4 and all(row["digest"] == known[key] for key, row in rows.items())


@pytest.mark.parametrize("has_longs", [False, True], ids=["words", "longs"])
@pytest.mark.parametrize("block", ["std140 uniform", "std140 buffer", "std430 buffer"])
def test_layouts(block, has_longs, tmp_path):
    packing, kind = block.split()
    head = LONGS * has_longs + BLOCKS.replace("PACKING", packing).replace("BLOCK", kind)
    body = READS + WRITES * (kind == "buffer") + "v[200] = double(int64_t(k) << 40);" * has_longs
    module, data = compile_shader(compute(body, "double", head)), np.arange(1.5, 257)
    softened(compile_shader(compute(body, "double", head), "comp", "--target-env", "vulkan1.3"))
    wanted, _ = launch(need_runtime("lavapipe"), tmp_path, data, as_storage(module))
    got, _ = launch(
        need_runtime("lavapipe" if has_longs else "swiftshader"), tmp_path, data, as_storage(softened(module))
    )
    assert got.tolist() == wanted.tolist() and got[128:132].tolist() == [5.5, 6.5, 7.5, 8.5]


def test_matrices(tmp_path):
    body = "if (i > 0) return; dmat4 m = dmat4(v[0], v[1], v[2], v[3]); dvec4 a = v[4];"
    body += "".join(f"v[{k}] = {call};" for k, call in enumerate(ALGEBRA, 5))
    data = np.random.default_rng(3).uniform(-2, 2, (11, 4))
    got, _ = launch(need_runtime("swiftshader"), tmp_path, data, softened(compile_shader(compute(body, "dvec4"))))
    wanted = np.array([formula(data[:4].T, data[4]) for formula in ALGEBRA.values()])
    assert np.allclose(got[5], wanted[0], 1e-7, 0) and np.allclose(got[6:], wanted[1:], 1e-13, 0)


def test_between_stages(tmp_path):
    passed = "layout(location = 0) flat WAY dvec3 a; layout(location = 2) flat WAY double b;"
    vertex = VERTICES.replace(
        "void main() {",
        f"{passed.replace('WAY', 'out')} void main() {{ a = dvec3(0.1lf, 2, 3); a.z = 0.7lf; b = 1e-310lf;",
    )
    pixels = f"#version 460\n{passed.replace('WAY', 'in')} layout(binding = 0) buffer B {{ dvec4 v; }};"
    modules = compile_shader(vertex, "vert"), compile_shader(pixels + "void main() { v = dvec4(a.zyx, b); }", "frag")
    got, _ = launch(need_runtime("swiftshader"), tmp_path, np.zeros(4), *map(softened, modules))
    assert got.tolist() == [0.7, 2, 0.1, 1e-310]


def test_other_places_validate():
    head = "".join(
        f"#extension GL_{name} : require\n" for name in ("EXT_buffer_reference", "KHR_shader_subgroup_shuffle")
    )
    head += "#extension GL_EXT_shader_16bit_storage : require\n"
    head += "layout(buffer_reference) buffer Node;"
    head += "layout(buffer_reference) buffer Node { Node next; dvec3 d; float16_t h; };"
    head += "layout(push_constant) uniform P { dmat2 m; Node first; };"
    body = "first.next.d[i] = subgroupShuffle(v[i], 1).y * m[1][i];"
    body += "first.h = float16_t(first.d.x); v[i].x = double(first.h);"
    softened(compile_shader(compute(body, "dvec3", head), "comp", "--target-env", "vulkan1.2"))


def test_the_layer_offers_double_and_translates_its_constants(tmp_path):
    module = compile_shader(
        compute("if (i > 0) v[i] = sqrt(v[i]) * k;", "double", "layout(constant_id = 3) const double k = 2.5lf;")
    )
    driver, data = need_runtime("swiftshader"), np.linspace(0.1, 9, 64)
    for variables, factor in (({}, 2.5), ({"SPECIALISE": "1"}, 0.1)):
        got, said = launch(driver, tmp_path, data, module, layer=[SWITCH], **validation(driver), **variables)
        assert (got[1:] == np.sqrt(data[1:]) * factor).all() and not said
    refusal = run(CLCSPV, "link", SWITCH, "-", "-o", "-", data=module, status=1).stderr
    assert b"cannot do a double specialisation constant" in refusal


def test_a_shader_that_cannot_be_rewritten_is_not_built(tmp_path):
    head = "#extension GL_KHR_shader_subgroup_arithmetic : require"
    module = compile_shader(compute("v[i] = subgroupAdd(v[i]);", "double", head), "comp", "--target-env", "vulkan1.1")
    said = launch(need_runtime("swiftshader"), tmp_path, np.zeros(64), module, layer=[SWITCH], status=1)[1]
    assert "cannot do OpGroupNonUniformFAdd on a double" in said
