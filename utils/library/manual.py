"""Write the tables of docs/reference/builtins.md. Usage: python3 -m utils.library.manual"""

from utils.library.table import Builtin, read_table
from utils.library.targets import Target, read_targets
from utils.plan import ROOT

PAGE = ROOT / "docs/reference/builtins.md"
MARK = "<!-- The rest of this page is written by `python3 -m utils.library.manual`. -->\n"
TITLES = {
    "half": "Half-precision math",
    "native": "Native math",
    "relational": "Relationals and shuffles",
    "operator": "Operators, under strict arithmetic",
    "convert": "Conversions",
    "collective": "Collectives and atomics",
}
DECORATIONS = ("FPRoundingMode", "SaturatedConversion")
MINUS = ("OpFSub", "OpFNegate")
"""In any other row, a dash says that OpenCL C has no name for the instruction."""
NUMBERS = ("char", "short", "int", "long", "half", "float", "double")
SHORTHAND = {NUMBERS: "all", NUMBERS[:4]: "integers", NUMBERS[4:]: "floating"}


def type_list(types: tuple[str, ...]) -> str:
    return SHORTHAND.get(types, ", ".join(types))


def treatment(target: Target, name: str, types: tuple[str, ...]) -> str:
    native = tuple(kind for kind in types if target.keeps_native(name, kind))
    if native == types:
        return "driver"
    return f"driver for {type_list(native)}" if native else "library"


def table_row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |\n"


def section(group: str, builtins: list[Builtin], targets: list[Target]) -> str:
    rows = [(builtin.name, builtin.source, builtin.types) for builtin in builtins]
    rows += [(DECORATIONS[0], "_rte _rtz _rtp _rtn", NUMBERS), (DECORATIONS[1], "_sat", NUMBERS)] * (group == "convert")
    text = f"\n### {TITLES.get(group, group.capitalize())}\n\n"
    text += table_row("instruction", "OpenCL C", "types", *(f"`{target.name}`" for target in targets))
    text += table_row(*["---"] * (3 + len(targets)))
    for name, source, types in rows:
        cells = (treatment(target, name, types) for target in targets)
        spelling = f"`{source}`" if source != "-" or name in MINUS else ""
        text += table_row(f"`{name}`", spelling, type_list(types), *cells)
    return text


def page_text() -> str:
    table = read_table()
    targets = sorted(read_targets(), key=lambda target: target.name != "generic")
    groups = dict.fromkeys(builtin.group for builtin in table)
    sections = (section(group, [row for row in table if row.group == group], targets) for group in groups)
    return PAGE.read_text().partition(MARK)[0] + MARK + "".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page_text())
