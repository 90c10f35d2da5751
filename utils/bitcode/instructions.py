"""What LLVM has for the instructions that the shipped targets keep native.

Usage: instructions MACHINE OUTPUT.ll, which defines all of a machine's under their __spirv_ocl_ names.
"""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from utils.bitcode.ir import Signature, Type, Writer
from utils.library.mangling import BITS, WIDTHS, mangle

MACHINES = {"nvidia": "nvptx", "amdgcn": "amdgcn"}
"""The targets whose approximate instructions are a machine's own."""

EXACT = ("fma", "mad", "sqrt", "fabs", "rint", "floor", "ceil", "trunc")
RENAMED = {"mad": "fmuladd"}
APPROXIMATE = {
    "nvptx": {
        "native_exp2": "nvvm.ex2.approx.ftz.f",
        "native_log2": "nvvm.lg2.approx.ftz.f",
        "native_recip": "nvvm.rcp.approx.ftz.f",
        "native_sqrt": "nvvm.sqrt.approx.ftz.f",
        "native_rsqrt": "nvvm.rsqrt.approx.ftz.f",
    },
    "amdgcn": {
        "native_exp2": "exp2.f32",
        "native_log2": "log2.f32",
        "native_recip": "amdgcn.rcp.f32",
        "native_sqrt": "amdgcn.sqrt.f32",
        "native_rsqrt": "amdgcn.rsq.f32",
    },
}


def bodies(writer: Writer, machine: str) -> Iterator[tuple[str, Signature, list[str]]]:
    """Each instruction of a machine, or of any machine for "". Only the latter has vector forms."""
    for code, lanes in product("fd", (1,) if machine else WIDTHS):
        kind = Type(code, lanes)
        suffix = f"{f'v{lanes}' * (lanes > 1)}f{BITS[code]}"
        for name in EXACT:
            form = Signature(kind, (kind,) * (3 if name in ("fma", "mad") else 1))
            # GCN has no correctly rounded root, and older versions of LLVM pass off its estimate as one.
            if (machine, name) != ("amdgcn", "sqrt"):
                intrinsic = f"llvm.{RENAMED.get(name, name)}.{suffix}"
                yield name, form, [f"%y = {writer.call(kind, intrinsic, form.parameters)}"]
    for kind in map(Type, "csilhtjm"):
        call = writer.call(kind, f"llvm.ctlz.{kind}", [(kind, "%a0"), ("i1", "false")])
        yield "clz", Signature(kind, (kind,)), [f"%y = {call}"]
    form = Signature(Type("f"), (Type("f"),))
    if machine:
        for name, intrinsic in APPROXIMATE[machine].items():
            yield name, form, [f"%y = {writer.call(form.result, f'llvm.{intrinsic}', form.parameters)}"]
    else:
        root = writer.call(form.result, "llvm.sqrt.f32", form.parameters)
        yield "native_recip", form, ["%y = fdiv float 1.0, %a0"]
        yield "native_rsqrt", form, [f"%root = {root}", "%y = fdiv float 1.0, %root"]


def module_text(machine: str) -> str:
    writer = Writer()
    for name, scalar, body in bodies(writer, machine):
        symbol = mangle(f"__spirv_ocl_{name}", scalar.arguments)
        writer.define(symbol, scalar, body)
        for kind in (Type(scalar.result.code, lanes) for lanes in WIDTHS[1:]):
            vector = Signature(kind, (kind,) * len(scalar.arguments))
            writer.lane_by_lane(mangle(f"__spirv_ocl_{name}", vector.arguments), vector, symbol)
    return str(writer)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(module_text(sys.argv[1]))
