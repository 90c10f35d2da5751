"""Classification, selection and shuffles, on real devices."""

from functools import cache

import numpy as np
import pytest
from lanewise import Case, check, in_lanes, need_types
from overloads import VECTORS, shuffles
from samples import float_pairs, floats, integers, random_integers
from spirv_text import BOOL, TYPES, Call

VECTOR_WIDTHS = {8: 16, 16: 8, 32: 3, 64: 2}
SHUFFLE_WIDTHS = {8: [(16, 16), (2, 8)], 16: [(8, 2), (4, 4)], 32: [(2, 2), (4, 8), (16, 4)], 64: [(2, 4), (8, 2)]}


def classifications(t):
    x, (a, b) = floats(t.bits), float_pairs(t.bits)
    with np.errstate(invalid="ignore"):
        unary = {"IsNan": np.isnan(x), "IsInf": np.isinf(x), "IsFinite": np.isfinite(x), "SignBitSet": np.signbit(x)}
        unary["IsNormal"] = np.isfinite(x) & (abs(x) >= np.finfo(x.dtype).tiny)
        unordered = np.isnan(a) | np.isnan(b)
        binary = {"Ordered": ~unordered, "Unordered": unordered, "LessOrGreater": (a < b) | (a > b)}
    for lanes in (1, VECTOR_WIDTHS[t.bits]):
        for inputs, results in (([x], unary), ([a, b], binary)):
            for name, truth in results.items():
                yield in_lanes(Call(f"Op{name}", BOOL, (t,) * len(inputs)), inputs, truth.astype("u1"), lanes)


def selections(t):
    a, b, c = integers(t.bits, 3)
    for lanes in (1, VECTOR_WIDTHS[t.bits]):
        chosen = np.where(c != 0 if lanes == 1 else c >> (t.bits - 1), b, a)
        yield in_lanes(Call("select", t, (t, t, t.as_integer)), [a, b, c], chosen.view(t.dtype()), lanes)
        yield in_lanes(Call("bitselect", t, (t, t, t)), [a, b, c], (a & ~c | b & c).view(t.dtype()), lanes)


def shuffle_cases(t):
    generator = np.random.default_rng(t.bits)
    for call in (*shuffles("shuffle", t), *shuffles("shuffle2", t)):
        if (call.arguments[0].lanes, call.result.lanes) in SHUFFLE_WIDTHS[t.bits]:
            inputs = [random_integers(t.bits, generator, 256 * x.lanes).reshape(256, -1) for x in call.arguments]
            pool = np.concatenate(inputs[:-1], axis=1)
            chosen = np.take_along_axis(pool, (inputs[-1] % pool.shape[1]).astype(int), axis=1)
            yield Case(call, inputs, chosen.view(t.dtype()))


@cache
def relational_cases(t):
    return [*selections(t), *shuffle_cases(t), *(classifications(t) if t.is_float else ())]


@pytest.mark.parametrize("name", TYPES)
def test_relationals(device, name):
    need_types(device, TYPES[name])
    check(device, relational_cases(TYPES[name]))


def any_and_all_cases():
    for n in VECTORS:
        truths = (np.arange(1 << n)[:, None] >> np.arange(n) & 1).astype("u1")
        yield Case(Call("OpAny", BOOL, (BOOL * n,)), [truths], truths.max(axis=1))
        yield Case(Call("OpAll", BOOL, (BOOL * n,)), [truths], truths.min(axis=1))


def test_any_and_all(device):
    check(device, list(any_and_all_cases()))
