"""Writes the C tables that runtime/spirv/enumerants.h declares, from Khronos' JSON grammar."""

import argparse
import json
from pathlib import Path
from typing import Any


def table(name: str, enumerants: list[dict[str, Any]], capabilities: dict[str, int]) -> str:
    rows = ""
    for enumerant in enumerants:
        implied = [str(capabilities[c]) for c in enumerant.get("capabilities", []) if c in capabilities]
        implies = ", ".join(implied) if name == "capability" and implied else ""
        extensions = " ".join(enumerant.get("extensions", []))
        count = len(implied) if implies else 0
        for alias in [enumerant["enumerant"], *enumerant.get("aliases", [])]:
            rows += f'    {{"{alias}", "{extensions}", {enumerant["value"]}, {count}, {{{implies or 0}}}}},\n'
    return f"\nconst struct enumerant {name}_enumerants[] = {{\n{rows}    {{0}},\n}};\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("core", type=Path, help="spirv.core.grammar.json")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    kinds = {kind["kind"]: kind.get("enumerants") for kind in json.loads(arguments.core.read_text())["operand_kinds"]}
    capabilities = {n: e["value"] for e in kinds["Capability"] for n in [e["enumerant"], *e.get("aliases", [])]}
    header = '// Generated from Khronos\' grammar by utils/grammar/enumerants.py.\n#include "spirv/enumerants.h"\n'
    tables = {"capability": "Capability", "variable": "BuiltIn", "stage": "ExecutionModel"}
    arguments.output.write_text(
        header + "".join(table(name, kinds[kind], capabilities) for name, kind in tables.items())
    )


if __name__ == "__main__":
    main()
