"""Write a module of the forms that the linker is to make for a target's bitcode: formulas, and widened vectors.

Usage: widened GRAMMAR TARGET library|correctly-rounded OUTPUT.spv
"""

import sys
from pathlib import Path

from utils.bitcode.ir import Signature
from utils.bitcode.overloads import LIBRARIES, Bitcode, signature
from utils.library.exporting import Exports
from utils.library.mangling import REALS, WIDTHS, mangle
from utils.library.spirv import Grammar
from utils.library.table import Builtin
from utils.library.targets import Target, read_target


def linked_widths(target: Target, bitcode: Bitcode, builtin: Builtin, type_name: str) -> tuple[int, ...]:
    """An integer builtin is a few instructions for each lane, which LLVM joins by itself."""
    if builtin.is_formula and not bitcode.is_rounded:
        return builtin.source_widths
    is_elementwise = type_name in REALS and "V" not in builtin.shape
    return WIDTHS[1:] if is_elementwise and target.widens and not target.keeps_native(builtin.name, type_name) else ()


def linked_symbol(builtin: Builtin, form: Signature) -> str:
    return mangle(f"__clc_wide_{builtin.name}", form.arguments)


def main() -> None:
    grammar, target_name, library, output = sys.argv[1:]
    target, exports = read_target(target_name), Exports(Grammar(Path(grammar)))
    for builtin, type_name in LIBRARIES[library].builtins():
        for lanes in linked_widths(target, LIBRARIES[library], builtin, type_name):
            form = signature(builtin, REALS[type_name], lanes)
            exports.add_extended(linked_symbol(builtin, form), builtin.name, form.result, form.arguments)
    Path(output).write_bytes(exports.module(64).to_bytes())


if __name__ == "__main__":
    main()
