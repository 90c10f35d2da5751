"""Run Sollya recipes (generic/**/NAME.sollya) and write, or compare, the NAME.coef.h beside each."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from utils.plan import ROOT, ConfigureError
from utils.plan.tools import need_program

HEAD = "#pragma once\n\n#include <clc/pair.h>\n\n// clang-format off\n"
PRELUDE = ROOT / "headers/clc/recipe.sollya"


def recipes() -> list[Path]:
    return sorted([*ROOT.glob("generic/*/*.sollya"), *ROOT.glob("targets/*/*.sollya")])


def run_recipe(recipe: Path, type_name: str) -> str:
    script = f'type = "{type_name}";\n{PRELUDE.read_text()}\n{recipe.read_text()}\nquit;\n'
    done = subprocess.run(
        [need_program("sollya", "sollya"), "--warnonstderr"], input=script, capture_output=True, text=True
    )
    if done.returncode or done.stderr or re.search(r"error(?! below)|NaN|infty", done.stdout):
        raise ConfigureError(f"{recipe}: Sollya failed for {type_name}:\n{done.stdout}{done.stderr}")
    return done.stdout


def header_text(recipe: Path) -> str:
    """A type whose values are float's gets no section of its own."""
    single, double = run_recipe(recipe, "float"), run_recipe(recipe, "double")
    half = run_recipe(recipe, "half") if "by_type" in recipe.read_text() else single
    sections = [(name, text) for name, text in (("CLC_DOUBLE", double), ("CLC_HALF", half)) if text and text != single]
    body = "".join(f"#{'elif' if index else 'if'} {name}\n{text}" for index, (name, text) in enumerate(sections))
    body += f"#else\n{single}#endif\n" if sections else single
    return f"// Written by `ninja coefficients` from {recipe.name}.\n{HEAD}{body}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    parser.add_argument("recipes", nargs="*", type=Path, help="all of them if none is named")
    options = parser.parse_args()
    status = 0
    for recipe in options.recipes or recipes():
        header = recipe.with_suffix(".coef.h")
        try:
            text = header_text(recipe)
        except (ConfigureError, OSError) as error:
            print(error, file=sys.stderr)
            return 1
        if header.exists() and header.read_text() == text:
            continue
        if options.check:
            print(f"{header} is not what its recipe gives: run `ninja coefficients`", file=sys.stderr)
            status = 1
        else:
            header.write_text(text)
    return status


if __name__ == "__main__":
    sys.exit(main())
