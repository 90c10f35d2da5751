"""The tab-separated files of the accuracy suite."""

import csv
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
RESULTS = TESTS / "ulp/results"
LIMITS = TESTS / "data/opencl-limits.tsv"
TYPES = ("half", "float", "double")
GROUPS = ("math", "common", "geometric", "half", "native")


def read_rows(path: Path) -> list[dict[str, str]]:
    lines = [line for line in path.read_text().splitlines() if line and not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


def hard_cases(floating: bool) -> list[list[str]]:
    """The rows for the floating-point functions, or else those for the integer ones and the conversions."""
    lines = (TESTS / "data/hard-cases.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return [row for row in rows if floating == (row[5].startswith(TYPES) and not row[1].startswith("convert_"))]


def opencl_limits() -> dict[str, dict[str, str]]:
    return {row["function"]: row for row in read_rows(LIMITS)}
