"""The remainders, correctly rounded division and dot, on real devices."""

from functools import cache

import numpy as np
import pytest
from lanewise import Case, check, in_lanes, need_types, targets_of
from linking import disassemble, link, profile
from overloads import FLOATS, VECTORS
from samples import float_pairs
from spirv_text import FLOAT, HALF, Call, Module


def remainders(t):
    x, y = float_pairs(t.bits)
    with np.errstate(all="ignore"):
        results = {"OpFRem": np.fmod(x, y), "OpFMod": np.mod(x, y)}
    return [in_lanes(Call(name, t, (t, t)), [x, y], out, n) for name, out in results.items() for n in (1, 3)]


def dots(t):
    """Each product and sum is rounded, from the first lane on; half's are rounded to float, and the total to half."""
    x, y = float_pairs(t.bits)
    order = np.random.default_rng(0).permutation(len(x))
    for n in VECTORS if t == FLOAT else (2, 3, 4):
        a, b = (np.concatenate([v, v[order]])[: 2 * len(v) // n * n].reshape(-1, n) for v in (x, y))
        with np.errstate(all="ignore"):
            products = np.multiply(a, b, dtype="f4" if t == HALF else a.dtype)
            yield Case(Call("OpDot", t, (t * n, t * n)), [a, b], np.add.accumulate(products, 1)[:, -1].astype(a.dtype))


@cache
def arithmetic_cases(t):
    return [*remainders(t), *dots(t)]


@pytest.mark.parametrize("t", FLOATS, ids=lambda t: t.element)
def test_remainders_and_dot(device, t):
    need_types(device, t)
    check(device, arithmetic_cases(t))


@cache
def division_cases():
    x, y = float_pairs(32, 200_000)
    # Quotients as near as they come to a float, and to the point half way between two.
    generator = np.random.default_rng(7)
    divisors = generator.integers(1 << 23, 1 << 24, 100_000)
    near = (
        generator.integers(1 << 24, 1 << 25, len(divisors))
        * divisors
        * 2.0 ** generator.choice([-25, -180], len(divisors))
    )
    x, y = np.concatenate([x, near.astype("f4")]), np.concatenate([y, divisors.astype("f4")])
    with np.errstate(all="ignore"):
        return [in_lanes(Call("OpFDiv", FLOAT, (FLOAT, FLOAT)), [x, y], x / y, n) for n in (1, 4)]


def test_division_is_correctly_rounded_on_request(device, tmp_path):
    for target in targets_of(device):
        check(device, division_cases(), [profile(tmp_path, "correctly_rounded_division = yes", base=target)])


def test_division_is_the_drivers_unless_asked_for(tmp_path):
    module = Module()
    module.add_function(Call("OpFDiv", FLOAT, (FLOAT, FLOAT)))
    assert link(module.assemble()) == module.assemble()
    assert "OpFDiv %" not in disassemble(link(module.assemble(), profile(tmp_path, "correctly_rounded_division = yes")))
