"""Build the two shared libraries by which clcspv-bench times the bitcode's vector forms beside SLEEF's, with AVX2.

Both make one call for each vector, into another shared library, so neither side is inlined into its loop.
"""

import subprocess
from collections.abc import Callable
from pathlib import Path
from string import Template

from utils.library.mangling import REALS, Operand, mangle
from utils.library.table import Builtin, read_table
from utils.plan.tools import configured_llvm
from utils.runtimes import BUILD

FORMS = {"float": 8, "double": 4}
WITHIN_ONE_ULP = {
    "_u10": "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf exp exp10 exp2 expm1 lgamma log log10 log1p log2"
    " pow sin sinh tan tanh tgamma",
    "_u05": "cospi hypot sinpi",
    "_": "fmod remainder",
}
"""SLEEF's functions among our core ones, by the ending that tells their bound."""
ENDINGS = {name: ending for ending, names in WITHIN_ONE_ULP.items() for name in names.split()}

WRAPPER = "$form $wrapper($parameters) { return $callee($values); }"
LOOP = """void ${name}_$form($form *y, $form *a, $form *b, __SIZE_TYPE__ count)
{
    for (__SIZE_TYPE__ i = 0; i < count / $lanes; i++)
        y[i] = $callee($elements);
}"""

Naming = Callable[[Builtin, str], str]


def our_symbol(builtin: Builtin, real: str) -> str:
    return mangle(builtin.source, [Operand(REALS[real], FORMS[real])] * len(builtin.arguments))


def sleef_symbol(builtin: Builtin, real: str) -> str:
    return f"Sleef_{builtin.source}{REALS[real]}{FORMS[real]}{ENDINGS[builtin.name]}avx2"


def calls() -> list[tuple[Builtin, str]]:
    return [(builtin, real) for builtin in read_table() if builtin.name in ENDINGS for real in FORMS]


def wrapper_symbol(builtin: Builtin, real: str) -> str:
    return f"ours_{builtin.source}_{real}"


def source(template: str, symbol_of: Naming) -> str:
    """C with the template filled in for each function and form."""
    lines = [f"typedef {real} {real}{lanes} __attribute__((vector_size(32)));" for real, lanes in FORMS.items()]
    for builtin, real in calls():
        form, operands = f"{real}{FORMS[real]}", "ab"[: len(builtin.arguments)]
        words = {
            "name": builtin.source,
            "form": form,
            "lanes": FORMS[real],
            "callee": symbol_of(builtin, real),
            "wrapper": wrapper_symbol(builtin, real),
            "parameters": ", ".join(f"{form} {name}" for name in operands),
            "values": ", ".join(operands),
            "elements": ", ".join(f"{name}[i]" for name in operands),
        }
        lines.append(Template("$form $callee($parameters);" + template).substitute(words))
    return "\n".join(lines)


def shared_library(output: Path, text: str, *options: str) -> str:
    command = [configured_llvm(BUILD).clang, "-O2", "-march=haswell", "-shared", "-fPIC", "-w", "-o", str(output)]
    subprocess.run([*command, *options, "-xc", "-"], input=text, text=True, check=True)
    return str(output)


def build(target: str, folder: Path) -> list[str]:
    """The benchmark's arguments for the two sides."""
    folder.mkdir(exist_ok=True)
    linking = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", f"{BUILD}/share/libclc-spirv/{target}/library.bc"]
    functions = shared_library(folder / "functions.so", source(WRAPPER, our_symbol), *linking)
    ours = shared_library(folder / "ours.so", source(LOOP, wrapper_symbol), functions)
    sleef = shared_library(folder / "sleef.so", source(LOOP, sleef_symbol), "-lsleef")
    return [f"--target=host:{ours}", f"--beside=host:{sleef}"]
