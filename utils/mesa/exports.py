"""Write a module in which each of Mesa's symbols is one instruction, for the linker to fill in.

Usage: exports GRAMMAR POINTER-BITS OUTPUT
"""

import sys
from pathlib import Path

from utils.library.exporting import Exports
from utils.library.mangling import Operand
from utils.library.spirv import Grammar
from utils.mesa.symbols import Symbol, symbols

UNASKED_HOOKS = [
    f"__clc_{name}" for bits in (16, 32) for name in (f"fp{bits}_subnormals_supported", f"denormals_are_zero_fp{bits}")
]
"""Mesa may look for these, though the code for half and float suits either answer."""


class Writer(Exports):
    def add_symbol(self, symbol: Symbol) -> None:
        if symbol.instruction in self.extended:
            self.add_extended(symbol.name, symbol.instruction, symbol.result, symbol.arguments)
            return
        result_type = self.type_of(symbol.result)
        parameters = self.begin(symbol.name, result_type, [self.type_of(operand) for operand in symbol.arguments])
        scope = self.declare("OpConstant", self.type_of(Operand("j")), self.grammar.value("Scope", "Workgroup"))
        self.end(self.value(symbol.instruction, result_type, scope, *parameters))

    def add_hook(self, name: str) -> None:
        self.begin(name, self.declare("OpTypeBool"), [])
        self.end(self.declare("OpConstantFalse", self.declare("OpTypeBool")))


def main() -> None:
    grammar, pointer_bits, output = sys.argv[1:]
    writer = Writer(Grammar(Path(grammar)))
    for symbol in symbols(int(pointer_bits)):
        writer.add_symbol(symbol)
    for hook in UNASKED_HOOKS:
        writer.add_hook(hook)
    Path(output).write_bytes(writer.module(int(pointer_bits)).to_bytes())


if __name__ == "__main__":
    main()
