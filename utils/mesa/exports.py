"""Write a module in which each of Mesa's symbols is one instruction, for the linker to fill in.

Usage: exports GRAMMAR POINTER-BITS OUTPUT
"""

import sys
from array import array
from pathlib import Path

from utils.library.mangling import BITS, REALS, Operand
from utils.library.spirv import Grammar, Instruction, Module, encode_string
from utils.mesa.symbols import EVENT, SPACES, Symbol, symbols

MAGIC = 0x07230203
CAPABILITIES = "Addresses Linkage Kernel Vector16 Float16Buffer Float64 Int64 Int16 Int8 GenericPointer"
UNASKED_HOOKS = [
    f"__clc_{name}" for bits in (16, 32) for name in (f"fp{bits}_subnormals_supported", f"denormals_are_zero_fp{bits}")
]
"""Mesa may look for these, though the code for half and float suits either answer."""


class Writer:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.extended = {name: opcode for opcode, name in grammar.extended_names.items()}
        self.bound = 1
        self.instruction_set = self.new_id()
        self.names: list[Instruction] = []
        self.decorations: list[Instruction] = []
        self.globals: list[Instruction] = []
        self.code: list[Instruction] = []
        self.declared: dict[tuple[str, tuple[int, ...]], int] = {}

    def new_id(self) -> int:
        self.bound += 1
        return self.bound - 1

    def declare(self, name: str, *operands: int) -> int:
        """A type, or a constant, whose first operand is its type."""
        if (name, operands) not in self.declared:
            at = 0 if name.startswith("OpType") else 1
            result = self.declared[name, operands] = self.new_id()
            self.globals.append(Instruction(name, [*operands[:at], result, *operands[at:]]))
        return self.declared[name, operands]

    def type_of(self, operand: Operand) -> int:
        if operand.code == EVENT:
            return self.declare("OpTypeEvent")
        real = operand.code in REALS.values()
        bits = BITS[operand.code]
        result = self.declare("OpTypeFloat", bits) if real else self.declare("OpTypeInt", bits, 0)
        if operand.lanes > 1:
            result = self.declare("OpTypeVector", result, operand.lanes)
        if operand.space is not None:
            result = self.declare("OpTypePointer", self.grammar.value("StorageClass", SPACES[operand.space]), result)
        return result

    def value(self, name: str, result_type: int, *operands: int) -> int:
        self.code.append(Instruction(name, [result_type, result := self.new_id(), *operands]))
        return result

    def begin(self, name: str, result_type: int, types: list[int]) -> list[int]:
        """Start an exported function, and give its parameters."""
        function = self.value("OpFunction", result_type, 0, self.declare("OpTypeFunction", result_type, *types))
        linkage = [self.grammar.value("Decoration", "LinkageAttributes"), *encode_string(name)]
        self.names.append(Instruction("OpName", [function, *encode_string(name)]))
        self.decorations.append(
            Instruction("OpDecorate", [function, *linkage, self.grammar.value("LinkageType", "Export")])
        )
        parameters = [self.value("OpFunctionParameter", kind) for kind in types]
        self.code.append(Instruction("OpLabel", [self.new_id()]))
        return parameters

    def end(self, result: int) -> None:
        self.code += [Instruction("OpReturnValue", [result]), Instruction("OpFunctionEnd", [])]

    def add_symbol(self, symbol: Symbol) -> None:
        result_type = self.type_of(symbol.result)
        parameters = self.begin(symbol.name, result_type, [self.type_of(operand) for operand in symbol.arguments])
        if symbol.instruction in self.extended:
            opcode = self.extended[symbol.instruction]
            self.end(self.value("OpExtInst", result_type, self.instruction_set, opcode, *parameters))
        else:
            scope = self.declare("OpConstant", self.type_of(Operand("j")), self.grammar.value("Scope", "Workgroup"))
            self.end(self.value(symbol.instruction, result_type, scope, *parameters))

    def add_hook(self, name: str) -> None:
        self.begin(name, self.declare("OpTypeBool"), [])
        self.end(self.declare("OpConstantFalse", self.declare("OpTypeBool")))

    def module(self, pointer_bits: int) -> Module:
        value = self.grammar.value
        model = [value("AddressingModel", f"Physical{pointer_bits}"), value("MemoryModel", "OpenCL")]
        module = Module(array("I", [MAGIC, 0x10000, 0, self.bound, 0]).tobytes(), self.grammar)
        module.instructions = [
            *(Instruction("OpCapability", [value("Capability", name)]) for name in CAPABILITIES.split()),
            Instruction("OpExtInstImport", [self.instruction_set, *encode_string("OpenCL.std")]),
            Instruction("OpMemoryModel", model),
            *self.names,
            *self.decorations,
            *self.globals,
            *self.code,
        ]
        return module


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
