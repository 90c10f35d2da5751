"""The right bits of each operation, worked out on the host. A real is an array of work-items by lanes.

What IEEE 754 defines comes from NumPy. A function whose bits are `generic`'s own choice comes from that target's
bitcode, compiled for the host and called on run-time operands, which is how its stored digests are taken.
"""

import ctypes
import tempfile
from fractions import Fraction
from functools import cache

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
            source += f"void {name}_{real}(global {real} *x, int n) {{ for (int i = 0; i < n; i++) x[i] = {name}({passed}); }}\n"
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


def nearest(exact, real):
    """A nonzero Fraction, rounded once."""
    info = np.finfo(real)
    size = abs(exact)
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= size < Fraction(2) ** exponent
    unit = Fraction(2) ** (max(exponent, info.minexp) - info.nmant)
    rounded = round(size / unit) * unit
    return (np.inf if rounded >= 2**info.maxexp else float(rounded)) * (1 if exact > 0 else -1)


def fma(a, b, c):
    # Signs alone give every infinity and NaN, and the zero of a product that is one.
    signs = [np.where(np.isfinite(x) & (x != 0), np.sign(x), x) for x in (a, b)]
    y = np.where(np.isfinite(a) & np.isfinite(b) & ~np.isfinite(c), c, signs[0] * signs[1] + c)
    for at in zip(*np.nonzero(np.isfinite(a) & np.isfinite(b) & np.isfinite(c) & (a != 0) & (b != 0)), strict=True):
        exact = Fraction(float(a[at])) * Fraction(float(b[at])) + Fraction(float(c[at]))
        y[at] = nearest(exact, a.dtype) if exact else 0
    return y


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


def dot(a, b):
    """In every lane."""
    products = a * b
    total = products[:, :1]
    for lane in range(1, a.shape[1]):
        total = total + products[:, lane : lane + 1]
    return np.broadcast_to(total, a.shape)


def cross(a, b):
    return a[:, [1, 2, 0]] * b[:, [2, 0, 1]] - b[:, [1, 2, 0]] * a[:, [2, 0, 1]]


def saturated(whole, integer):
    info = np.iinfo(integer)
    return np.clip(np.nan_to_num(whole[:, 0].astype(np.float64)), info.min, info.max).astype(np.int64)
