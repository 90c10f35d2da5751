"""Write the functions by which front ends reach a library, and those that reach its correctly rounded forms.

Usage: adapters GRAMMAR TARGET LIBRARY.spv OUTPUT.ll ROUNDED.ll
"""

import sys
from pathlib import Path

from utils.bitcode.instructions import MACHINES, bodies
from utils.bitcode.ir import Signature, Writer
from utils.bitcode.overloads import LIBRARIES, Bitcode, codes, overloads, signature
from utils.bitcode.widened import linked_symbol, linked_widths
from utils.library.check import Library
from utils.library.mangling import REALS, SIGNED, UNSIGNED, mangle
from utils.library.spirv import Grammar, Module
from utils.library.table import Builtin
from utils.library.targets import read_target

TYPE_NAMES = {code: name for kind in (REALS, SIGNED, UNSIGNED) for name, code in kind.items()}
"""SPIR-V's integers have no sign."""

Key = tuple[str, str, int]
"""A function's name and the element and lanes of its first argument, which tell the library's overloads apart."""


def exported_symbols(library: Library) -> dict[Key, str]:
    lanes = {row.operands[0]: row.operands[2] for row in library.module.named("OpTypeVector")}
    symbols = {}
    for function, body in library.functions.items():
        if function in library.exports and (first := body[1].operands[0]) in library.types:
            symbols[library.names[function], library.types[first], lanes.get(first, 1)] = library.exports[function]
    return symbols


class Adapters(Writer):
    def __init__(self, library: Library, bitcode: Bitcode) -> None:
        super().__init__()
        self.bitcode = bitcode
        self.target = library.target
        self.symbols = exported_symbols(library)
        self.native = {(name, form): body for name, form, body in bodies(self, MACHINES.get(self.target.name, ""))}

    def add(self, builtin: Builtin, type_name: str, form: Signature) -> None:
        """OpenCL C's name does the work, and the others lead to it."""
        symbol = mangle(builtin.source, form.arguments)
        stays = not self.bitcode.is_rounded and self.target.keeps_native(builtin.name, type_name)
        native = self.native.get((builtin.name, form)) if stays else None
        if native:
            self.define(symbol, form, native)
        elif builtin.name == "OpDot" and form == form.scalar:
            self.define(symbol, form, [f"%y = fmul {form.result} %a0, %a1"])
        elif form.result.lanes in linked_widths(self.target, self.bitcode, builtin, type_name):
            wide = signature(builtin, REALS[type_name], form.result.lanes)
            self.forward_as(symbol, form, linked_symbol(builtin, wide), wide)
        elif form == form.scalar or "V" in builtin.shape:
            first = form.arguments[0]
            self.forward(
                symbol, form, self.symbols[self.bitcode.function(builtin), TYPE_NAMES[first.code], first.lanes]
            )
        else:
            self.lane_by_lane(symbol, form, mangle(builtin.source, form.scalar.arguments))
        self.forward(mangle(builtin.source, form.arguments, "cl"), form, symbol)
        spirv = f"__spirv_{builtin.name[2:]}" if builtin.name.startswith("Op") else f"__spirv_ocl_{builtin.name}"
        self.forward(mangle(spirv, form.arguments), form, symbol)


def adapters_text(library: Library, bitcode: Bitcode) -> str:
    adapters = Adapters(library, bitcode)
    for builtin, type_name in bitcode.builtins():
        for code in codes(builtin, type_name):
            for form in overloads(builtin, code):
                adapters.add(builtin, type_name, form)
    return str(adapters)


def main() -> None:
    grammar, target, source, *outputs = sys.argv[1:]
    library = Library(Module(Path(source).read_bytes(), Grammar(Path(grammar))), read_target(target))
    for output, bitcode in zip(outputs, LIBRARIES.values(), strict=True):
        Path(output).write_text(adapters_text(library, bitcode))


if __name__ == "__main__":
    main()
