"""Time OpenMM, sasmodels and CLBlast under the layer beside the runtime alone, and compare their bits."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from utils.bench import comparing
from utils.bench.comparing import ALONE, DEFAULT, Results, measure, ratio, workers
from utils.bench.markdown import table
from utils.bench.real_worker import WORKLOADS
from utils.runtimes import ROOT

WORKER = Path(__file__).parent / "real_worker.py"
PACKAGES = ("python3-simtk", "libopenmm-plugins", "python3-sasmodels", "libclblast1")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(WORKLOADS))
    options = comparing.read_options(parser, [DEFAULT], rounds=7)
    names = options.names or list(WORKLOADS)
    if unknown := set(names) - set(WORKLOADS):
        parser.error(f"{min(unknown)} is none of {', '.join(WORKLOADS)}")
    if subprocess.run([ROOT / "utils/install-packages", *PACKAGES], stdout=sys.stderr).returncode:
        return 1

    results, ways = Results(), [ALONE, *options.ways]
    for runtime in options.on:
        for name in names:
            # Each starts with empty caches, in processes of its own.
            with tempfile.TemporaryDirectory() as caches, workers(WORKER, runtime, ways, Path(caches)) as started:
                measure(results, runtime, started, {name: name}, options.rounds)
    timed = comparing.columns(options.on, ways)
    starts = [[f"`{name}`", *(ratio(results.first, *column, [name]) for column in timed.values())] for name in names]
    text = comparing.run_table(results, options.on, ways, names) + "\n" + table(["first start", *timed], starts)
    print(text, end="")
    if options.write:
        comparing.write_tables("real programs", text)
    return 0


if __name__ == "__main__":
    sys.exit(main())
