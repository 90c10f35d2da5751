"""The counts in results/gpu-cost/, a file for each compiler."""

from dataclasses import astuple, dataclass, fields
from pathlib import Path

from utils.cost.compilers.common import Compiler
from utils.cost.counting import Cost
from utils.plan.tools import configured_llvm
from utils.runtimes import BUILD
from utils.suite.tables import RESULTS, read_rows

FIGURES = [field.name for field in fields(Cost)]
Costs = dict[tuple[str, str], Cost]
"""By the subject's name and type."""


@dataclass(frozen=True)
class Counts:
    tools: str
    """The compiler's version and the library's toolchain. Counts compare only where these are equal."""
    ours: Costs
    peer: Costs


def tools_of(compiler: Compiler) -> str:
    return f"{compiler.version()}; {configured_llvm(BUILD).toolchain}"


def path_of(compiler: Compiler) -> Path:
    return RESULTS / "gpu-cost" / f"{compiler.name}.tsv"


def read_counts(compiler: Compiler) -> Counts:
    path = path_of(compiler)
    if not path.exists():
        return Counts("", {}, {})
    ours, peer = (
        {
            (row["name"], row["type"]): Cost(*(int(row[prefix + figure]) for figure in FIGURES))
            for row in read_rows(path)
            if row[f"{prefix}static"] != "-"
        }
        for prefix in ("", "peer_")
    )
    return Counts(path.read_text().partition("\n")[0].removeprefix("# "), ours, peer)


def write_counts(compiler: Compiler, counts: Counts) -> None:
    rows = [("name", "type", *FIGURES, *(f"peer_{figure}" for figure in FIGURES))]
    for key, cost in sorted(counts.ours.items()):
        rows.append((*key, *astuple(cost), *(astuple(counts.peer[key]) if key in counts.peer else "-" * len(FIGURES))))
    draft = path_of(compiler).with_suffix(".new")
    draft.parent.mkdir(exist_ok=True)
    draft.write_text(f"# {counts.tools}\n" + "".join("\t".join(map(str, row)) + "\n" for row in rows))
    draft.replace(path_of(compiler))
