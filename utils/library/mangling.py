"""The Itanium ABI's names of OpenCL's functions."""

import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

WIDTHS = (1, 2, 3, 4, 8, 16)
REALS = {"half": "Dh", "float": "f", "double": "d"}
SIGNED = {"char": "c", "short": "s", "int": "i", "long": "l"}
UNSIGNED = {"char": "h", "short": "t", "int": "j", "long": "m"}
BITS = {"Dh": 16, "f": 32, "d": 64}
BITS |= {code: 8 << size for codes in (SIGNED, UNSIGNED) for size, code in enumerate(codes.values())}


@dataclass(frozen=True)
class Operand:
    code: str
    """The element, as it is mangled."""
    lanes: int = 1
    space: int | None = None
    """The address space, if this is a pointer to such a value."""
    constant: bool = False


def mangle(name: str, arguments: Sequence[Operand], namespace: str = "") -> str:
    """Only the namespace and vectors are substituted: no builtin repeats a pointer, or has a new vector after one."""
    text = f"_ZN{len(namespace)}{namespace}{len(name)}{name}E" if namespace else f"_Z{len(name)}{name}"
    seen = [namespace] if namespace else []
    for argument in arguments:
        text += "" if argument.space is None else f"PU3AS{argument.space}" if argument.space else "P"
        text += "K" * argument.constant
        value = f"Dv{argument.lanes}_{argument.code}" if argument.lanes > 1 else argument.code
        text += ("S_", "S0_", "S1_")[seen.index(value)] if value in seen else value
        seen += [value] if argument.lanes > 1 and value not in seen else []
    return text


def identifiers(symbols: Iterable[str]) -> dict[str, str]:
    """The name inside each symbol: __clc_exp for _Z9__clc_expf. One that is not mangled is its own."""
    listed = list(symbols)
    lines = "".join(f"{symbol}\n" for symbol in listed)
    names = subprocess.check_output(["c++filt", "--no-params"], input=lines, text=True)
    return dict(zip(listed, names.splitlines(), strict=True))
