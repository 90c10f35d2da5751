"""Time whole kernels, from source, under the layer beside the runtime alone, and compare their bits across runtimes."""

import argparse
import sys
import tempfile
from pathlib import Path

from utils.bench import comparing
from utils.bench.application import application
from utils.bench.comparing import ALONE, DEFAULT, SOURCE, Results, Worker, measure, ratio, workers
from utils.bench.markdown import table

HERE = Path(__file__).parent
WORKER = HERE / "worker.py"
KERNELS = {file.stem: file for file in sorted(HERE.glob("kernels/*.cl"))}


def measure_builds(
    results: Results, runtime: str, started: dict[str, Worker], sources: dict[str, str], sizes: list[int]
) -> None:
    """In new processes after measure(), which has filled the caches for the sources."""
    for way, worker in started.items():
        for name, source in sources.items():
            results.cached[runtime, way, name] = worker.ask(load=source)["seconds"]
        for count in sizes:
            for times in (results.first, results.cached):
                times[runtime, way, f"application {count}"] = worker.ask(build=application(count))["seconds"]


def build_table(results: Results, runtimes: list[str], ways: list[str], names: list[str], sizes: list[int]) -> str:
    timed = comparing.columns(runtimes, ways)
    programs = {"a kernel, with its first launch": names}
    programs |= {f"an application of {count} kernels": [f"application {count}"] for count in sizes}
    rows = [
        [f"{title}: {kind}", *(ratio(times, *column, parts) for column in timed.values())]
        for title, parts in programs.items()
        for kind, times in (("first", results.first), ("cached", results.cached))
    ]
    return table(["build time", *timed], rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", metavar="KERNEL", help=f"{', '.join(KERNELS)}, or a file like theirs")
    parser.add_argument("--applications", nargs="*", type=int, default=[8, 20], metavar="KERNELS")
    parser.add_argument("--quick", action="store_true", help="time no builds, and do not run Clover for its bits")
    options = comparing.read_options(parser, [DEFAULT, SOURCE, "cpu"], rounds=15)
    for_bits = [] if options.quick or "clover" in options.on else ["clover"]
    comparing.need_runtimes(parser, for_bits)
    try:
        sources = {Path(name).stem: KERNELS.get(name, Path(name)).read_text() for name in options.kernels or KERNELS}
    except OSError as error:
        parser.error(str(error))

    results, ways = Results(), [ALONE, *options.ways]
    with tempfile.TemporaryDirectory() as caches:
        for runtime in options.on:
            with workers(WORKER, runtime, ways, Path(caches)) as started:
                measure(results, runtime, started, sources, options.rounds)
            if not options.quick:
                with workers(WORKER, runtime, ways, Path(caches)) as started:
                    measure_builds(results, runtime, started, sources, options.applications)
        # Only the default promises the same bits on a device that is no CPU with fma.
        for runtime in for_bits:
            with workers(WORKER, runtime, [way for way in ways if way == DEFAULT], Path(caches)) as started:
                measure(results, runtime, started, sources, 0)
    text = comparing.run_table(results, options.on, ways, list(sources))
    if not options.quick:
        text += "\n" + build_table(results, options.on, ways, list(sources), options.applications)
    print(text, end="")
    if options.write:
        comparing.write_tables("programs", text)
    return 0


if __name__ == "__main__":
    sys.exit(main())
