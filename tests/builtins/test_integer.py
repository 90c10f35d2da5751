"""The integer instructions and the integer dot products, on real devices."""

from functools import cache

import numpy as np
import pytest
from lanewise import Case, check, in_lanes
from overloads import INTEGERS, TABLE, integer_dots, overloads
from references import exact, integer_builtins, limits, wrap
from samples import integers, random_integers

VECTOR_WIDTHS = {8: (3, 16), 16: (8,), 32: (4,), 64: (2,)}


def scalar_case(call):
    bits, signed = call.arguments[0].bits, call.name.startswith("s_")
    function = integer_builtins(bits, signed)[TABLE[call.name].source]
    inputs = integers(bits, len(call.arguments))
    values = [exact(array, signed) for array in inputs]
    defined = True
    if "24" in call.name:
        values[:2] = (x >> 8 for x in values[:2])
        inputs = [wrap(x, bits) for x in values]
    elif "clamp" in call.name:
        defined = values[1] <= values[2]
    return call, inputs, wrap(function(*values), call.result.bits), defined


@cache
def integer_cases(t):
    names = [name for name, builtin in TABLE.items() if builtin.group == "integer" and "Dot" not in name]
    scalars = [scalar_case(call) for name in names for call in overloads(name, 64) if call.arguments[0] == t]
    widths = (1, *VECTOR_WIDTHS[t.bits])
    return [in_lanes(call, inputs, out, n, defined) for n in widths for call, inputs, out, defined in scalars]


@pytest.mark.parametrize("t", INTEGERS, ids=lambda t: t.element)
def test_integer_builtins(device, t):
    check(device, integer_cases(t))


def dot_case(call, generator):
    factor, bits = call.arguments[0], call.result.bits
    lane_bits, lanes = (8, 4) if factor.lanes == 1 else (factor.bits, factor.lanes)
    signs = (not call.name.startswith("OpU"), call.name.startswith("OpSDot"))
    inputs = [random_integers(lane_bits, generator, 512 * lanes).reshape(-1, lanes) for _ in signs]
    products = exact(inputs[0], signs[0]) * exact(inputs[1], signs[1])
    total, defined = products.sum(axis=1), True
    inputs = [array.view("<u4") for array in inputs] if factor.lanes == 1 else inputs
    if "Acc" in call.name:
        low, high = limits(bits, signs[0])
        inputs.append(random_integers(bits, generator, 512))
        defined = (abs(products).sum(axis=1) <= high)[:, None]
        total = np.clip(total + exact(inputs[2], signs[0]), low, high)
    return Case(call, inputs, wrap(total, bits), defined)


@cache
def dot_cases():
    generator = np.random.default_rng(4)
    names = [name for name, builtin in TABLE.items() if builtin.group == "integer" and "Dot" in name]
    calls = [call for name in names for t in INTEGERS[:3] for call in integer_dots(name, t)]
    kept = {(8, 4), (8, 3), (16, 2), (32, 1)}
    return [dot_case(c, generator) for c in calls if (c.arguments[0].bits, c.arguments[0].lanes) in kept]


def test_integer_dot_products(device):
    check(device, dot_cases())
