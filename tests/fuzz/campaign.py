"""Runs the fuzz targets, one after another. The corpus and the findings stay in the build folder, under fuzz/."""

import argparse
import resource
import subprocess
import sys

from tests.fuzz.seeds import write_seeds
from tests.linking import sanitized
from utils.runtimes import BUILD

TARGETS = ("profile", "reader", "reflection", "linker", "joiner")


def fuzzer(target):
    """The command that runs a target."""
    length = 2048 if target == "profile" else 32768
    options = [f"-max_len={length}", "-timeout=20", "-print_funcs=0", "-malloc_limit_mb=64"]
    # What the joiner leaves to spirv-link is that tool's to get right.
    return ["env", "CLCSPV_SPIRV_LINK=false", *sanitized(f"fuzz/{target}"), *options]


def processor_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def run_target(target, seconds):
    """libFuzzer counts by the clock, so on a busy machine it is started again until it has had its time."""
    corpus = write_seeds(target, BUILD / "fuzz/corpus" / target)
    command = fuzzer(target)
    start = processor_seconds()
    while (left := seconds - (processor_seconds() - start)) > 0:
        options = [f"-max_total_time={max(round(left), 30)}", f"-artifact_prefix={BUILD}/fuzz/{target}-"]
        if subprocess.run([*command, *options, "-verbosity=0", "-print_final_stats=1", corpus]).returncode:
            return False
    print(f"{target}: nothing found in {processor_seconds() - start:.0f} s of processor time", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600, help="of processor time for each target")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}; all by default")
    options = parser.parse_args()
    if set(options.targets) - set(TARGETS):
        parser.error(f"the targets are {', '.join(TARGETS)}")
    return 0 if all([run_target(target, options.seconds) for target in options.targets or TARGETS]) else 1


if __name__ == "__main__":
    sys.exit(main())
