"""Write generic/rounded/misses.h. Usage: python3 -m utils.suite.misses [FUNCTION]...

Each function, or all, is built without its list and run on every float, fused and unfused. The inputs that either
rounds wrongly make the new list.
"""

import re
import subprocess
import sys
from collections.abc import Sequence

from utils.library.table import read_table
from utils.runtimes import BUILD
from utils.suite.proofs import RENEW, ROUNDED_EXHAUSTIVE, ProofError
from utils.suite.running import chosen_runtime, environment
from utils.suite.tables import MISSES, Misses, read_misses

HEAD = """\
// Written by `python3 -m utils.suite.misses`: the floats whose wide result rounds the wrong way, fused or unfused, each
// with its nearest result by MPFR. An odd or even function lists only the positive ones.
#pragma once

// clang-format off
"""


def build_with(misses: Misses) -> None:
    text = HEAD
    for name, results in sorted(misses.items()):
        entries = [f"    X({x}f, {results[x]}f)" for x in sorted(results, key=float.fromhex)]
        text += " \\\n".join([f"#define MISSES_{name}(X)", *entries]) + "\n"
    MISSES.write_text(text)
    libraries = [f"share/libclc-spirv/{target}/spirv64.spv" for target in ROUNDED_EXHAUSTIVE.targets]
    subprocess.run(["ninja", "-C", BUILD, "bin/clcspv-ulp", *libraries], check=True, stdout=subprocess.DEVNULL)


def find_misses(name: str) -> dict[str, str]:
    command = ["clcspv-ulp", *ROUNDED_EXHAUSTIVE.options(), "--type=float", "--misses", name]
    done = subprocess.run(command, env=environment(chosen_runtime()), capture_output=True, text=True)
    if not re.search(r"\d+ passed", done.stdout):
        raise ProofError(done.stderr.strip())
    found = dict(re.findall(r"^miss\t\w+\t(\S+)\t(\S+)$", done.stdout, re.M))
    return {x: y for x, y in found.items() if x[0] != "-" or found.get(x[1:], "").lstrip("-") != y.lstrip("-")}


def renew(names: Sequence[str]) -> None:
    rows = [row for row in read_table() if row.has_rounded_form and row.arguments == ["r"]]
    known = [row.name for row in rows]
    if unknown := set(names) - set(known):
        raise ProofError(f"{', '.join(sorted(unknown))} has no list; these have: {' '.join(known)}")
    misses = dict.fromkeys(known, dict[str, str]()) | read_misses()
    try:
        build_with(misses | {name: {} for name in names or known})
        for name in names or known:
            misses[name] = find_misses(name)
            print(f"{name}: {len(misses[name])}", flush=True)
    finally:
        build_with(misses)
    print(f"Now prove them: {RENEW}")


if __name__ == "__main__":
    try:
        renew(sys.argv[1:])
    except (ProofError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
