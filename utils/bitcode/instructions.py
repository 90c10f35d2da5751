"""What LLVM has for the instructions that the shipped targets keep native.

Usage: instructions MACHINE OUTPUT.ll, which defines all of a machine's under their __spirv_ocl_ names.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from utils.bitcode.ir import WIDTHS, Signature, Type, mangle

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
PORTABLE = {
    "native_recip": ["%y = fdiv float 1.0, %a0"],
    "native_rsqrt": ["%root = call float @llvm.sqrt.f32(float %a0)", "%y = fdiv float 1.0, %root"],
}


def bodies(machine: str) -> Iterator[tuple[str, Signature, list[str]]]:
    """Each scalar instruction of a machine, or of any machine for ""."""
    for kind, suffix in ((Type("f"), "f32"), (Type("d"), "f64")):
        for name in EXACT:
            signature = Signature(kind, (kind,) * (3 if name in ("fma", "mad") else 1))
            # GCN has no correctly rounded root, and older versions of LLVM pass off its estimate as one.
            if (machine, name) != ("amdgcn", "sqrt"):
                intrinsic = f"{RENAMED.get(name, name)}.{suffix}"
                yield name, signature, [f"%y = call {kind} @llvm.{intrinsic}({signature.parameters})"]
    for kind in map(Type, "csilhtjm"):
        yield "clz", Signature(kind, (kind,)), [f"%y = call {kind} @llvm.ctlz.{kind}({kind} %a0, i1 false)"]
    own = {name: [f"%y = call float @llvm.{to}(float %a0)"] for name, to in APPROXIMATE.get(machine, {}).items()}
    for name, body in (own or PORTABLE).items():
        yield name, Signature(Type("f"), (Type("f"),)), body


def declarations(text: str) -> str:
    """Of the intrinsics that the text calls."""
    calls = re.findall(r"call (\w+) (@llvm\.[\w.]+)\((.*)\)", text)
    lines = {
        f"declare {result} {name}({re.sub(r' (%[a-z0-9]+|false)', '', passed)})\n" for result, name, passed in calls
    }
    return "".join(sorted(lines))


def module_text(machine: str) -> str:
    parts = []
    for name, scalar, body in bodies(machine):
        symbol = mangle(f"__spirv_ocl_{name}", scalar.arguments)
        parts.append(scalar.define(symbol, body))
        for kind in (Type(scalar.result.code, lanes) for lanes in WIDTHS[1:]):
            vector = Signature(kind, (kind,) * len(scalar.arguments))
            parts.append(vector.lane_by_lane(mangle(f"__spirv_ocl_{name}", vector.arguments), symbol))
    text = "".join(parts)
    return text + declarations(text)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(module_text(sys.argv[1]))
