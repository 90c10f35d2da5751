"""Make each function that has a form for fma choose between its two forms, in a way that Mesa folds to a constant."""

from array import array

from utils.library.spirv import Instruction, Module, decode_string, encode_string
from utils.mesa.symbols import fused_symbols

FUSED = "_fused"
"""Ends the name of a form for fma."""
FMA_HOOK = "__clc_runtime_has_hw_fma32"
BOUND = 3
"""The header word that is above every id."""


def function_names(module: Module) -> dict[int, str]:
    return {row.operands[0]: decode_string(row.operands[1:]) for row in module.named("OpName")}


def new_id(module: Module) -> int:
    module.header[BOUND] += 1
    return module.header[BOUND] - 1


def insert_before(module: Module, prefix: str, *rows: Instruction) -> None:
    at = next(index for index, row in enumerate(module.instructions) if row.name.startswith(prefix))
    module.instructions[at:at] = rows


class Dispatcher:
    """Mesa 25.0 makes `mad` an fma just where the device has one for float, and Mesa 22.3 never does.

    With e the gap above 1, (1 + e) (1 - e) - 1 is -e^2 if it is fused, and 0 otherwise.
    """

    def __init__(self, module: Module) -> None:
        self.module = module
        self.ids = {name: function for function, name in function_names(module).items()}
        self.boolean = module.named("OpTypeBool")[0].operands[0]
        self.single = next(row.operands[0] for row in module.named("OpTypeFloat") if row.operands[1] == 32)
        self.constants = [new_id(module) for _ in range(4)]
        words = array("I", array("f", (1 + 2.0**-23, 1 - 2.0**-23, -1, 0)).tobytes())
        rows = (Instruction("OpConstant", [self.single, *pair]) for pair in zip(self.constants, words, strict=True))
        insert_before(module, "OpFunction", *rows)
        self.code: list[Instruction] = []
        self.removed: set[int] = set()

    def value(self, name: str, result_type: int, *operands: int) -> int:
        self.code.append(Instruction(name, [result_type, result := new_id(self.module), *operands]))
        return result

    def fuses(self) -> int:
        *operands, zero = self.constants
        mad = next(number for number, name in self.module.grammar.extended_names.items() if name == "mad")
        opencl = self.module.named("OpExtInstImport")[0].operands[0]
        rest = self.value("OpExtInst", self.single, opencl, mad, *operands)
        return self.value("OpFOrdLessThan", self.boolean, rest, zero)

    def ask_the_device(self) -> None:
        """The hook's body, for a Mesa that does not replace it."""
        returns = self.module.functions()[self.ids[FMA_HOOK]][-2]
        returns.operands = [self.fuses()]
        at = next(index for index, row in enumerate(self.module.instructions) if row is returns)
        self.module.instructions[at:at], self.code = self.code, []

    def take_export(self, name: str, bodies: dict[int, list[Instruction]]) -> int:
        """Removes an export that only passes its parameters on, and gives the function that it calls."""
        export = self.ids[name]
        self.removed |= {id(row) for row in bodies[export]}
        self.removed |= {id(row) for row in self.module.named("OpName") if row.operands[0] == export}
        self.removed |= {id(row) for row in self.module.named("OpDecorate") if row.operands[0] == export}
        return next(row.operands[2] for row in bodies[export] if row.name == "OpFunctionCall")

    def choose(self, name: str, bodies: dict[int, list[Instruction]]) -> None:
        """The function's id goes to a new function, which calls one form or the other.

        Its own `mad` lets Mesa drop the unused form when it loads the library, before anything is inlined.
        """
        fused = self.take_export(name + FUSED, bodies)
        head, *rest = bodies[self.ids[name]]
        if head.operands[3] != bodies[fused][0].operands[3]:
            raise ValueError(f"the two forms of {name} have different types")
        result_type, unfused = head.operands[0], new_id(self.module)
        self.code.append(Instruction("OpFunction", head.operands.copy()))
        head.operands[1] = unfused
        insert_before(self.module, "OpName", Instruction("OpName", [unfused, *encode_string(f"{name}_unfused")]))

        parameters = [self.value(row.name, row.operands[0]) for row in rest if row.name == "OpFunctionParameter"]
        start, *labels = (new_id(self.module) for _ in range(3))
        self.code.append(Instruction("OpLabel", [start]))
        answer = self.value("OpFunctionCall", self.boolean, self.ids[FMA_HOOK])
        both = self.value("OpLogicalAnd", self.boolean, self.fuses(), answer)
        self.code.append(Instruction("OpBranchConditional", [both, *labels]))
        for label, form in zip(labels, (fused, unfused), strict=True):
            self.code.append(Instruction("OpLabel", [label]))
            result = self.value("OpFunctionCall", result_type, form, *parameters)
            self.code.append(Instruction("OpReturnValue", [result]))
        self.code.append(Instruction("OpFunctionEnd", []))


def add_choices(module: Module) -> None:
    dispatcher = Dispatcher(module)
    dispatcher.ask_the_device()
    bodies = module.functions()
    for name in fused_symbols():
        dispatcher.choose(name, bodies)
    module.instructions = [row for row in module.instructions if id(row) not in dispatcher.removed] + dispatcher.code
