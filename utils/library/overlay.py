"""Check that each function of a target's overlay replaces a generic one, or is no builtin and is called by the overlay.

llvm-link takes any other for a new function, and the generic one stays. The IR is read as text, since a symbol table
shows neither a function's result type nor the calls within one file.
"""

import argparse
import difflib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from utils.library.mangling import identifiers

DEFINITION = re.compile(r"^define (?!internal |private ).*?(<[^>]*>|\S+) @(\w+)\(", re.MULTILINE)
CALL = re.compile(r"^ .*\bcall .*?@(\w+)\(", re.MULTILINE)


def joined_text(llvm_link: str, files: list[str]) -> str:
    return subprocess.run([llvm_link, "-S", *files], stdout=subprocess.PIPE, text=True, check=True).stdout


def result_types(text: str) -> dict[str, str]:
    """The result type of each symbol that the IR defines for other files."""
    return {symbol: result for result, symbol in DEFINITION.findall(text)}


def why_unmatched(symbol: str, name: str, generic: dict[str, str]) -> str:
    names = sorted(set(identifiers(generic).values()))
    if name not in names:
        advice = "".join(f"; did you mean {other}?" for other in difflib.get_close_matches(name, names, 1))
        return f"generic/ has no function of that name{advice or '; make it a HELPER if it is one'}"
    if name == symbol:
        return "it lacks the BUILTIN, PRIMITIVE or REPLACEABLE of the generic one"
    return "no generic one has those parameter types; `real` is double only in NAME-double.cl or NAME-real.cl"


def faults(generic_text: str, overlays: dict[str, str]) -> Iterator[str]:
    """`overlays` has the IR of each source file."""
    generic = result_types(generic_text)
    called = {symbol for text in overlays.values() for symbol in CALL.findall(text)}
    for source, text in overlays.items():
        results = result_types(text)
        for symbol, name in identifiers(results).items():
            result = results[symbol]
            is_builtin = symbol.startswith("_Z") and name.startswith("__clc_")
            if symbol not in generic and (is_builtin or symbol not in called):
                yield f"{source}: {name} replaces nothing: {why_unmatched(symbol, name, generic)}"
            elif generic.get(symbol, result) != result:
                yield f"{source}: {name} returns {result}, but the generic one returns {generic[symbol]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm-link", required=True)
    parser.add_argument("--overlay", nargs=2, action="append", required=True, metavar=("SOURCE", "BITCODE"))
    parser.add_argument("--stamp", type=Path, required=True, help="the file to touch if all is well")
    parser.add_argument("generic", nargs="+", help="the bitcode of generic/")
    options = parser.parse_args()

    try:
        generic = joined_text(options.llvm_link, options.generic)
        overlays = {
            source: joined_text(options.llvm_link, [file for name, file in options.overlay if name == source])
            for source, _ in options.overlay
        }
    except subprocess.CalledProcessError:
        return 1
    found = list(faults(generic, overlays))
    for fault in found:
        print(fault, file=sys.stderr)
    if not found:
        options.stamp.touch()
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
