"""What the arithmetic instructions of SASS compute. Each function takes the warp, the suffixes and the operands."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Protocol

import numpy as np

from utils.cost.simulator.wave import (
    TYPES,
    Lanes,
    Operations,
    compare,
    estimate,
    flushed,
    fma,
    halves,
    joined,
    leading_zeros,
)
from utils.cost.simulator.wave import to_integer as truncated


class Registers(Protocol):
    def read(self, text: str, kind: str = "u32") -> Lanes: ...
    def write(self, register: str, value: Lanes) -> None: ...
    def truth(self, text: str) -> Lanes: ...


Words = list[str]
EXTREMES: Operations = {"MIN": np.fmin, "MAX": np.fmax, "MINNAN": np.minimum, "MAXNAN": np.maximum}
JOINS = {"AND": operator.and_, "OR": operator.or_, "XOR": operator.xor}
ROUNDINGS: Operations = {"FLOOR": np.floor, "CEIL": np.ceil, "TRUNC": np.trunc}


def is_predicate(text: str) -> bool:
    return text.lstrip("!U").startswith("P")


def kinds_in(suffixes: Words, letters: str) -> list[str]:
    kinds = (suffix.lower().replace("s", "i") for suffix in suffixes if suffix[0] in letters)
    return [kind for kind in kinds if kind in TYPES]


def arithmetic(function: Callable[..., Lanes], kind: str, w: Registers, suffixes: Words, operands: Words) -> None:
    flush = flushed if "FTZ" in suffixes else lambda x: x
    y = flush(function(*(flush(w.read(text, kind)) for text in operands[1:])))
    w.write(operands[0], np.clip(np.nan_to_num(y), 0, 1) if "SAT" in suffixes else y)


def relation(kind: str, w: Registers, suffixes: Words, operands: Words) -> Lanes:
    """Of two operands, joined with a predicate. With EX they are upper words, and a last predicate is the lower's."""
    name = suffixes[0].lower()
    kind = "u32" if "U32" in suffixes else kind
    a, b = (w.read(text, kind) for text in operands[:2])
    opposites = {"ltu": "ge", "leu": "gt", "gtu": "le", "geu": "lt", "equ": "ne", "neu": "eq", "nan": "o"}
    truths = ~compare(opposites[name], a, b) if name in opposites else compare("o" if name == "num" else name, a, b)
    if name in ("min", "max"):
        truths = (b != b) | compare("lt" if name == "min" else "gt", a, b)
    if "EX" in suffixes:
        truths = np.where(a == b, w.truth(operands[3]), truths)
    return next(JOINS[suffix] for suffix in suffixes if suffix in JOINS)(truths, w.truth(operands[2]))


def set_predicate(kind: str, w: Registers, suffixes: Words, operands: Words) -> None:
    truths = relation(kind, w, suffixes, operands[2:])
    if suffixes[0] in ("MIN", "MAX"):
        a, b = (w.read(text, kind) for text in operands[2:4])
        w.write(operands[1], (a != a) & (b != b))
    w.write(operands[0], truths)


def term(w: Registers, text: str) -> Lanes:
    """A negated register is its complement plus 1, which counts for the carry."""
    is_negated = text.startswith(("-R", "-U", "-c"))
    return (~w.read(text[1:])).astype("i8") + 1 if is_negated else w.read(text).astype("i8")


def add_with_carries(w: Registers, operands: Words, terms: list[Lanes]) -> None:
    """Predicates after the first operand take the carries, and those at the end give them."""
    outputs = next(index for index, text in enumerate(operands[1:]) if not is_predicate(text))
    total = sum(terms) + sum(w.truth(text) for text in operands[1 + outputs :] if is_predicate(text))
    w.write(operands[0], total.astype("u4"))
    for count, text in enumerate(operands[1 : 1 + outputs], 1):
        w.write(text, total >> 32 >= count)


def sources(operands: Words) -> Words:
    return [text for text in operands[1:] if not is_predicate(text)]


def add(w: Registers, _: Words, operands: Words) -> None:
    add_with_carries(w, operands, [term(w, text) for text in sources(operands)])


def multiply_add(w: Registers, suffixes: Words, operands: Words) -> None:
    a, b, c = sources(operands)
    product = np.prod([w.read(text, "u32" if "U32" in suffixes else "i32").astype("i8") for text in (a, b)], axis=0)
    if "WIDE" not in suffixes and "HI" not in suffixes:
        return add_with_carries(w, operands, [product & 0xFFFFFFFF, term(w, c)])
    addend = w.read(c, "u64")
    total = product.view("u8") + addend + (w.truth(operands[-1]) if "X" in suffixes else False)
    if is_predicate(operands[1]):
        w.write(operands[1], total < addend)
    return w.write(operands[0], total if "WIDE" in suffixes else halves(total)[1])


def shift_add(w: Registers, suffixes: Words, operands: Words) -> None:
    a, b, *high, count = sources(operands)
    upper = w.read(high[0]) if high else w.read(a, "i32") >> 31
    shifted = halves(joined(w.read(a), upper.astype("u4")) << np.uint64(int(count, 0)))["HI" in suffixes]
    add_with_carries(w, operands, [shifted.astype("i8"), term(w, b)])


def funnel_shift(w: Registers, suffixes: Words, operands: Words) -> None:
    low, count, high = (w.read(text) for text in operands[1:])
    kind = kinds_in(suffixes, "SU")[0]
    width = int(kind[1:])
    count = count % width if "W" in suffixes else np.minimum(count, width)
    both = joined(low, high).view(f"{kind[0]}8")
    moved = both << count.astype(both.dtype) if "L" in suffixes else both >> count.astype(both.dtype)
    w.write(operands[0], halves(moved)["HI" in suffixes])


def look_up(table: str, a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    terms = (
        (a if i & 4 else ~a) & (b if i & 2 else ~b) & (c if i & 1 else ~c) for i in range(8) if int(table, 0) >> i & 1
    )
    return reduce(operator.or_, terms, a & ~a)


def logic(w: Registers, _: Words, operands: Words) -> None:
    *outputs, a, b, c, table, other = operands
    y = look_up(table, w.read(a), w.read(b), w.read(c))
    if len(outputs) == 2:
        w.write(outputs[0], (y != 0) | w.truth(other))
    w.write(outputs[-1], y)


def extreme(kind: str, w: Registers, suffixes: Words, operands: Words, adds: bool = False) -> None:
    values = [w.read(text, "u32" if "U32" in suffixes else kind) for text in operands[1:-1]]
    values = [values[0] + values[1], values[2]] if adds else values
    least, most = (EXTREMES[name + "NAN" * ("NAN" in suffixes)] for name in ("MIN", "MAX"))
    y = np.where(w.truth(operands[-1]), reduce(least, values), reduce(most, values))
    w.write(operands[0], np.maximum(y, 0) if "RELU" in suffixes else y)


def select(kind: str, w: Registers, _: Words, operands: Words) -> None:
    true, false = (w.read(text, kind).view("u4") for text in operands[1:3])
    w.write(operands[0], np.where(w.truth(operands[3]), true, false))


def transcendental(w: Registers, suffixes: Words, operands: Words) -> None:
    name = {"EX2": "exp", "LG2": "log"}.get(suffixes[0], suffixes[0].removesuffix("64H").lower())
    x = w.read(operands[1], "f32")
    if suffixes[0].endswith("64H"):
        upper = w.read(operands[1], "f64") if operands[1][0].isdigit() else joined(np.zeros(len(x)), x.view("u4"))
        w.write(operands[0], halves(estimate(name, flushed(upper.view("f8"))))[1])
    else:
        w.write(operands[0], estimate(name, x))


def rounded(w: Registers, suffixes: Words, text: str) -> Lanes:
    rounding: Callable[[Lanes], Lanes] = next(
        (ROUNDINGS[suffix] for suffix in suffixes if suffix in ROUNDINGS), np.rint
    )
    return rounding(w.read(text, [*kinds_in(suffixes, "F"), "f32"][0]))


def to_integer(w: Registers, suffixes: Words, operands: Words) -> None:
    w.write(operands[0], truncated(rounded(w, suffixes, operands[1]), [*kinds_in(suffixes, "SU"), "i32"][0]))


def from_integer(w: Registers, suffixes: Words, operands: Words) -> None:
    x = w.read(operands[1], [*kinds_in(suffixes, "SU"), "i32"][0])
    w.write(operands[0], x.astype(TYPES[[*kinds_in(suffixes, "F"), "f32"][0]]))


def between_floats(w: Registers, suffixes: Words, operands: Words) -> None:
    to, of = kinds_in(suffixes, "F")
    w.write(operands[0], w.read(operands[1], of).astype(TYPES[to]))


def permute(w: Registers, _: Words, operands: Words) -> None:
    low, selectors, high = (w.read(text) for text in operands[1:])
    picked = (joined(low, high) >> 8 * (selectors >> 4 * index & 7) & 0xFF for index in range(4))
    w.write(operands[0], sum(byte.astype("u4") << 8 * index for index, byte in enumerate(picked)))


def pair_of_halves(w: Registers, _: Words, operands: Words) -> None:
    """HFMA2 with zero factors, by which ptxas loads a constant."""
    high, low = (int(text, 0) & 0xFFFF if "x" in text else int(np.float16(text).view("u2")) for text in operands[3:])
    w.write(operands[0], w.read(hex(high << 16 | low)))


def to_predicates(w: Registers, _: Words, operands: Words) -> None:
    register, _byte, byte = operands[1].partition(".B")
    for bit in (bit for bit in range(7) if int(operands[2], 0) >> bit & 1):
        w.write(f"P{bit}", w.read(register) >> 8 * int(byte or 0) + bit & 1)


def extend(w: Registers, suffixes: Words, operands: Words) -> None:
    spare = 32 - int(operands[2], 0)
    w.write(operands[0], w.read(operands[1], "u32" if "U32" in suffixes else "i32") << spare >> spare)


Operation = Callable[[Registers, Words, Words], None]
OPERATIONS: dict[str, Operation] = {
    **{
        f"{prefix}{name}": partial(arithmetic, function, kind)
        for prefix, kind in (("F", "f32"), ("D", "f64"))
        for name, function in (("ADD", operator.add), ("MUL", operator.mul), ("FMA", fma))
    },
    **dict.fromkeys(("MOV", "S2R", "S2UR", "R2UR"), lambda w, _, o: w.write(o[0], w.read(o[1]))),
    "CS2R": lambda w, _, o: w.write(o[0], w.read("RZ", "u64")),
    "FSETP": partial(set_predicate, "f32"),
    "DSETP": partial(set_predicate, "f64"),
    "ISETP": partial(set_predicate, "i32"),
    "FSET": lambda w, s, o: w.write(o[0], relation("f32", w, s[1:], o[1:]).astype("f4")),
    # Ordinary quotients need no slow path.
    "FCHK": lambda w, _, o: w.write(o[0], w.truth("!PT")),
    "PLOP3": lambda w, _, o: w.write(o[0], look_up(o[5], *(w.truth(text) for text in o[2:5]))),
    "IADD3": add,
    "VIADD": add,
    "IMAD": multiply_add,
    "LEA": shift_add,
    "SHF": funnel_shift,
    "LOP3": logic,
    "FMNMX": partial(extreme, "f32"),
    "VIMNMX": partial(extreme, "i32"),
    "VIMNMX3": partial(extreme, "i32"),
    "VIADDMNMX": partial(extreme, "i32", adds=True),
    "SEL": partial(select, "u32"),
    "FSEL": partial(select, "f32"),
    "IABS": lambda w, _, o: w.write(o[0], abs(w.read(o[1], "i32"))),
    "FLO": lambda w, _, o: w.write(o[0], (31 - leading_zeros(w.read(o[1]))).astype("i4")),
    "MUFU": transcendental,
    "FRND": lambda w, s, o: w.write(o[0], rounded(w, s, o[1])),
    "F2I": to_integer,
    "I2F": from_integer,
    "I2FP": from_integer,
    "F2F": between_floats,
    "PRMT": permute,
    "HFMA2": pair_of_halves,
    "R2P": to_predicates,
    "SGXT": extend,
}
