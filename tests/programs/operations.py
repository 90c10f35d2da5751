"""What a generated expression may do: how each language spells it, and its value on the host."""

from dataclasses import dataclass
from string import Formatter

import numpy as np

from tests.programs import host
from tests.programs.host import Arithmetic


@dataclass(frozen=True)
class Operation:
    opencl: str | None
    glsl: str | None
    """In a pattern, T is the program's real type and S that of one lane. None if the language has no such operation."""
    value: object
    """A function of the program's Arithmetic and the operands."""
    weight: float = 1
    lanes: tuple[int, ...] = (1, 2, 3, 4)
    glsl_has_double: bool = True

    @property
    def operand_count(self):
        fields = {field for _, field, _, _ in Formatter().parse(self.opencl or self.glsl) if field}
        return sum(field.isdigit() for field in fields)


def alike(pattern, value, weight=1, **more):
    return Operation(pattern, pattern, value, weight, **more)


def plain(function):
    """A function keeps its subnormals."""
    return lambda _, *operands: function(*operands)


def exact(opencl, glsl, function, weight=1):
    """A function in a kernel, and an operation in a shader."""
    return [
        Operation(opencl, None, plain(function), weight),
        Operation(None, glsl, lambda m, *operands: m.exactly(function, *operands), weight),
    ]


def function(name, glsl=None):
    operands = "({0})" if host.FUNCTIONS[name] == 1 else "({0}, {1})"
    value = plain(host.library_function(name))
    return Operation(name + operands, (glsl or name) + operands, value, 0.6, glsl_has_double=False)


def choice(symbol, glsl, compare):
    def value(m, a, b, c, d):
        return np.where(m.exactly(compare, a, b), c, d)

    by_operator = f"({{0}} {symbol} {{1}} ? {{2}} : {{3}})"
    by_lanes = f"mix({{3}}, {{2}}, {glsl}({{0}}, {{1}}))"
    return [alike(by_operator, value, lanes=(1,)), Operation(by_operator, by_lanes, value, lanes=(2, 3, 4))]


def through_halves(_, x):
    return x.astype(np.float16).astype(np.float32)


def through_fields(low, one):
    def value(m, x):
        within = np.where(np.isnan(x), 0, np.clip(x, low, 1)).astype(np.float32)
        return m.divide(np.rint(m.multiply(one, within)) + 0, np.full_like(x, one))

    return value


def packing(name, lanes, value):
    return Operation(None, f"unpack{name}(pack{name}({{0}}))", value, 2, (lanes,), glsl_has_double=False)


def through_uint(_, x):
    return np.nan_to_num(np.clip(np.trunc(x.astype(np.float64)), 0, 2**32 - 1)).astype(np.uint32).astype(x.dtype)


REAL = [
    alike("({0} + {1})", Arithmetic.add, 6),
    alike("({0} - {1})", Arithmetic.subtract, 5),
    alike("({0} * {1})", Arithmetic.multiply, 7),
    alike("({0} / {1})", Arithmetic.divide, 3),
    alike("({0} * {1} + {2})", lambda m, a, b, c: m.add(m.multiply(a, b), c), 3),
    alike("(-{0})", plain(np.negative)),
    alike("sqrt({0})", plain(np.sqrt)),
    alike("smoothstep({0}, {1}, {2})", Arithmetic.smoothstep, 0.5),
    alike("cross({0}, {1})", Arithmetic.cross, 3, lanes=(3,)),
    Operation("fma({0}, {1}, {2})", None, plain(host.IEEE.fma), 3),
    Operation(None, "fma({0}, {1}, {2})", Arithmetic.fma, 3),
    *exact("floor({0})", "floor({0})", np.floor),
    *exact("ceil({0})", "ceil({0})", np.ceil, 0.5),
    *exact("trunc({0})", "trunc({0})", np.trunc, 0.5),
    *exact("rint({0})", "round({0})", np.rint),
    *exact("step({0}, {1})", "step({0}, {1})", lambda edge, x: np.where(x < edge, 0, 1).astype(x.dtype), 0.5),
    *exact(None, "min({0}, {1})", host.least),
    *exact(None, "max({0}, {1})", host.greatest),
    Operation("fabs({0})", "abs({0})", plain(np.abs)),
    Operation("round({0})", None, plain(host.round_away), 0.5),
    Operation("fmin({0}, {1})", None, plain(host.fmin)),
    Operation("fmax({0}, {1})", None, plain(host.fmax)),
    Operation("fmod({0}, {1})", None, plain(np.fmod), 0.5),
    Operation("hypot({0}, {1})", None, plain(host.library_function("hypot")), 0.5),
    Operation("({T})dot({0}, {1})", None, plain(host.IEEE.dot), 2, lanes=(2, 3, 4)),
    Operation("mix({0}, {1}, {2})", None, lambda m, x, y, a: m.add(x, m.multiply(m.subtract(y, x), a))),
    Operation(None, "mix({0}, {1}, {2})", Arithmetic.mix),
    Operation(None, "clamp({0}, {1}, {2})", Arithmetic.clamp),
    Operation(None, "fract({0})", lambda m, x: m.subtract(x, m.exactly(np.floor, x))),
    Operation(None, "mod({0}, {1})", Arithmetic.mod),
    Operation(None, "reflect({0}, {1})", Arithmetic.reflect, 0.5),
    Operation(None, "{T}(dot({0}, {1}))", Arithmetic.dot, 2, lanes=(2, 3, 4)),
    Operation(None, "{T}(length({0}))", Arithmetic.length),
    Operation(None, "normalize({0})", lambda m, x: m.divide(x, m.length(x))),
    Operation(None, "(mat2({0}, {1}) * {2})", Arithmetic.transform, 4, (2,), glsl_has_double=False),
    Operation(None, "(mat3({0}, {1}, {2}) * {3})", Arithmetic.transform, 4, (3,), glsl_has_double=False),
    Operation(None, "{T}(uint({0}))", through_uint, lanes=(1,)),
    packing("Half2x16", 2, through_halves),
    packing("Snorm2x16", 2, through_fields(-1, 32767)),
    packing("Unorm2x16", 2, through_fields(0, 65535)),
    packing("Snorm4x8", 4, through_fields(-1, 127)),
    packing("Unorm4x8", 4, through_fields(0, 255)),
    *choice("<", "lessThan", np.less),
    *choice(">=", "greaterThanEqual", np.greater_equal),
    *choice("==", "equal", np.equal),
    *(function(name) for name in ("exp", "exp2", "log", "log2", "sin", "cos", "tanh", "atan", "pow")),
    function("atan2", "atan"),
    function("rsqrt", "inversesqrt"),
]


def conversion(name, glsl, rounding, integer):
    return Operation(f"(int)convert_{name}({{0}})", glsl, lambda m, x: host.saturated(m.exactly(rounding, x), integer))


def clamped(pattern, rounding):
    """Within range, so that OpenCL defines the conversion."""

    def value(m, x):
        return m.exactly(rounding, np.fmin(np.fmax(x[:, 0], -99), 99)).astype(int)

    return Operation(pattern % "clamp({0}, ({S})-99, ({S})99)", None, value)


TO_INTEGER = [
    conversion("int_sat", "int({0})", np.trunc, np.int32),
    conversion("int_sat_rte", "int(roundEven({0}))", np.rint, np.int32),
    conversion("int_sat_rtn", "int(floor({0}))", np.floor, np.int32),
    conversion("int_sat_rtp", "int(ceil({0}))", np.ceil, np.int32),
    conversion("short_sat_rtp", None, np.ceil, np.int16),
    conversion("uchar_sat", None, np.trunc, np.uint8),
    clamped("(int)%s", np.trunc),
    clamped("convert_int_rtp(%s)", np.ceil),
    clamped("convert_int_rte(%s)", np.rint),
]
"""Each takes the first lane."""
