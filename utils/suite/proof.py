"""Renew what results stores.

exhaustive  every float function of one argument on all 2^32 inputs, for generic and cpu
sampled     every function and type on 10^7 inputs and a local search, for generic and cpu
digests     the digests of generic's results

Further arguments go to clcspv-ulp, such as names of functions or --shard. The long runs resume where they stopped
and skip functions whose code is unchanged.
"""

import json
import os
import subprocess
import sys

from utils.runtimes import RUNTIMES
from utils.suite.tables import RESULTS, read_rows

DIGESTS = RESULTS / "digests.tsv"
DIGEST_INPUTS = ("--samples", "5000")
BOTH_TARGETS = ("--target", "generic", "--target", "cpu", "--software")


def read_digests() -> dict[tuple[str, str], str]:
    return {(row["function"], row["type"]): row["digest"] for row in read_rows(DIGESTS)}


def start(*arguments: str, **keywords) -> subprocess.Popen:
    """Use Intel's runtime, which has all three types, suits both targets and builds kernels quickly."""
    runtime = RUNTIMES[os.environ.get("CLCSPV_RUNTIME", "intel")]
    if not runtime.present:
        sys.exit(f"{runtime.absence}, or name another in CLCSPV_RUNTIME")
    return subprocess.Popen(["clcspv-ulp", *arguments], env=runtime.environment(), **keywords)


def exhaustive(more: list[str]) -> int:
    return start("--exhaustive", *BOTH_TARGETS, "--results", str(RESULTS / "exhaustive.tsv"), *more).wait()


def sampled(more: list[str]) -> int:
    """Sampling uses one core, so each core gets a shard."""
    common = [*BOTH_TARGETS, "--width", "base", "--samples", "10000000", "--search"]
    cores = os.cpu_count() or 1
    shards = [f"--shard={index + 1}/{cores}" for index in range(cores)]
    if any(argument.startswith("--shard") for argument in more):
        shards = shards[:1]
    runs = [start(*common, "--results", str(RESULTS / "sampled.tsv"), shard, *more) for shard in shards]
    return max(abs(run.wait()) for run in runs)


def digests(more: list[str]) -> int:
    run = start("--target", "generic", "--width", "base", *DIGEST_INPUTS, "--json", *more, stdout=subprocess.PIPE)
    output = run.communicate()[0]
    if run.returncode:
        failed = [line for line in output.decode().splitlines() if "FAILED" in line]
        print(*failed, "The digests stay as they were, since the run failed.", sep="\n", file=sys.stderr)
        return 1
    rows = json.loads(output)["results"]
    known = read_digests() | {(row["function"], row["type"]): row["digest"] for row in rows if "digest" in row}
    lines = [("function", "type", "digest"), *((*key, digest) for key, digest in sorted(known.items()))]
    DIGESTS.write_text("".join("\t".join(line) + "\n" for line in lines))
    return 0


def main() -> int:
    tasks = {task.__name__: task for task in (exhaustive, sampled, digests)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        print(__doc__, file=sys.stderr)
        return 2
    return tasks[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
