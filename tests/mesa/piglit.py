"""Run piglit's OpenCL builtin tests on rusticl with Debian's libclc and with the drop-in. Fail if one gets worse."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from utils.mesa.drivers import DRIVERS, Driver

PATTERNS = (
    "generated_tests/cl/builtin/*/*.cl",
    "tests/cl/program/execute/builtin/math/*.cl",
    "tests/cl/program/execute/builtin/convert/*.cl",
)


def outcomes(driver: Driver, piglit: Path, test: Path) -> dict[str, str]:
    """The result of each subtest, and of the whole under the empty name."""
    command = [*driver.prefix, piglit / "bin/cl-program-tester", test]
    try:
        done = subprocess.run(command, env=driver.environment(), capture_output=True, errors="replace", timeout=300)
    except subprocess.TimeoutExpired:
        return {"": "timeout"}
    found = {"": "crash"}
    for line in done.stdout.splitlines():
        if line.startswith("PIGLIT: "):
            report = json.loads(line.removeprefix("PIGLIT: "))
            found |= report.get("subtest", {}) | ({"": report["result"]} if "result" in report else {})
    return found


def main() -> int:
    ours = DRIVERS["rusticl"]
    piglit = next(Path("/usr/lib").glob("*/piglit"), None)
    if obstacle := ours.obstacle() or (not piglit and "piglit is missing: install the package piglit"):
        sys.exit(obstacle)
    tests = sorted(test for pattern in PATTERNS for test in piglit.glob(pattern))
    sides = (replace(ours, files=None), ours)
    passed, worse = [0, 0], 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = pool.map(lambda test: [outcomes(side, piglit, test) for side in sides], tests)
        for test, (before, after) in zip(tests, runs, strict=True):
            passed = [passed[0] + (before[""] == "pass"), passed[1] + (after[""] == "pass")]
            lost = [name or "as a whole" for name in before if before[name] == "pass" != after.get(name)]
            worse += bool(lost)
            if lost or before[""] != after[""]:
                print(f"{test.name}: {before['']} with Debian's, {after['']} with ours", *lost, sep="; ", flush=True)
    print(f"Of {len(tests)} tests, {passed[0]} pass with Debian's file and {passed[1]} with ours; {worse} got worse.")
    return 1 if worse or not passed[0] else 0


if __name__ == "__main__":
    sys.exit(main())
