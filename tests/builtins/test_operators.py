"""Strict arithmetic: a module's own operators give IEEE 754's results, in software where the target needs that."""

import operator
import re
from functools import cache

import numpy as np
import pytest
from lanewise import check, in_lanes, need_types
from linking import CLCSPV, assemble, compile_and_link, disassemble, extended_instructions, link, profile, run, validate
from overloads import FLOATS, TABLE
from samples import float_pairs
from spirv_text import BOOL, FLOAT, Call, Module

ARITHMETIC = {"OpFAdd": operator.add, "OpFSub": operator.sub, "OpFMul": operator.mul, "OpFDiv": operator.truediv}
RELATIONS = {
    "Equal": operator.eq,
    "NotEqual": operator.ne,
    "LessThan": operator.lt,
    "LessThanEqual": operator.le,
    "GreaterThan": operator.gt,
    "GreaterThanEqual": operator.ge,
}
STRICT = "strict_arithmetic = yes"


def hard_pairs(t):
    """Beside the usual pairs: quotients as near to a tie as they come, and products and quotients that underflow."""
    info, generator = np.finfo(t.dtype()), np.random.default_rng(5)
    digits = info.nmant + 1
    divisors = [int(b) | 1 for b in generator.integers(1 << (digits - 1), 1 << digits, 2000)]
    dividends = [b * pow(sign * b, -1, 2 << digits) + 1 >> digits + 1 for b in divisors for sign in (1, -1)]
    x = np.ldexp(np.array(dividends, "f8"), -digits).astype(t.dtype())
    y = np.ldexp(np.repeat(divisors, 2).astype("f8"), -digits).astype(t.dtype())
    tiny = np.ldexp(x, info.minexp - generator.integers(-2, digits + 2, len(x)))
    first, second = float_pairs(t.bits)
    return np.concatenate([first, x, tiny, tiny]), np.concatenate([second, y, y, tiny[::-1]])


@cache
def operator_cases(t):
    x, y = hard_pairs(t)
    unordered = np.isnan(x) | np.isnan(y)
    with np.errstate(all="ignore"):
        numbers = [(Call(name, t, (t, t)), [x, y], function(x, y)) for name, function in ARITHMETIC.items()]
        numbers += [(Call("OpFNegate", t, (t,)), [x], -x), (Call("mad", t, (t, t, t)), [x, y, x], x * y + x)]
    truths = [
        (Call(f"OpF{kind}{name}", BOOL, (t, t)), [x, y], np.where(unordered, kind == "Unord", relation(x, y)))
        for name, relation in RELATIONS.items()
        for kind in ("Ord", "Unord")
    ]
    assert {call.name for call, *_ in numbers + truths} > {name for name in TABLE if TABLE[name].group == "operator"}
    return [in_lanes(*case, lanes) for case in numbers + truths for lanes in (1, 2)]


class Flushing:
    """A device that builds with leave to flush subnormals."""

    def __init__(self, device):
        self.device, self.run = device, device.run

    def load(self, module):
        self.device.load(module, ["-cl-denorms-are-zero"])


@pytest.mark.parametrize("t", FLOATS, ids=lambda t: t.element)
def test_generic_is_right_even_where_subnormals_are_flushed(device, t, tmp_path):
    need_types(device, t)
    check(Flushing(device), operator_cases(t), [profile(tmp_path, STRICT)])


@pytest.mark.parametrize("runtime", ["intel"], indirect=True)
def test_fma_divides_rightly_where_subnormals_are_flushed(device, tmp_path):
    cases = [case for t in FLOATS for case in operator_cases(t) if case.call.name == "OpFDiv"]
    check(Flushing(device), cases, [profile(tmp_path, STRICT, base="fma")])


@pytest.mark.parametrize("target", ["ieee", "cpu"])
@pytest.mark.parametrize("runtime", ["pocl", "intel"], indirect=True)
def test_the_devices_own_instructions_are_right(device, target, tmp_path):
    types = [t for t in FLOATS if t.element != "half" or "cl_khr_fp16" in device.extensions]
    check(device, [case for t in types for case in operator_cases(t)], [profile(tmp_path, STRICT, base=target)])


def one_call(name, count=2):
    module = Module()
    module.add_function(Call(name, FLOAT, (FLOAT,) * count))
    return module.assemble()


@pytest.mark.parametrize("name", ARITHMETIC)
def test_it_is_off_unless_asked_for_and_free_with_ieee(name, tmp_path):
    module = one_call(name)
    assert link(module) == link(module, profile(tmp_path, STRICT, base="ieee")) == module
    assert f"__clc_{name}" in disassemble(link(module, profile(tmp_path, STRICT)))


def test_a_division_that_is_only_native_is_not_trusted(tmp_path):
    assert "__clc_OpFDiv" in disassemble(link(one_call("OpFDiv"), profile(tmp_path, STRICT, base="mesa3d")))


SOURCE = "kernel void k(global float4 *p) { p[0] = p[1] * p[2] + p[3]; p[1] = fma(p[4], p[5], p[6]); }"


@pytest.mark.parametrize("target", ["ieee", "cpu", "nvidia"])
@pytest.mark.parametrize("option", ["-w", "-cl-mad-enable", "-cl-finite-math-only", "-cl-no-signed-zeros"])
def test_a_product_and_a_sum_stay_apart_and_an_fma_stays_fused(target, option, tmp_path):
    linked = validate(compile_and_link(SOURCE, "--strict-arithmetic", option, target=target))
    text = disassemble(linked)
    assert extended_instructions(linked) == {"fma"} and text.count(" fma ") == 1
    assert "ContractionOff" in text and "FPFastMathMode" not in text and "OpFMul" in text
    assert link(linked, profile(tmp_path, STRICT, base=target)) == linked


@pytest.mark.parametrize("option", ["-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations", "--no-strict-arithmetic"])
def test_what_turns_it_off(option, tmp_path):
    strict = profile(tmp_path, STRICT)
    assert "__clc_OpFAdd" in disassemble(compile_and_link(SOURCE, target=strict))
    assert compile_and_link(SOURCE, option, target=strict) == compile_and_link(SOURCE, option)


def test_leave_to_flush_drops_the_care_for_subnormals():
    text = disassemble(compile_and_link(SOURCE, "--strict-arithmetic", "-cl-denorms-are-zero", "-Werror"))
    assert "__clc_unfolded_OpFMul" in text and "gradual_multiply" not in text


def test_a_vector_times_a_scalar_is_a_product():
    module = assemble("""
        OpCapability Addresses
        OpCapability Kernel
        OpCapability Linkage
        OpMemoryModel Physical64 OpenCL
        OpDecorate %f LinkageAttributes "f" Export
        %float = OpTypeFloat 32
        %float4 = OpTypeVector %float 4
        %type = OpTypeFunction %float4 %float4 %float
        %f = OpFunction %float4 None %type
        %v = OpFunctionParameter %float4
        %s = OpFunctionParameter %float
        %start = OpLabel
        %r = OpVectorTimesScalar %float4 %v %s
        OpReturnValue %r
        OpFunctionEnd
    """)
    text = disassemble(validate(run(CLCSPV, "link", "--strict-arithmetic", "-", "-o", "-", data=module).stdout))
    assert "OpVectorTimesScalar" not in text and re.search(r"OpFunctionCall %\w+ %__clc_OpFMul_float4", text)
