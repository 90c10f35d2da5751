"""What LLVM has for the instructions that the shipped targets keep native.

Usage: instructions MACHINE OUTPUT.ll, which defines all of a machine's under their __spirv_ocl_ names.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from utils.bitcode.ir import Signature, Type, Writer
from utils.library.exporting import SPACES
from utils.library.mangling import BITS, WIDTHS, mangle

MACHINES = {"nvidia": "nvptx", "amdgcn": "amdgcn"}
"""The targets whose approximate instructions are a machine's own."""

EXACT = dict.fromkeys(("sqrt", "fabs", "rint", "floor", "ceil", "trunc"), 1) | {
    "fmin": 2,
    "fmax": 2,
    "fma": 3,
    "mad": 3,
}
"""With the number of operands."""
RENAMED = {"mad": "fmuladd", "fmin": "minnum", "fmax": "maxnum"}
Body = tuple[str, Signature, list[str]]
"""An instruction's name, one of its forms, and the lines of IR for that."""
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


def integer_bodies(writer: Writer) -> Iterator[Body]:
    for kind in map(Type, "csilhtjm"):
        form, bits = Signature(kind, (kind,)), BITS[kind.code]
        yield "clz", form, [f"%y = {writer.call(kind, f'llvm.ctlz.{kind}', [(kind, '%a0'), ('i1', 'false')])}"]
        yield "popcount", form, [f"%y = {writer.call(kind, f'llvm.ctpop.{kind}', form.parameters)}"]
        for name, extension in (("s_mul_hi", "sext"), ("u_mul_hi", "zext")):
            wide = f"i{2 * bits}"
            body = [f"%w{index} = {extension} {kind} %a{index} to {wide}" for index in (0, 1)]
            body += [f"%product = mul {wide} %w0, %w1", f"%high = lshr {wide} %product, {bits}"]
            yield name, Signature(kind, (kind, kind)), [*body, f"%y = trunc {wide} %high to {kind}"]


def exponent_bodies(writer: Writer) -> Iterator[Body]:
    """GCN's frexp gives a zero, an infinity or a NaN as it is, with the exponent 0, as OpenCL's does."""
    for kind in map(Type, "fd"):
        suffix, form = f"f{BITS[kind.code]}", Signature(kind, (kind, Type("i")))
        yield "ldexp", form, [f"%y = {writer.call(kind, f'llvm.amdgcn.ldexp.{suffix}', form.parameters)}"]
        for pointer in (Type("i", 1, space) for space in SPACES):
            body = [f"%e = {writer.call(Type('i'), f'llvm.amdgcn.frexp.exp.i32.{suffix}', form.parameters[:1])}"]
            body += [f"store i32 %e, {pointer} %a1"]
            body += [f"%y = {writer.call(kind, f'llvm.amdgcn.frexp.mant.{suffix}', form.parameters[:1])}"]
            yield "frexp", Signature(kind, (kind, pointer)), body


def bodies(writer: Writer, machine: str) -> Iterator[Body]:
    """Each instruction of a machine, or of any machine for "". Only the latter has vector forms."""
    for code, lanes in product("fd", (1,) if machine else WIDTHS):
        kind = Type(code, lanes)
        suffix = f"{f'v{lanes}' * (lanes > 1)}f{BITS[code]}"
        for name, count in EXACT.items():
            form = Signature(kind, (kind,) * count)
            # GCN has no correctly rounded root, and older versions of LLVM pass off its estimate as one.
            if (machine, name) != ("amdgcn", "sqrt"):
                intrinsic = f"llvm.{RENAMED.get(name, name)}.{suffix}"
                yield name, form, [f"%y = {writer.call(kind, intrinsic, form.parameters)}"]
    yield from integer_bodies(writer)
    if machine == "amdgcn":
        yield from exponent_bodies(writer)
    form = Signature(Type("f"), (Type("f"),))
    root = writer.call(form.result, "llvm.sqrt.f32", form.parameters)
    inverse_root = [f"%root = {root}", "%y = fdiv float 1.0, %root"]
    yield "rsqrt", form, inverse_root
    if machine:
        for name, intrinsic in APPROXIMATE[machine].items():
            yield name, form, [f"%y = {writer.call(form.result, f'llvm.{intrinsic}', form.parameters)}"]
    else:
        yield "native_recip", form, ["%y = fdiv float 1.0, %a0"]
        yield "native_rsqrt", form, inverse_root


def module_text(machine: str) -> str:
    writer = Writer()
    for name, scalar, body in bodies(writer, machine):
        symbol = mangle(f"__spirv_ocl_{name}", scalar.arguments)
        writer.define(symbol, scalar, body)
        flat = mangle(f"__spirv_ocl_{name}", scalar.scalar.arguments)
        for lanes in WIDTHS[1:]:
            result, *arguments = (replace(kind, lanes=lanes) for kind in (scalar.result, *scalar.arguments))
            writer.lane_by_lane(mangle(f"__spirv_ocl_{name}", arguments), Signature(result, (*arguments,)), flat)
    return str(writer)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(module_text(sys.argv[1]))
