"""Writing small functions as LLVM IR. Pointers are typed, which every supported LLVM reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

WIDTHS = (1, 2, 3, 4, 8, 16)
IR_TYPES = {"Dh": "half", "f": "float", "d": "double"}
IR_TYPES |= {code: f"i{8 << size}" for codes in ("csil", "htjm") for size, code in enumerate(codes)}
EXTENSIONS = {"c": "signext ", "s": "signext ", "h": "zeroext ", "t": "zeroext "}


@dataclass(frozen=True)
class Type:
    code: str
    """The element, as the Itanium ABI mangles it."""
    lanes: int = 1
    space: int | None = None
    """The address space, if this is a pointer to such a value."""

    @property
    def value(self) -> str:
        return f"<{self.lanes} x {IR_TYPES[self.code]}>" if self.lanes > 1 else IR_TYPES[self.code]

    @property
    def element(self) -> "Type":
        return Type(self.code, 1, None if self.space is None else 0)

    def __str__(self) -> str:
        return self.value if self.space is None else f"{self.value} addrspace({self.space})*"


def mangle(name: str, arguments: Sequence[Type], namespace: str = "") -> str:
    """A pointer can only be the last argument, so only the namespace and the vectors are ever substituted."""
    text = f"_ZN{len(namespace)}{namespace}{len(name)}{name}E" if namespace else f"_Z{len(name)}{name}"
    seen = [namespace] if namespace else []
    for argument in arguments:
        text += "" if argument.space is None else f"PU3AS{argument.space}" if argument.space else "P"
        value = f"Dv{argument.lanes}_{argument.code}" if argument.lanes > 1 else argument.code
        text += ("S_", "S0_", "S1_")[seen.index(value)] if value in seen else value
        seen += [value] if argument.lanes > 1 and value not in seen else []
    return text


@dataclass(frozen=True)
class Signature:
    result: Type
    arguments: tuple[Type, ...]

    @property
    def parameters(self) -> str:
        return ", ".join(f"{kind} %a{index}" for index, kind in enumerate(self.arguments))

    @property
    def scalar(self) -> "Signature":
        return Signature(self.result.element, tuple(kind.element for kind in self.arguments))

    def define(self, name: str, body: Sequence[str]) -> str:
        """The body leaves its result in %y."""
        extension = EXTENSIONS.get(self.result.code, "") if self.result.lanes == 1 else ""
        head = f"define {extension}{self.result} @{name}({self.parameters}) alwaysinline nounwind {{"
        return "\n".join([head, *body, f"ret {self.result} %y", "}\n"])

    def forward(self, name: str, callee: str) -> str:
        return self.define(name, [f"%y = call {self.result} @{callee}({self.parameters})"])

    def lane_by_lane(self, name: str, callee: str) -> str:
        """Call a scalar function for each lane. A scalar goes to every lane, and a pointer becomes a flat one."""
        body = []
        for index, kind in enumerate(self.arguments):
            if kind.space is not None:
                flat = replace(kind, space=0)
                body.append(f"%flat = {'addrspacecast' if kind.space else 'bitcast'} {kind} %a{index} to {flat}")
                body.append(f"%first = bitcast {flat} %flat to {kind.element}")
        whole, last = "undef", self.result.lanes - 1
        for lane in range(self.result.lanes):
            passed = []
            for index, kind in enumerate(self.arguments):
                value = f"%a{index}.{lane}"
                if kind.space is not None:
                    body.append(f"{value} = getelementptr {kind.element.value}, {kind.element} %first, i32 {lane}")
                elif kind.lanes > 1:
                    body.append(f"{value} = extractelement {kind} %a{index}, i32 {lane}")
                else:
                    value = f"%a{index}"
                passed.append(f"{kind.element} {value}")
            one, joined = f"%r{lane}" if last else "%y", f"%v{lane}" if lane < last else "%y"
            body.append(f"{one} = call {self.result.element} @{callee}({', '.join(passed)})")
            if last:
                body.append(f"{joined} = insertelement {self.result} {whole}, {self.result.element} {one}, i32 {lane}")
            whole = joined
        return self.define(name, body)
