"""Write the adapters with C's names, such as sin and sinf. Usage: c_names OUTPUT.ll"""

import sys
from pathlib import Path

from utils.bitcode.ir import Writer
from utils.bitcode.overloads import signature
from utils.library.mangling import mangle
from utils.library.table import read_table

NOT_AS_IN_C = ("nan",)
"""C's takes a string."""


def c_name(source: str, suffix: str) -> str:
    return f"lgamma{suffix}_r" if source == "lgamma_r" else source + suffix


def module_text() -> str:
    writer = Writer()
    for builtin in read_table():
        for code, suffix in (("f", "f"), ("d", "")) if builtin.group == "math" else ():
            form = signature(builtin, code, 1)
            symbol = mangle(builtin.source, form.arguments)
            if builtin.name not in (*NOT_AS_IN_C, "sincos"):
                writer.forward(c_name(builtin.source, suffix), form, symbol)
            elif builtin.name == "sincos":
                # The C library's gives both results through pointers.
                real, pointer = form.arguments
                x, sine, cosine = (real, "%x"), (pointer, "%sine"), (pointer, "%cosine")
                body = [f"%y = {writer.call(real, symbol, [x, cosine])}", f"store {real} %y, {pointer} %sine"]
                writer.procedure(f"sincos{suffix}", [x, sine, cosine], body)
    return str(writer)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(module_text())
