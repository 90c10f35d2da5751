"""What OpenCL says that the integer builtins and the conversions give, in Python's unbounded integers and in
long double, which holds every integer of 64 bits and every double."""

import numpy as np

ROUND = {"RTE": np.rint, "RTZ": np.trunc, "RTP": np.ceil, "RTN": np.floor}


def limits(bits, signed):
    return (-(1 << bits - 1), (1 << bits - 1) - 1) if signed else (0, (1 << bits) - 1)


def wrap(values, bits):
    """Python integers as the unsigned array that has their low bits."""
    return (np.asarray(values, object) % (1 << bits)).astype(f"u{bits // 8}")


def exact(array, signed):
    return array.view(f"{'i' if signed else 'u'}{array.itemsize}").astype(object)


def integer_builtins(bits, signed):
    """By name in OpenCL C: functions of arrays of Python integers."""

    def saturate(x):
        return np.clip(x, *limits(bits, signed))

    def each(function):
        return np.frompyfunc(function, 1, 1)

    return {
        "abs": abs,
        "abs_diff": lambda x, y: abs(x - y),
        "add_sat": lambda x, y: saturate(x + y),
        "sub_sat": lambda x, y: saturate(x - y),
        "hadd": lambda x, y: (x + y) // 2,
        "rhadd": lambda x, y: (x + y + 1) // 2,
        "max": np.maximum,
        "min": np.minimum,
        "clamp": lambda x, low, high: np.minimum(np.maximum(x, low), high),
        "mul_hi": lambda x, y: x * y >> bits,
        "mad_hi": lambda x, y, z: (x * y >> bits) + z,
        "mad_sat": lambda x, y, z: saturate(x * y + z),
        "mul24": lambda x, y: x * y,
        "mad24": lambda x, y, z: x * y + z,
        "upsample": lambda high, low: (high << bits) + low % (1 << bits),
        "rotate": lambda x, n: x << n % bits | x >> bits - n % bits,
        "clz": each(lambda x: bits - x.bit_length()),
        "ctz": each(lambda x: (x & -x).bit_length() - 1 if x else bits),
        "popcount": each(lambda x: bin(x).count("1")),
    }


def long_double(values):
    assert np.finfo(np.longdouble).nmant >= 63, "this host's long double is too short for the references"
    with np.errstate(invalid="ignore"):
        return values.astype(np.longdouble)


def to_float(values, dtype, mode):
    """Round to a multiple of the last place that the format has at each value's size."""
    x, info = long_double(values), np.finfo(dtype)
    with np.errstate(all="ignore"):
        place = np.maximum(np.frexp(x)[1] - 1, info.minexp) - info.nmant
        rounded = np.ldexp(ROUND[mode](np.ldexp(x, -place)), place)
        inwards = {"RTE": False, "RTZ": True, "RTP": x < 0, "RTN": x > 0}[mode] & np.isfinite(x)
        return np.where(inwards, np.clip(rounded, -long_double(info.max), long_double(info.max)), rounded).astype(dtype)


def to_integer(values, dtype, mode):
    """The saturated results, and where they needed no saturation."""
    with np.errstate(invalid="ignore"):
        rounded = ROUND[mode](long_double(values))
        low, high = long_double(np.array([np.iinfo(dtype).min, np.iinfo(dtype).max], dtype))
        saturated = np.where(np.isnan(rounded), 0, np.clip(rounded, low, high))
        return saturated.astype(dtype), saturated == rounded
