"""Write the C table of the bounds that targets state. Usage: stated_rows OUTPUT targets/NAME/bounds.tsv..."""

import sys
from pathlib import Path

from utils.plan.edges import write_if_changed
from utils.suite.tables import read_rows


def c_row(target: str, function: str, bound: str) -> str:
    limit = "LIMIT_NONE, 0, 0" if bound == "-" else f"LIMIT_AT_MOST, {float(bound)}, 0"
    return f'{{"{target}", "{function}", {{{limit}}}}},\n'


if __name__ == "__main__":
    output, *tables = map(Path, sys.argv[1:])
    write_if_changed(output, "".join(c_row(table.parent.name, **row) for table in tables for row in read_rows(table)))
