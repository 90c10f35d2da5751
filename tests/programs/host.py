"""The right bits of each operation, worked out on the host. A real is an array of work-items by lanes.

What IEEE 754 defines comes from NumPy. A function whose bits are `generic`'s own choice comes from that target's
bitcode, compiled for the host and called on run-time operands, which is how its stored digests are taken.
"""

import ctypes
import tempfile
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partialmethod, reduce

import numpy as np

from tests.linking import run
from utils.plan.tools import configured_llvm
from utils.runtimes import BUILD

BITCODE = BUILD / "share/libclc-spirv/generic/library.bc"
FUNCTIONS = {"exp": 1, "exp2": 1, "log": 1, "log2": 1, "sin": 1, "cos": 1, "tanh": 1, "atan": 1, "rsqrt": 1}
FUNCTIONS |= {"pow": 2, "atan2": 2, "hypot": 2}


@cache
def host_library():
    source = ""
    for name, count in FUNCTIONS.items():
        for real in ("float", "double"):
            passed = ", ".join(f"x[{k} * n + i]" for k in range(count))
            source += f"void {name}_{real}(global {real} *x, int n)"
            source += f"{{ for (int i = 0; i < n; i++) x[i] = {name}({passed}); }}\n"
    linking = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", BITCODE]
    with tempfile.TemporaryDirectory() as folder:
        options = ["-x", "cl", "-O1", "-w", "-ffp-contract=off", "-fPIC", "-shared", *linking]
        run(configured_llvm(BUILD).clang, *options, "-", "-o", f"{folder}/host.so", data=source.encode())
        return ctypes.CDLL(f"{folder}/host.so")


def library_function(name):
    def call(*operands):
        x = np.array(operands)
        function = getattr(host_library(), f"{name}_{'float' if x.dtype == np.float32 else 'double'}")
        function(ctypes.c_void_p(x.ctypes.data), x[0].size)
        return x[0]

    return call


def nearest(exact, real, flushes):
    """A nonzero Fraction, rounded once."""
    info = np.finfo(real)
    size = abs(exact)
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= size < Fraction(2) ** exponent
    unit = Fraction(2) ** ((exponent if flushes else max(exponent, info.minexp)) - info.nmant)
    rounded = round(size / unit) * unit
    rounded *= not flushes or rounded >= Fraction(2) ** info.minexp
    return (np.inf if rounded >= 2**info.maxexp else float(rounded)) * (1 if exact > 0 else -1)


@dataclass(frozen=True)
class Arithmetic:
    """A program's own operations, and the formulas that are made of them."""

    flushes: bool
    """Float's subnormal operands are zeros, and so is a result that is below 2^-126 when rounded to 24 bits."""

    def operand(self, x):
        return np.where(abs(x) < 2.0**-126, np.copysign(0, x), x).astype(x.dtype) if self.flushing(x) else x

    def flushing(self, x):
        return self.flushes and x.dtype == np.float32

    def operate(self, operation, a, b):
        """Double has over twice float's digits, so a second rounding is harmless."""
        a = np.asarray(a, b.dtype)
        if not self.flushing(a):
            return operation(a, b)
        wide = operation(self.operand(a).astype(np.float64), self.operand(b).astype(np.float64))
        is_tiny = abs((wide * 2.0**64).astype(np.float32)) < 2.0**-62
        return np.where(is_tiny, np.copysign(0, wide), wide).astype(np.float32)

    add = partialmethod(operate, np.add)
    subtract = partialmethod(operate, np.subtract)
    multiply = partialmethod(operate, np.multiply)
    divide = partialmethod(operate, np.divide)

    def exactly(self, function, *operands):
        """A comparison, or a function that never rounds."""
        return function(*map(self.operand, operands))

    def fma(self, *operands):
        a, b, c = map(self.operand, operands)
        # Signs alone give every infinity and NaN, and the zero of a product that is one.
        signs = [np.where(np.isfinite(x) & (x != 0), np.sign(x), x) for x in (a, b)]
        y = signs[0] * signs[1] + c
        for at in map(tuple, np.argwhere(np.isfinite(a) & np.isfinite(b) & np.isfinite(c) & (a != 0) & (b != 0))):
            exact = Fraction(float(a[at])) * Fraction(float(b[at])) + Fraction(float(c[at]))
            y[at] = nearest(exact, a.dtype, self.flushing(a)) if exact else 0
        return y

    def total(self, terms):
        return reduce(self.add, terms)

    def dot(self, a, b):
        """In every lane."""
        return np.broadcast_to(self.total(self.multiply(a, b).T[:, :, None]), a.shape)

    def length(self, x):
        return np.sqrt(self.dot(x, x))

    def cross(self, a, b):
        return self.subtract(*(self.multiply(x[:, [1, 2, 0]], y[:, [2, 0, 1]]) for x, y in ((a, b), (b, a))))

    def clamp(self, x, low, high):
        return self.exactly(least, self.exactly(greatest, x, low), high)

    def mix(self, x, y, a):
        return self.add(self.multiply(x, self.subtract(1, a)), self.multiply(y, a))

    def smoothstep(self, low, high, x):
        t = self.divide(self.subtract(x, low), self.subtract(high, low))
        t = self.clamp(t, np.zeros_like(t), np.ones_like(t))
        return self.multiply(self.multiply(t, t), self.subtract(3, self.multiply(2, t)))

    def mod(self, x, y):
        return self.subtract(x, self.multiply(y, np.floor(self.divide(x, y))))

    def reflect(self, i, n):
        return self.subtract(i, self.multiply(self.multiply(2, self.dot(n, i)), n))

    def transform(self, *columns_and_vector):
        *columns, x = columns_and_vector
        return self.total(self.multiply(column, x[:, k : k + 1]) for k, column in enumerate(columns))


IEEE = Arithmetic(flushes=False)


def fmin(a, b):
    """Of two zeros, OpenCL's gives the first."""
    return np.where((b < a) | np.isnan(a), b, a)


def fmax(a, b):
    return np.where((a < b) | np.isnan(a), b, a)


def least(a, b):
    """GLSL's puts -0 below +0."""
    return np.where((a == b) & np.signbit(b), b, fmin(a, b))


def greatest(a, b):
    return np.where((a == b) & np.signbit(a), b, fmax(a, b))


def round_away(a):
    whole = np.trunc(a)
    return np.where(abs(a - whole) >= 0.5, whole + np.sign(a), whole)


def saturated(whole, integer):
    info = np.iinfo(integer)
    return np.clip(np.nan_to_num(whole[:, 0].astype(np.float64)), info.min, info.max).astype(np.int64)
