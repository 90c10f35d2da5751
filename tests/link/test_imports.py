"""A builtin that arrives as a mangled import gives what the instruction gives."""

import re

import numpy as np
import pytest
from linking import TRANSLATOR, assemble, disassemble, extended_instructions, front_end_module, link, profile, validate
from remote_device import RemoteDevice

CALLS = [
    "fmax(f, 1.5f)",
    "clamp(f, -1.0f, 2.0f) + max(f, -f) + mix(f, 2 * f, 0.25f)",
    "ldexp(f, 3) + sincos(f, &spare) + spare",
    "dot(f, f) + dot(f.x, f.y) + length(f)",
    "max(i, 3) + as_int4(max(u, 3u))",
    "mad_sat(i, i, i) + rotate(i, i) + as_int4(abs(i) + mul_hi(u, u) + popcount(u))",
    "select(f, -f, i) + bitselect(f, -f, as_float4(i))",
    "shuffle(f, u) + shuffle2(f, -f, u)",
    "isnan(sqrt(f)) + 2 * isless(f, -f) + 4 * signbit(f.x) + 8 * isordered(f, sqrt(f))",
    "any(i) + 2 * all(i) + 4 * any(i.x)",
    "convert_int4_rtp(f) + convert_int4(convert_uchar4_sat(i)) + as_int4(convert_uint4_sat(i) + convert_uint4(i))",
    "convert_float4_rtn(u) + convert_float4(f) + convert_float4(convert_short4_sat_rte(f))",
    "(vstore3(f.wzy, 0, cells + 1), vload4(0, cells))",
    "(vstore_half4_rtp(f, 0, halves), vload_half(1, halves) + vloada_half4(0, halves))",
]
OPTIONS = "-O0", "-cl-std=CL1.2"
BITS = """
static float4 __attribute__((overloadable)) bits(float4 x) { return x; }
static float4 __attribute__((overloadable)) bits(float x) { return x; }
static float4 __attribute__((overloadable)) bits(int4 x) { return as_float4(x); }
static float4 __attribute__((overloadable)) bits(int x) { return as_float(x); }
"""


def source_of(calls):
    return f"""{BITS}
kernel void k(global float4 *floats, global int4 *ints, global float4 *out)
{{
    size_t n = get_global_id(0);
    float4 f = floats[n], spare = 0;
    int4 i = ints[n];
    uint4 u = as_uint4(i);
    global float *cells = (global float *)(floats + n);
    global half *halves = (global half *)(ints + n);
    {"".join(f"out[n * {len(calls)} + {at}] = bits({call});" for at, call in enumerate(calls))}
}}
"""


def with_imports(source):
    """Hidden from the translator, the builtins stay calls."""
    hidden = front_end_module(TRANSLATOR, source, *OPTIONS, hide=r"_Z(?=\d+(?!get_global_id|bitsD|bitsf|bitsi)[a-z])")
    imports = assemble(disassemble(hidden, "--raw-id").replace('"hidden_', '"_Z'), f"1.{hidden[5]}")
    assert not extended_instructions(imports)
    return imports


@pytest.fixture(scope="module")
def modules():
    """The kernel with instructions, and with imports."""
    return front_end_module(TRANSLATOR, source_of(CALLS), *OPTIONS), with_imports(source_of(CALLS))


def test_imports_give_the_results_of_instructions(modules, any_runtime):
    generator = np.random.default_rng(0)
    floats = generator.normal(0, 9, (64, 4)).astype("f4")
    ints = (generator.integers(-(2**31), 2**31, (64, 4)) >> generator.integers(0, 31, (64, 4))).astype("i4")
    device = RemoteDevice(any_runtime)
    results = []
    for module in modules:
        linked = validate(link(module))
        assert not re.findall(r'"(_Z\w+)" Import', disassemble(linked))
        device.load(linked)
        results.append(device.run("k", 64, floats, ints, np.zeros((64, len(CALLS), 4), "u4"))[2])
    device.close()
    for at, call in enumerate(CALLS):
        np.testing.assert_array_equal(results[1][:, at], results[0][:, at], call)
        assert len(np.unique(results[0][:, at])) > 1, call


def test_imported_operations_flush_as_instructions_do(any_runtime, tmp_path):
    calls = ["isless(f, 2 * f.yxwz) + 2 * isequal(f, (float4)0)", "mad(f, (float4)0x1p40f, f)", "dot(f.x, 0x1p40f)"]
    floats = np.ldexp(np.random.default_rng(0).normal(0, 1, (64, 4)), -128).astype("f4")
    device = RemoteDevice(any_runtime)

    def results(module, flushes):
        device.load(validate(link(module, profile(tmp_path, f"strict_arithmetic = yes\nflush_subnormals = {flushes}"))))
        return device.run("k", 64, floats, np.zeros((64, 4), "i4"), np.zeros((64, len(calls), 4), "u4"))[2]

    imports = with_imports(source_of(calls))
    flushed, kept = results(imports, "yes"), results(imports, "no")
    np.testing.assert_array_equal(flushed, results(front_end_module(TRANSLATOR, source_of(calls), *OPTIONS), "yes"))
    device.close()
    assert (flushed != kept).any(axis=(0, 2)).all()


def test_native_imports_become_valid_instructions(modules, tmp_path):
    names = "fmax fclamp s_max u_max ldexp vloadn vstore_halfn_r vload_half shuffle2"
    target = profile(tmp_path, f"native = {names} OpDot OpAny OpIsNan FPRoundingMode SaturatedConversion")
    linked = validate(link(modules[1], target))
    assert extended_instructions(linked) == set(names.split())
    assert "FPRoundingMode RTP" in disassemble(linked)
    assert link(linked, target) == linked
    assert not re.search("OpExtInst %|OpDot %|OpAny %|FPRoundingMode", disassemble(link(linked)))
