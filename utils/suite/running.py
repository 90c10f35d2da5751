"""Run clcspv-ulp for a kind of proof, and keep what it finds in results/."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence

from utils.runtimes import RUNTIMES
from utils.suite.proofs import DIGESTS, Kind, ProofError, wanted_rows
from utils.suite.tables import Key, Row, key_of, write_rows

ANY_RUNTIME = "any"
CPU_RUNTIMES = ("intel", "pocl")
"""cpu and intel leave some steps to the device, so their digests are taken on each of these."""


def chosen_runtime() -> str:
    """Intel's has all three types, suits every target and builds kernels quickly."""
    return os.environ.get("CLCSPV_RUNTIME", "intel")


def environment(name: str) -> dict[str, str]:
    if name not in RUNTIMES:
        raise ProofError(f"CLCSPV_RUNTIME is one of {', '.join(RUNTIMES)}, not {name}")
    if not RUNTIMES[name].present:
        raise ProofError(RUNTIMES[name].absence)
    return RUNTIMES[name].environment()


def run_into_file(kind: Kind, targets: Sequence[str], more: Sequence[str]) -> bool:
    """An exhaustive run uses every core by itself. Otherwise each core gets a shard."""
    alone = kind.is_exhaustive or any(argument.startswith("--shard") for argument in more)
    count = 1 if alone else len(os.sched_getaffinity(0))
    command = ["clcspv-ulp", *kind.options(targets), f"--results={kind.path}"]
    command += [] if set(more) & set(kind.functions) else kind.functions
    variables = environment(chosen_runtime())
    runs = [subprocess.Popen([*command, f"--shard={i + 1}/{count}", *more], env=variables) for i in range(count)]
    return not any([run.wait() for run in runs])


def measure_digests(runtime: str, target: str, more: Sequence[str]) -> dict[Key, str | None]:
    """None for a function that breaks its bound."""
    command = ["clcspv-ulp", *DIGESTS.options([target]), "--json", *more]
    output = subprocess.run(command, env=environment(runtime), stdout=subprocess.PIPE, text=True).stdout
    try:
        rows = [row for row in json.loads(output)["results"] if row["verdict"] != "skipped"]
    except json.JSONDecodeError as error:
        raise ProofError(f"clcspv-ulp did not finish on {runtime}; the digests stay as they were") from error
    for row in rows:
        if row["verdict"] != "ok":
            print(f"On {runtime}, so its digest stays as it was: {json.dumps(row)}", file=sys.stderr)
    return {key_of(row): row["digest"] if row["verdict"] == "ok" else None for row in rows}


def run_digests(target: str, more: Sequence[str]) -> bool:
    """A function gets one row if the runtimes agree, and otherwise one for each."""
    runtimes = (chosen_runtime(),) if target == "generic" else CPU_RUNTIMES
    found: dict[Key, dict[str, str | None]] = {}
    for runtime in runtimes:
        for key, digest in measure_digests(runtime, target, more).items():
            found.setdefault(key, {})[runtime] = digest
    passed = {key: digests for key, digests in found.items() if None not in digests.values()}
    rows: list[Row] = [row for row in DIGESTS.stored() if key_of(row) not in passed]
    for row in wanted_rows(DIGESTS):
        digests = passed.get(key_of(row), {})
        if len(set(digests.values())) == 1:
            digests = {ANY_RUNTIME: next(iter(digests.values()))}
        about = {column: row[column] for column in ("function", "type", "target", "code", "toolchain")}
        rows += [about | {"runtime": runtime, "digest": str(digest)} for runtime, digest in digests.items()]
    write_rows(DIGESTS.path, rows)
    return len(passed) == len(found)


def read_digests(target: str = "generic", runtime: str = ANY_RUNTIME) -> dict[tuple[str, str], str]:
    """The stored digests of a target's outputs on a runtime, by function and type."""
    rows = (row for row in DIGESTS.stored() if row["target"] == target and row["runtime"] in (ANY_RUNTIME, runtime))
    return {(row["function"], row["type"]): row["digest"] for row in rows}


def run(kind: Kind, targets: Sequence[str] = (), more: Sequence[str] = ()) -> bool:
    """Whether every row passed. `more` goes to clcspv-ulp."""
    if kind == DIGESTS:
        return all([run_digests(target, more) for target in targets or kind.targets])
    return run_into_file(kind, targets, more)
