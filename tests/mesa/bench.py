"""Time the drop-in beside Debian's libclc on rusticl: kernels, their first build, and the start of a program.

A process can load only one library, so processes with each file take turns. Arguments: drivers and functions to time.
"""

import json
import resource
import statistics
import subprocess
import sys
from dataclasses import replace

from utils.mesa.drivers import DRIVERS, Driver

TRANSCENDENTAL = (
    "exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan sinpi cospi tanpi asin acos atan asinpi acospi atanpi "
    "sinh cosh tanh asinh acosh atanh cbrt erf erfc tgamma lgamma pow powr pown rootn atan2 atan2pi"
)
BENCH = ("clcspv-bench", "--json", "--target=device", "--beside=none", "--form=float")
TURNS = 3
STARTS = 9

# Without a cache Mesa compiles at every launch. An empty one holds nothing from the other library.
WITH_CACHE = """
export MESA_SHADER_CACHE_DISABLE=false MESA_SHADER_CACHE_DIR=$(mktemp -d)
trap 'rm -r "$MESA_SHADER_CACHE_DIR"' EXIT
"$@"
"""


def times(driver: Driver, *command: str) -> list[float]:
    """Each function's, in the order of their names."""
    done = subprocess.run([*driver.prefix, *command], env=driver.environment(), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return [row["ours"] for row in sorted(json.loads(done.stdout)["results"][:-1], key=lambda row: row["function"])]


def kernel_times(driver: Driver, names: list[str]) -> list[float]:
    return times(driver, "sh", "-ec", WITH_CACHE, "sh", *BENCH, "--loop", "--rounds=3", *names)


def build_times(driver: Driver, names: list[str]) -> list[float]:
    return times(driver, *BENCH, "--source", "--build-time", "--rounds=1", *names)


def start_time(driver: Driver, _: list[str]) -> list[float]:
    """The processor time of a whole process that builds and runs a kernel which calls nothing of the library."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    build_times(driver, ["fabs"])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return [(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1e3]


def compare(driver: Driver, measure, names: list[str], turns: int) -> list[tuple[float, float]]:
    """Ours and Debian's, for each function. Other work on the machine can only add time, so the least counts."""
    runs = [[measure(side, names) for side in (driver, replace(driver, files=None))] for _ in range(turns)]
    ours, theirs = (map(min, zip(*side, strict=True)) for side in zip(*runs, strict=True))
    return list(zip(ours, theirs, strict=True))


def print_row(name: str, *pairs: tuple[float, float]) -> None:
    print(f"{name:15}", *(f"{ours:9.2f} {theirs:9.2f} {ours / theirs:6.2f} " for ours, theirs in pairs), flush=True)


def mean(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    return statistics.geometric_mean(a for a, _ in pairs), statistics.geometric_mean(b for _, b in pairs)


def report(driver: Driver, names: list[str]) -> None:
    print(f"{driver.name:15} {'ns: ours':>9} {'Debian':>9}  ratio  {'build ms':>9} {'Debian':>9}  ratio")
    kernels, builds = (compare(driver, measure, names, TURNS) for measure in (kernel_times, build_times))
    for name, *pairs in zip(names, kernels, builds, strict=True):
        print_row(name, *pairs)
    print_row("geometric mean", mean(kernels), mean(builds))
    print_row("cold start, ms", *compare(driver, start_time, [], STARTS))


def main() -> int:
    drivers = [name for name in sys.argv[1:] if name in DRIVERS] or ["rusticl", "rusticl-trixie"]
    names = [name for name in sys.argv[1:] if name not in DRIVERS] or TRANSCENDENTAL.split()
    for driver in map(DRIVERS.__getitem__, drivers):
        if obstacle := driver.obstacle():
            sys.exit(f"{driver.name}: {obstacle}")
        report(driver, sorted(set(names)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
