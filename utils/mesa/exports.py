"""Write a module in which each of Mesa's symbols is one instruction, for the linker to fill in.

The second module has the forms for a device with fma.

Usage: exports GRAMMAR POINTER-BITS OUTPUT FUSED
"""

import sys
from dataclasses import replace
from pathlib import Path

from utils.library.exporting import PRIVATE, Exports
from utils.library.mangling import Operand
from utils.library.spirv import Grammar, Instruction, decode_string
from utils.mesa.dispatch import FMA_HOOK, FUSED
from utils.mesa.symbols import Symbol, fused_symbols, symbols

UNASKED_HOOKS = [
    f"__clc_{name}" for bits in (16, 32) for name in (f"fp{bits}_subnormals_supported", f"denormals_are_zero_fp{bits}")
]
"""Mesa may look for these, though the code for half and float suits either answer."""


class Writer(Exports):
    def add_symbol(self, symbol: Symbol) -> None:
        if symbol.arguments[-1].space and symbol.result.lanes > 1:
            self.add_through_private(symbol)
            return
        if symbol.instruction in self.extended:
            self.add_extended(symbol.name, symbol.instruction, symbol.result, symbol.arguments)
            return
        result_type = self.type_of(symbol.result)
        parameters = self.begin(symbol.name, result_type, [self.type_of(operand) for operand in symbol.arguments])
        scope = self.declare("OpConstant", self.type_of(Operand("j")), self.grammar.value("Scope", "Workgroup"))
        self.end(self.value(symbol.instruction, result_type, scope, *parameters))

    def add_through_private(self, symbol: Symbol) -> None:
        """A vector form with a pointer to another space calls the private form, to keep the file small."""
        *inputs, pointer = symbol.arguments
        private = replace(symbol, arguments=(*inputs, replace(pointer, space=PRIVATE)))
        names = (row.operands for row in self.names)
        callee = next(function for function, *name in names if decode_string(name) == private.name)
        result_type, storage = self.type_of(symbol.result), self.grammar.value("StorageClass", "Function")
        *values, output = self.begin(symbol.name, result_type, [self.type_of(operand) for operand in symbol.arguments])
        held = self.value("OpVariable", self.type_of(private.arguments[-1]), storage)
        result = self.value("OpFunctionCall", result_type, callee, *values, held)
        second = self.value("OpLoad", self.type_of(replace(pointer, space=None)), held)
        self.code.append(Instruction("OpStore", [output, second]))
        self.end(result)

    def add_hook(self, name: str) -> None:
        self.begin(name, self.declare("OpTypeBool"), [])
        self.end(self.declare("OpConstantFalse", self.declare("OpTypeBool")))


def main() -> None:
    grammar, pointer_bits, output, fused = sys.argv[1:]
    writer = Writer(Grammar(Path(grammar)))
    for symbol in symbols(int(pointer_bits)):
        writer.add_symbol(symbol)
    for hook in (*UNASKED_HOOKS, FMA_HOOK):
        writer.add_hook(hook)
    Path(output).write_bytes(writer.module(int(pointer_bits)).to_bytes())

    writer = Writer(writer.grammar)
    for name, symbol in fused_symbols().items():
        writer.add_extended(name + FUSED, symbol.instruction, symbol.result, symbol.arguments)
    Path(fused).write_bytes(writer.module(int(pointer_bits)).to_bytes())


if __name__ == "__main__":
    main()
