"""The tab-separated files of the accuracy suite."""

import csv
from pathlib import Path

from utils.plan import ROOT

RESULTS = ROOT / "results"
LIMITS = ROOT / "tools/ulp/opencl-limits.tsv"
TYPES = ("half", "float", "double")
GROUPS = ("math", "common", "geometric", "half", "native")


def read_rows(path: Path) -> list[dict[str, str]]:
    lines = [line for line in path.read_text().splitlines() if line and not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


def opencl_limits() -> dict[str, dict[str, str]]:
    return {row["function"]: row for row in read_rows(LIMITS)}
