"""Write the adapters with C's names, such as sin and sinf. Usage: c_names OUTPUT.ll"""

import sys
from pathlib import Path

from utils.bitcode.ir import mangle
from utils.bitcode.overloads import signature
from utils.library.table import read_table

NOT_AS_IN_C = ("nan",)
"""C's takes a string."""


def c_name(source: str, suffix: str) -> str:
    return f"lgamma{suffix}_r" if source == "lgamma_r" else source + suffix


def module_text() -> str:
    text = ""
    for builtin in read_table():
        for code, suffix in (("f", "f"), ("d", "")) if builtin.group == "math" else ():
            form = signature(builtin, code, 1)
            symbol = mangle(builtin.source, form.arguments)
            if builtin.name not in (*NOT_AS_IN_C, "sincos"):
                text += form.forward(c_name(builtin.source, suffix), symbol)
            elif builtin.name == "sincos":
                # The C library's gives both results through pointers.
                real, pointer = form.arguments
                text += f"define void @sincos{suffix}({real} %x, {pointer} %sine, {pointer} %cosine) nounwind {{\n"
                text += f"%y = call {real} @{symbol}({real} %x, {pointer} %cosine)\n"
                text += f"store {real} %y, {pointer} %sine\nret void\n}}\n"
            text += f"declare {form.result} @{symbol}({form.parameters})\n"
    return text


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(module_text())
