"""Writing small new functions as LLVM IR. Pointers are typed, which every supported LLVM reads.

Clang cannot make them from C: it would add a triple and that target's way of passing vectors and halves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from utils.library.mangling import BITS, REALS, Operand

IR_TYPES = {code: f"i{bits}" for code, bits in BITS.items()} | {code: name for name, code in REALS.items()}
EXTENSIONS = {"c": "signext ", "s": "signext ", "h": "zeroext ", "t": "zeroext "}


class Type(Operand):
    @property
    def value(self) -> str:
        return f"<{self.lanes} x {IR_TYPES[self.code]}>" if self.lanes > 1 else IR_TYPES[self.code]

    @property
    def element(self) -> "Type":
        return Type(self.code, 1, None if self.space is None else 0)

    def __str__(self) -> str:
        return self.value if self.space is None else f"{self.value} addrspace({self.space})*"


Value = tuple[Type | str, str]
"""A type, and a name or a constant."""


@dataclass(frozen=True)
class Signature:
    result: Type
    arguments: tuple[Type, ...]

    @property
    def parameters(self) -> list[Value]:
        return [(kind, f"%a{index}") for index, kind in enumerate(self.arguments)]

    @property
    def scalar(self) -> "Signature":
        return Signature(self.result.element, tuple(kind.element for kind in self.arguments))


def listed(values: Sequence[Value]) -> str:
    return ", ".join(f"{kind} {name}" for kind, name in values)


class Writer:
    """A module, which declares whatever it calls and does not define."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self.declarations: dict[str, str] = {}

    def __str__(self) -> str:
        return "".join((self.declarations | self.definitions).values())

    def call(self, result: Type, callee: str, arguments: Sequence[Value]) -> str:
        self.declarations[callee] = f"declare {result} @{callee}({', '.join(str(kind) for kind, _ in arguments)})\n"
        return f"call {result} @{callee}({listed(arguments)})"

    def define(self, name: str, form: Signature, body: Sequence[str]) -> None:
        """The body leaves its result in %y."""
        extension = EXTENSIONS.get(form.result.code, "") if form.result.lanes == 1 else ""
        head = f"define {extension}{form.result} @{name}({listed(form.parameters)}) alwaysinline nounwind {{"
        self.definitions[name] = "\n".join([head, *body, f"ret {form.result} %y", "}\n"])

    def procedure(self, name: str, parameters: Sequence[Value], body: Sequence[str]) -> None:
        head = f"define void @{name}({listed(parameters)}) nounwind {{"
        self.definitions[name] = "\n".join([head, *body, "ret void", "}\n"])

    def forward(self, name: str, form: Signature, callee: str) -> None:
        self.define(name, form, [f"%y = {self.call(form.result, callee, form.parameters)}"])

    def forward_as(self, name: str, form: Signature, callee: str, wanted: Signature) -> None:
        """Call a function whose pointer is a flat one, or which takes vectors for these scalars."""
        body: list[str] = []
        passed: list[Value] = []
        for (kind, value), other in zip(form.parameters, wanted.arguments, strict=True):
            if kind == other:
                passed.append((other, value))
                continue
            if other.space is not None:
                body.append(f"{value}.as = addrspacecast {kind} {value} to {other}")
            else:
                body.append(f"{value}.0 = insertelement {other} undef, {kind} {value}, i32 0")
                mask = f"<{other.lanes} x i32> zeroinitializer"
                body.append(f"{value}.as = shufflevector {other} {value}.0, {other} undef, {mask}")
            passed.append((other, f"{value}.as"))
        self.define(name, form, [*body, f"%y = {self.call(form.result, callee, passed)}"])

    def lane_by_lane(self, name: str, form: Signature, callee: str) -> None:
        """Call a scalar function for each lane. A scalar goes to every lane, and a pointer becomes a flat one."""
        body = []
        for index, kind in enumerate(form.arguments):
            if kind.space is not None:
                flat = replace(kind, space=0)
                body.append(f"%flat = {'addrspacecast' if kind.space else 'bitcast'} {kind} %a{index} to {flat}")
                body.append(f"%first = bitcast {flat} %flat to {kind.element}")
        whole, last = "undef", form.result.lanes - 1
        for lane in range(form.result.lanes):
            passed: list[Value] = []
            for index, kind in enumerate(form.arguments):
                value = f"%a{index}.{lane}"
                if kind.space is not None:
                    body.append(f"{value} = getelementptr {kind.element.value}, {kind.element} %first, i32 {lane}")
                elif kind.lanes > 1:
                    body.append(f"{value} = extractelement {kind} %a{index}, i32 {lane}")
                else:
                    value = f"%a{index}"
                passed.append((kind.element, value))
            one, joined = f"%r{lane}" if last else "%y", f"%v{lane}" if lane < last else "%y"
            body.append(f"{one} = {self.call(form.result.element, callee, passed)}")
            if last:
                body.append(f"{joined} = insertelement {form.result} {whole}, {form.result.element} {one}, i32 {lane}")
            whole = joined
        self.define(name, form, body)
