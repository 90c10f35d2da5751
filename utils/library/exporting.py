"""Write a module whose exported functions are one instruction each, for the linker to fill in."""

from array import array
from collections.abc import Sequence

from utils.library.mangling import BITS, REALS, Operand
from utils.library.spirv import Grammar, Instruction, Module, encode_string

MAGIC = 0x07230203
CAPABILITIES = "Addresses Linkage Kernel Vector16 Float16Buffer Float64 Int64 Int16 Int8 GenericPointer"
PRIVATE, GLOBAL, LOCAL, GENERIC = 0, 1, 3, 4
SPACES = {PRIVATE: "Function", GLOBAL: "CrossWorkgroup", LOCAL: "Workgroup", GENERIC: "Generic"}
EVENT = "9ocl_event"


class Exports:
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

    def add_extended(self, name: str, instruction: str, result: Operand, arguments: Sequence[Operand]) -> None:
        result_type = self.type_of(result)
        parameters = self.begin(name, result_type, [self.type_of(operand) for operand in arguments])
        self.end(self.value("OpExtInst", result_type, self.instruction_set, self.extended[instruction], *parameters))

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
