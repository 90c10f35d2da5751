"""The overloads by which front ends call the builtins of the table."""

from collections.abc import Iterator

from utils.bitcode.ir import Signature, Type
from utils.library.mangling import BITS, REALS, SIGNED, UNSIGNED, WIDTHS
from utils.library.table import Builtin

GROUPS = ("math", "common", "geometric", "half", "native", "integer")
UNSIGNED_OF_BITS = {BITS[code]: code for code in UNSIGNED.values()}
WIDER = dict(zip("csihtj", "siltjm", strict=True))

SPACES = (0, 1, 3, 4, 5)
"""Private or flat, global, local, SPIR's generic and AMD's private."""

SCALAR_ARGUMENTS = {"fmax": (1,), "fmin": (1,), "ldexp": (1,), "max": (1,), "min": (1,), "clamp": (1, 2)}
SCALAR_ARGUMENTS |= {"mix": (2,), "step": (0,), "smoothstep": (0, 1)}
"""Which arguments of a vector call OpenCL C also takes as scalars."""


def has_adapters(builtin: Builtin) -> bool:
    return (builtin.group in GROUPS or builtin.name == "OpDot") and not builtin.by_linker


def codes(builtin: Builtin, type_name: str) -> tuple[str, ...]:
    if type_name in REALS:
        return (REALS[type_name],)
    signed, unsigned = SIGNED[type_name], UNSIGNED[type_name]
    return {"s_": (signed,), "u_": (unsigned,)}.get(builtin.name[:2], (signed, unsigned))


def signature(builtin: Builtin, code: str, lanes: int, space: int = 0, scalars: tuple[int, ...] = ()) -> Signature:
    elements = {"r": code, "V": code, "i": "i", "u": UNSIGNED_OF_BITS[BITS[code]], "w": WIDER.get(code, "")}

    def operand(letter: str, is_scalar: bool = False) -> Type:
        is_scalar |= "V" in builtin.shape and letter != "V"
        return Type(elements[letter[-1]], 1 if is_scalar else lanes, space if letter[0] == "*" else None)

    letters = ["r", "u"] if builtin.source == "upsample" else builtin.arguments
    result = operand("u" if builtin.source in ("abs", "abs_diff") else builtin.result)
    return Signature(result, tuple(operand(letter, index in scalars) for index, letter in enumerate(letters)))


def overloads(builtin: Builtin, code: str) -> Iterator[Signature]:
    for lanes in builtin.vector_widths if "V" in builtin.shape else WIDTHS:
        for space in SPACES if "*" in builtin.shape else (0,):
            yield signature(builtin, code, lanes, space)
        if lanes > 1 and builtin.source in SCALAR_ARGUMENTS:
            yield signature(builtin, code, lanes, scalars=SCALAR_ARGUMENTS[builtin.source])
