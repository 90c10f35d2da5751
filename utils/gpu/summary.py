"""Judge the file that a GPU bundle's script wrote: the verdicts, the stored digests, and the ratios of speed."""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from utils.suite.proofs import DIGESTS, twins
from utils.suite.tables import key_of, read_rows

Result = dict[str, Any]
PARTS = Path(__file__).with_name("parts.tsv")


def results_in(text: str) -> list[Result]:
    """Each is a line of its own, so a report that was cut still gives those before the cut."""
    return [json.loads(line) for line in re.findall(r'^\s*(\{"function".*\}),?$', text, re.MULTILINE)]


def has_digests(command: str) -> bool:
    return "--samples=5000" in command.split()


def faults(results: list[Result], with_digests: bool) -> Iterator[str]:
    stored = {key_of(row): row for row in DIGESTS.stored()}
    model = {twin.name: twin.same_bits_as for twin in twins()}
    for result in results:
        function, type_name, target = key_of(result)
        row = stored.get((function, type_name, model.get(target) or target))
        if result["verdict"] == "FAILED":
            yield f"{function} {type_name} {target}: {result['input']} gives {result['result']}"
        elif with_digests and result["verdict"] == "ok" and row and row["digest"] != result["digest"]:
            yield f"{function} {type_name} {target}: the digest is not the stored one"


def speeds(results: list[Result]) -> Iterator[str]:
    ratios: dict[str, dict[str, float]] = defaultdict(dict)
    for result in results:
        if result.get("ratio") and result["function"] != "geometric mean":
            ratios[result["form"]][result["function"]] = result["ratio"]
    for form, of in ratios.items():
        worst = ", ".join(f"{name} {of[name]:.2f}" for name in sorted(of, key=of.__getitem__, reverse=True)[:5])
        yield f"{form}: {geometric_mean(of.values()):.2f} of the peer's time over {len(of)} functions; worst {worst}"


def program_lines(results: list[Result]) -> Iterator[str]:
    for result in results:
        run, first = (result[time] / result[f"own_{time}"] for time in ("seconds", "first"))
        alone = "the same bits" if result["own_digest"] == result["expected"] else "other bits"
        times = f"{run:.2f} of the driver's time, {first:.2f} to the first launch"
        yield f"{result['function']}: {times}; alone it has {alone}"


def judge(name: str, command: str, text: str) -> bool:
    results = results_in(text)
    ending = re.search(rf"^# {name}: (.*)", text, re.MULTILINE)
    print(f"{name}: {ending[1] if ending else 'was cut'}")
    errors = sorted(set(re.findall(r"^clcspv-\w+: .*", text, re.MULTILINE)))
    found = []
    if command.startswith("bench"):
        lines = list(speeds(results))
    elif command.startswith("programs"):
        lines = [*program_lines(results), *re.findall(r"^clcspv: .*", text, re.MULTILINE)]
        found = [f"{r['function']}: the digest is not that on a CPU" for r in results if r["digest"] != r["expected"]]
    else:
        lines = [f"{count} {verdict}" for verdict, count in sorted(Counter(r["verdict"] for r in results).items())]
        found = list(faults(results, has_digests(command)))
    for line in (*lines, *errors, *found):
        print(f"    {line}")
    failed = bool(found or (ending and ending[1].startswith("failed")))
    # The driver's own functions are only there to compare with.
    return not failed or ("--own" in command.split() and bool(results))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    commands = {part["name"]: part["command"] for part in read_rows(PARTS)}
    try:
        _, *pieces = re.split(r"^# part (.*)\n", path.read_text(errors="replace"), flags=re.MULTILINE)
        if not pieces or set(pieces[::2]) - set(commands):
            raise ValueError("this is no file of the bundle's script")
        sound = [judge(name, commands[name], text) for name, text in zip(pieces[::2], pieces[1::2], strict=True)]
    except (OSError, ValueError) as error:
        print(f"{path}: {error}", file=sys.stderr)
        return 2
    return 0 if all(sound) else 1


if __name__ == "__main__":
    sys.exit(main())
