"""Make a translated library fit any LLVM back end, and add its adapters. Usage: library TARGET IN.ll OUT.ll"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from utils.bitcode.instructions import MACHINES, bodies, declarations
from utils.bitcode.ir import Signature, mangle
from utils.bitcode.overloads import codes, has_adapters, overloads
from utils.library.spirv import base_name
from utils.library.table import Builtin, read_table
from utils.library.targets import Target, read_target

DEFINITION = re.compile(r"^define .*?@(\w+)\((.*?)\) #", re.MULTILINE)
VALUE_TYPE = re.compile(r"<\d+ x \w+>|\w+")

Key = tuple[str, str]
"""A function's name and the type of its first argument, which tell the library's overloads apart."""


def neutral(text: str) -> str:
    """Without SPIR's triple, layout and calling convention. The library's own names become private."""
    text = re.sub(r"^(target |!spirv\.|!opencl\.|declare .*__spirv_ocl_).*\n", "", text, flags=re.MULTILINE)
    text = re.sub(r"^define (?!internal)", "define internal ", text.replace("spir_func ", ""), flags=re.MULTILINE)
    # With no linker to replace it, the test across lanes is just its operand.
    return re.sub(r"(@_Z14__clc_any_laneb\(.*?\)) #\d+", r"\1 alwaysinline nounwind", text)


def definitions(text: str) -> dict[Key, str]:
    found = ((symbol, VALUE_TYPE.match(parameters)) for symbol, parameters in DEFINITION.findall(text))
    return {(base_name(symbol), first[0]): symbol for symbol, first in found if first}


class Adapters:
    def __init__(self, target: Target, library: str) -> None:
        self.target = target
        self.defined = definitions(library)
        self.native = {(name, scalar): body for name, scalar, body in bodies(MACHINES.get(target.name, ""))}

    def of_overload(self, builtin: Builtin, type_name: str, form: Signature) -> Iterator[str]:
        """OpenCL C's name does the work, and the others lead to it."""
        symbol = mangle(builtin.source, form.arguments)
        native = self.native.get((builtin.name, form)) if self.target.keeps_native(builtin.name, type_name) else None
        if native:
            yield form.define(symbol, native)
        elif builtin.name == "OpDot" and form == form.scalar:
            yield form.define(symbol, [f"%y = fmul {form.result} %a0, %a1"])
        elif form == form.scalar or "V" in builtin.shape:
            yield form.forward(symbol, self.defined[f"__clc_{builtin.name}", str(form.arguments[0])])
        else:
            yield form.lane_by_lane(symbol, mangle(builtin.source, form.scalar.arguments))
        yield form.forward(mangle(builtin.source, form.arguments, "cl"), symbol)
        spirv = f"__spirv_{builtin.name[2:]}" if builtin.name.startswith("Op") else f"__spirv_ocl_{builtin.name}"
        yield form.forward(mangle(spirv, form.arguments), symbol)

    def text(self) -> str:
        text = "".join(
            function
            for builtin in filter(has_adapters, read_table())
            for type_name in builtin.types
            for code in codes(builtin, type_name)
            for form in overloads(builtin, code)
            for function in self.of_overload(builtin, type_name, form)
        )
        return text + declarations(text)


if __name__ == "__main__":
    translated = neutral(Path(sys.argv[2]).read_text())
    Path(sys.argv[3]).write_text(translated + Adapters(read_target(sys.argv[1]), translated).text())
