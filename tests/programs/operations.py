"""What a generated expression may do: how each language spells it, and its value on the host."""

from dataclasses import dataclass
from string import Formatter

import numpy as np

from tests.programs import host


@dataclass(frozen=True)
class Operation:
    opencl: str | None
    glsl: str | None
    """In a pattern, T is the program's real type and S that of one lane. None if the language has no such operation."""
    value: object
    weight: float = 1
    lanes: tuple[int, ...] = (1, 2, 3, 4)
    glsl_has_double: bool = True

    @property
    def operand_count(self):
        fields = {field for _, field, _, _ in Formatter().parse(self.opencl or self.glsl) if field}
        return sum(field.isdigit() for field in fields)


def alike(pattern, value, weight=1, **more):
    return Operation(pattern, pattern, value, weight, **more)


def function(name, glsl=None):
    operands = "({0})" if host.FUNCTIONS[name] == 1 else "({0}, {1})"
    return Operation(name + operands, (glsl or name) + operands, host.library_function(name), 0.6, glsl_has_double=False)


def choice(symbol, glsl, compare):
    def value(a, b, c, d):
        return np.where(compare(a, b), c, d)

    plain = f"({{0}} {symbol} {{1}} ? {{2}} : {{3}})"
    by_lanes = f"mix({{3}}, {{2}}, {glsl}({{0}}, {{1}}))"
    return [alike(plain, value, lanes=(1,)), Operation(plain, by_lanes, value, lanes=(2, 3, 4))]


REAL = [
    alike("({0} + {1})", np.add, 6),
    alike("({0} - {1})", np.subtract, 5),
    alike("({0} * {1})", np.multiply, 7),
    alike("({0} / {1})", np.divide, 2),
    alike("({0} * {1} + {2})", lambda a, b, c: a * b + c, 3),
    alike("(-{0})", np.negative),
    alike("fma({0}, {1}, {2})", host.fma, 3),
    alike("sqrt({0})", np.sqrt),
    alike("floor({0})", np.floor),
    alike("ceil({0})", np.ceil, 0.5),
    alike("trunc({0})", np.trunc, 0.5),
    alike("step({0}, {1})", lambda edge, x: np.where(x < edge, 0, 1).astype(x.dtype), 0.5),
    Operation("fabs({0})", "abs({0})", np.abs),
    Operation("rint({0})", "round({0})", np.rint),
    Operation("round({0})", None, host.round_away, 0.5),
    Operation("fmin({0}, {1})", None, host.fmin),
    Operation("fmax({0}, {1})", None, host.fmax),
    Operation("fmod({0}, {1})", None, np.fmod, 0.5),
    Operation("hypot({0}, {1})", None, host.library_function("hypot"), 0.5),
    Operation(None, "min({0}, {1})", host.least),
    Operation(None, "max({0}, {1})", host.greatest),
    Operation(None, "clamp({0}, {1}, {2})", lambda x, low, high: host.least(host.greatest(x, low), high)),
    Operation(None, "fract({0})", lambda x: x - np.floor(x)),
    Operation(None, "mod({0}, {1})", lambda x, y: x - y * np.floor(x / y)),
    Operation(None, "cross({0}, {1})", host.cross, 3, lanes=(3,)),
    Operation(None, "reflect({0}, {1})", lambda i, n: i - 2 * host.dot(n, i) * n, 0.5),
    Operation("({T})dot({0}, {1})", "{T}(dot({0}, {1}))", host.dot, 2, lanes=(2, 3, 4)),
    *choice("<", "lessThan", np.less),
    *choice(">=", "greaterThanEqual", np.greater_equal),
    *choice("==", "equal", np.equal),
    *(function(name) for name in ("exp", "exp2", "log", "log2", "sin", "cos", "tanh", "atan", "pow")),
    function("atan2", "atan"),
    function("rsqrt", "inversesqrt"),
]


def conversion(name, rounding, integer):
    return Operation(f"(int)convert_{name}({{0}})", None, lambda x: host.saturated(rounding(x), integer))


def clamped(opencl, glsl, rounding):
    """Within range, so that the conversion is defined."""
    inner = "clamp({0}, ({S})-99, ({S})99)", "clamp({0}, {S}(-99), {S}(99))"
    return Operation(
        opencl % inner[0], glsl and glsl % inner[1], lambda x: rounding(np.fmin(np.fmax(x[:, 0], -99), 99)).astype(int)
    )


TO_INTEGER = [
    conversion("int_sat", np.trunc, np.int32),
    conversion("int_sat_rte", np.rint, np.int32),
    conversion("int_sat_rtn", np.floor, np.int32),
    conversion("short_sat_rtp", np.ceil, np.int16),
    conversion("uchar_sat", np.trunc, np.uint8),
    clamped("(int)%s", "int(%s)", np.trunc),
    clamped("convert_int_rtp(%s)", "int(ceil(%s))", np.ceil),
    clamped("convert_int_rte(%s)", "int(roundEven(%s))", np.rint),
]
"""Each takes the first lane."""
