"""Writes SPIR-V assembly, so that a test gets exactly the instruction that it names, whatever a front end would do."""

from dataclasses import dataclass, replace

import numpy as np
from linking import assemble

WIDTHS = (1, 2, 3, 4, 8, 16)
MODES = ("RTE", "RTZ", "RTP", "RTN")
NAMES = {"char": "i8", "short": "i16", "int": "i32", "long": "i64", "half": "f16", "float": "f32", "double": "f64"}
TYPE_CAPABILITIES = {"i8": "Int8", "i16": "Int16", "i64": "Int64", "f16": "Float16Buffer", "f64": "Float64"}


@dataclass(frozen=True)
class Type:
    element: str
    """A value of NAMES, or bool, void or event."""
    lanes: int = 1
    storage: str = ""
    """Set for a pointer to the type."""

    def __mul__(self, lanes):
        return replace(self, lanes=lanes)

    def at(self, storage):
        return replace(self, storage=storage)

    @property
    def bits(self):
        return int(self.element[1:])

    @property
    def is_float(self):
        return self.element[0] == "f"

    @property
    def as_integer(self):
        return replace(self, element=f"i{self.bits}")

    def dtype(self, signed=False):
        return np.dtype(f"{'f' if self.is_float else 'i' if signed else 'u'}{self.bits // 8}")


TYPES = {name: Type(element) for name, element in NAMES.items()}
CHAR, SHORT, INT, LONG, HALF, FLOAT, DOUBLE = TYPES.values()
BOOL, VOID, EVENT = Type("bool"), Type("void"), Type("event")


@dataclass(frozen=True)
class Call:
    """One overload of an instruction. Of its operands, a Type is an argument, an int a constant, a str a literal."""

    name: str
    result: Type | None
    operands: tuple
    decorations: tuple = ()

    @property
    def arguments(self):
        return [operand for operand in self.operands if isinstance(operand, Type)]

    def __str__(self):
        types = (f"{t.element}x{t.lanes}" for t in (self.result or VOID, *self.arguments))
        return " ".join([self.name, *types, *self.decorations])


class Module:
    def __init__(self, bits=64):
        self.bits = bits
        self.size_type = Type(f"i{bits}")
        self.capabilities = {"Addresses", "Kernel", "Linkage"}
        self.extensions = set()
        self.entry_points, self.decorations, self.code = [], [], []
        self.globals = {}

    def declare(self, text):
        return self.globals.setdefault(text, f"%g{len(self.globals)}")

    def type(self, t):
        if t.storage:
            self.capabilities |= {"GenericPointer"} if t.storage == "Generic" else set()
            return self.declare(f"OpTypePointer {t.storage} {self.type(t.at(''))}")
        if t.lanes > 1:
            self.capabilities |= {"Vector16"} if t.lanes > 4 else set()
            return self.declare(f"OpTypeVector {self.type(t * 1)} {t.lanes}")
        if t in (BOOL, VOID, EVENT):
            return self.declare(f"OpType{t.element.title()}")
        self.capabilities |= {TYPE_CAPABILITIES.get(t.element, "Kernel")}
        return self.declare(f"OpTypeFloat {t.bits}" if t.is_float else f"OpTypeInt {t.bits} 0")

    def constant(self, t, value):
        scalar = self.declare(f"OpConstant {self.type(t * 1)} {value}")
        return self.declare(f"OpConstantComposite {self.type(t)}{f' {scalar}' * t.lanes}") if t.lanes > 1 else scalar

    def emit(self, opcode, t, *operands):
        result = f"%v{len(self.code)}"
        head = f"{result} = {opcode} {self.type(t)}" if t else opcode
        self.code.append(" ".join([head, *map(str, operands)]))
        return result

    def begin(self, result, parameters):
        """Start a function, and return its id and those of its parameters."""
        signature = self.declare(f"OpTypeFunction {' '.join(map(self.type, [result, *parameters]))}")
        function = self.emit("OpFunction", result, "None", signature)
        values = [self.emit("OpFunctionParameter", t) for t in parameters]
        self.code.append(f"%v{len(self.code)} = OpLabel")
        return function, values

    def begin_kernel(self, name, parameters):
        """Start a kernel, and return its global id and its parameters."""
        ids = self.size_type * 3
        variable = self.declare(f"OpVariable {self.type(ids.at('Input'))} Input")
        if not self.entry_points:
            self.decorations.append(f"OpDecorate {variable} BuiltIn GlobalInvocationId")
            self.decorations.append(
                f'OpDecorate {variable} LinkageAttributes "__spirv_BuiltInGlobalInvocationId" Import'
            )
        function, values = self.begin(VOID, parameters)
        self.entry_points.append(f'OpEntryPoint Kernel {function} "{name}" {variable}')
        return self.emit("OpCompositeExtract", self.size_type, self.emit("OpLoad", ids, variable), 0), values

    def end(self, value=None):
        self.code += [f"OpReturnValue {value}" if value else "OpReturn", "OpFunctionEnd"]

    def declare_needs(self, call):
        if "Dot" in call.name and call.name != "OpDot":
            self.extensions.add("SPV_KHR_integer_dot_product")
            self.capabilities |= {"DotProduct", "DotProductInputAll", "DotProductInput4x8BitPacked"}
        elif call.name.startswith("OpAtomicF"):
            adds = "Add" in call.name
            self.extensions.add(f"SPV_EXT_shader_atomic_float_{'add' if adds else 'min_max'}")
            self.extensions |= {"SPV_EXT_shader_atomic_float16_add"} if adds and call.result == HALF else set()
            self.capabilities.add(f"AtomicFloat{call.result.bits}{'Add' if adds else 'MinMax'}EXT")
        elif call.name.startswith("OpGroup"):
            self.capabilities.add("Groups")

    def call(self, call, values):
        self.declare_needs(call)
        values = iter(values)
        operands = [
            next(values) if isinstance(x, Type) else self.constant(INT, x) if isinstance(x, int) else x
            for x in call.operands
        ]
        head = [call.name] if call.name.startswith("Op") else ["OpExtInst", "%std", call.name]
        result = self.emit(head[0], call.result, *head[1:], *operands)
        self.decorations += [f"OpDecorate {result} {decoration}" for decoration in call.decorations]
        return result

    def add_function(self, call):
        """A function that does nothing but the call."""
        result = call.result or VOID
        _, values = self.begin(result, call.arguments)
        value = self.call(call, values)
        self.end(value if result != VOID else None)

    def assemble(self):
        lines = [
            *(f"OpCapability {name}" for name in sorted(self.capabilities)),
            *(f'OpExtension "{name}"' for name in sorted(self.extensions)),
            '%std = OpExtInstImport "OpenCL.std"',
            f"OpMemoryModel Physical{self.bits} OpenCL",
            *self.entry_points,
            *self.decorations,
            *(f"{name} = {text}" for text, name in self.globals.items()),
            *self.code,
        ]
        return assemble("\n".join(lines))
