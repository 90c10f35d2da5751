"""What AMD's instructions compute, by their names without the type. A vector one's operands are arrays of that type."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from math import ldexp
from typing import Any

import numpy as np

from utils.cost.simulator.wave import Lanes, estimate, fma, joined, leading_zeros


def shift(x: Lanes, count: Lanes) -> Lanes:
    return count.astype(x.dtype) & x.dtype.type(8 * x.dtype.itemsize - 1)


def short(x: Lanes) -> Lanes:
    """The low 24 bits, with their sign if the type has one."""
    return x << 8 >> 8


def field(x: Lanes, start: Lanes, width: Lanes) -> Lanes:
    return np.where(width == 0, 0, (x >> shift(x, start)) << (32 - width) >> (32 - width))


def permute(a: Lanes, b: Lanes, selectors: Lanes) -> Lanes:
    choices = [selectors >> 8 * index & 0xFF for index in range(4)]
    picked = (np.where(c < 8, joined(b, a) >> (8 * (c & 7)) & 0xFF, (c > 12) * 0xFF).astype("u4") for c in choices)
    return sum(byte << 8 * index for index, byte in enumerate(picked))


def classify(x: Lanes, classes: Lanes) -> Lanes:
    """Bit 1 is for a quiet NaN. Then come infinity, normal, subnormal and zero if negative, and the same backwards."""
    size = np.select([np.isinf(x), abs(x) >= np.finfo(x.dtype).tiny, x != 0], [0, 1, 2], 3)
    return (classes >> np.where(x != x, 1, np.where(np.signbit(x), 2 + size, 9 - size)) & 1) != 0


@cache
def two_over_pi() -> Fraction:
    """To 1,300 bits, by Machin's formula."""

    def arc_cotangent(n: int) -> int:
        return sum((-1) ** k * (1 << 1400) // ((2 * k + 1) * n ** (2 * k + 1)) for k in range(310))

    return Fraction(1 << 1401, 16 * arc_cotangent(5) - 4 * arc_cotangent(239))


def trig_preop(x: float, segment: int) -> float:
    """53 bits of 2 / pi, from those that count for x's exponent on. It is 2^128 times as large for x >= 2^945."""
    exponent = int(np.float64(x).view("u8")) >> 52 & 0x7FF
    last = 53 * (segment + 1) + max(exponent - 1077, 0)
    return ldexp(int(two_over_pi() * (1 << last)) % (1 << 53), 128 * (exponent >= 1968) - last)


def median(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    """With a NaN it is the least of the others."""
    middle = np.fmax(np.fmin(a, b), np.fmin(np.fmax(a, b), c))
    return np.where((a != a) | (b != b) | (c != c), np.fmin(np.fmin(a, b), c), middle)


VECTOR: dict[str, Callable[..., Lanes]] = {
    "mov": lambda a: a,
    "add": operator.add,
    "add_nc": operator.add,
    "sub": operator.sub,
    "sub_nc": operator.sub,
    "subrev": lambda a, b: b - a,
    "subrev_nc": lambda a, b: b - a,
    "mul": operator.mul,
    "mul_lo": operator.mul,
    "mul_hi": lambda a, b: (a.astype("i8") * b.astype("i8")) >> 32,
    "mul_24": lambda a, b: short(a) * short(b),
    "mad_24": lambda a, b, c: short(a) * short(b) + c,
    **dict.fromkeys(("fma", "fmac", "fmaak", "fmamk", "div_fmas"), fma),
    # Ordinary quotients need neither scaling nor mending.
    "div_fixup": lambda quotient, b, a: quotient,
    "min": np.fmin,
    "max": np.fmax,
    "min3": lambda a, b, c: np.fmin(np.fmin(a, b), c),
    "max3": lambda a, b, c: np.fmax(np.fmax(a, b), c),
    "med3": median,
    "rndne": np.rint,
    "floor": np.floor,
    "ceil": np.ceil,
    "trunc": np.trunc,
    "fract": lambda a: np.minimum(a - np.floor(a), np.nextafter(a.dtype.type(1), 0, dtype=a.dtype)),
    "ldexp": lambda a, n: np.ldexp(a, np.clip(n, -9999, 9999)),
    "frexp_mant": lambda a: np.frexp(a)[0],
    "frexp_exp": lambda a: np.where(np.isfinite(a), np.frexp(a)[1], 0),
    **{name: partial(estimate, name) for name in ("rcp", "rsq", "sqrt", "exp", "log")},
    "rcp_iflag": partial(estimate, "rcp"),
    "trig_preop": np.vectorize(trig_preop, otypes=["f8"]),
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "xnor": lambda a, b: ~(a ^ b),
    "not": operator.invert,
    "add3": lambda a, b, c: a + b + c,
    "or3": lambda a, b, c: a | b | c,
    "xor3": lambda a, b, c: a ^ b ^ c,
    "xad": lambda a, b, c: (a ^ b) + c,
    "and_or": lambda a, b, c: a & b | c,
    "bfi": lambda mask, a, b: mask & a | ~mask & b,
    "bfe": field,
    "bfm": lambda width, start: (1 << shift(width, width)) - 1 << shift(width, start),
    "bfrev": lambda a: sum((a >> bit & 1) << 31 - bit for bit in range(32)),
    "ffbh": lambda a: np.where(a == 0, -1, leading_zeros(a)),
    "perm": permute,
    "lshlrev": lambda n, a: a << shift(a, n),
    "lshrrev": lambda n, a: a >> shift(a, n),
    "ashrrev": lambda n, a: a >> shift(a, n),
    "lshl_add": lambda a, n, b: (a << shift(a, n)) + b,
    "lshl_or": lambda a, n, b: a << shift(a, n) | b,
    "add_lshl": lambda a, b, n: (a + b) << shift(a, n),
    "alignbit": lambda high, low, n: joined(low, high) >> (n & 31),
}

INTEGER_OPERANDS = {"ldexp": 1, "trig_preop": 1, "lshlrev": 0, "lshrrev": 0, "ashrrev": 0}
"""The operand that is a 32-bit integer whatever the type."""

SCALAR: dict[str, Callable[..., Any]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "andn2": lambda a, b: a & ~b,
    "orn2": lambda a, b: a | ~b,
    "nor": lambda a, b: ~(a | b),
    "nand": lambda a, b: ~(a & b),
    "xnor": lambda a, b: ~(a ^ b),
    "not": operator.invert,
    "lshl": lambda a, n: a << (n & 63),
    "lshr": lambda a, n: a >> (n & 63),
    "ashr": lambda a, n: a >> (n & 63),
    "bfe": lambda a, b: a >> (b & 31) & (1 << (b >> 16 & 127)) - 1,
}
"""These set SCC if their result is not zero."""

QUIET_SCALAR: dict[str, Callable[..., Any]] = {
    "mov": lambda a: a,
    "mul": operator.mul,
    "mul_hi": lambda a, b: a * b >> 32,
    "min": min,
    "max": max,
    "brev": lambda a: int(f"{a:032b}"[::-1], 2),
    "flbit_i32": lambda a: 64 - a.bit_length() if a else -1,
}
