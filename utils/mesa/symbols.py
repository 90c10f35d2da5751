"""The functions that Mesa looks for in libclc, and their names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from utils.library.exporting import EVENT, GLOBAL, LOCAL, SPACES
from utils.library.mangling import REALS, SIGNED, UNSIGNED, WIDTHS, Operand, mangle
from utils.library.table import Builtin, read_table

LOWERED_BY_MESA = frozenset(
    name
    for names in (
        "ceil copysign fabs fdim floor fmax fmin mad maxmag minmag nan nextafter rint round rsqrt sqrt trunc",
        "fclamp fmax_common fmin_common mix sign cross normalize",
    )
    for name in names.split()
)
"""The math, common and geometric builtins for which Mesa never calls the library."""

ASYNC_COPY = "async_work_group_strided_copy"


@dataclass(frozen=True)
class Symbol:
    source: str
    instruction: str
    result: Operand
    arguments: tuple[Operand, ...]

    @property
    def name(self) -> str:
        return mangle(self.source, self.arguments)


def floating_forms(builtin: Builtin, real: str) -> Iterator[Symbol]:
    geometric = "V" in builtin.shape
    for lanes in builtin.vector_widths if geometric else WIDTHS:
        kinds = {"V": Operand(real, lanes), "r": Operand(real, 1 if geometric else lanes), "i": Operand("i", lanes)}
        for space in SPACES if "*" in builtin.shape else [None]:
            arguments = (replace(kinds[kind[-1]], space=space if "*" in kind else None) for kind in builtin.arguments)
            yield Symbol(builtin.source, builtin.name, kinds[builtin.result], tuple(arguments))


def floating_symbols() -> Iterator[Symbol]:
    for builtin in read_table():
        called = builtin.group in ("math", "common", "geometric") or builtin.name in ("half_sqrt", "half_rsqrt")
        for type_name in builtin.types if called and builtin.name not in LOWERED_BY_MESA else ():
            if (builtin.name, type_name) != ("fma", "double"):
                yield from floating_forms(builtin, REALS[type_name])


def fused_symbols() -> dict[str, Symbol]:
    """The functions that have a second form for a device with fma, by the name that the linker gives the first."""
    exact = ("fmod", "remainder", "remquo")
    rows = [
        row for row in read_table() if (row.has_rounded_form or row.name in exact) and row.name not in LOWERED_BY_MESA
    ]
    found = {}
    for row, type_name in product(rows, ("float", "double")):
        for symbol in floating_forms(row, REALS[type_name]):
            if symbol.result.lanes == 1 and not symbol.arguments[-1].space:
                found[f"__clc_{row.name}_{type_name}"] = symbol
    return found


def integer_symbols() -> Iterator[Symbol]:
    for source, instruction, scalars, count in (
        ("rotate", "rotate", UNSIGNED, 2),
        ("mad_sat", "u_mad_sat", UNSIGNED, 3),
        ("mad_sat", "s_mad_sat", SIGNED, 3),
    ):
        for operand in (Operand(scalar, lanes) for scalar in scalars.values() for lanes in WIDTHS):
            yield Symbol(source, instruction, operand, (operand,) * count)


def copy_symbols(pointer_bits: int) -> Iterator[Symbol]:
    """Mesa copies vectors of three as vectors of four."""
    size = Operand("m" if pointer_bits == 64 else "j")
    for scalar in (*UNSIGNED.values(), *REALS.values()):
        for lanes in (lanes for lanes in WIDTHS if lanes != 3):
            for to, of in ((GLOBAL, LOCAL), (LOCAL, GLOBAL)):
                pointers = Operand(scalar, lanes, to), Operand(scalar, lanes, of, constant=True)
                yield Symbol(ASYNC_COPY, "OpGroupAsyncCopy", Operand(EVENT), (*pointers, size, size, Operand(EVENT)))


def symbols(pointer_bits: int) -> list[Symbol]:
    return [*floating_symbols(), *integer_symbols(), *copy_symbols(pointer_bits)]
