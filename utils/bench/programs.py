"""Time whole kernels, from source, under the layer beside the runtime alone, and compare their bits across runtimes."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from utils.bench.application import application
from utils.runtimes import ROOT, RUNTIMES

HERE = Path(__file__).parent
KERNELS = {file.stem: file for file in sorted(HERE.glob("kernels/*.cl"))}
PAGE = ROOT / "docs/programs.md"
ALONE, DEFAULT = "alone", "default"
NAMES = {"pocl": "PoCL", "intel": "Intel", "clover": "Clover"}


class Worker:
    """One process of worker.py, on one core. `way` is ALONE, DEFAULT or a target."""

    def __init__(self, runtime: str, way: str, caches: Path) -> None:
        environment = RUNTIMES[runtime].environment() | {"POCL_CPU_MAX_CU_COUNT": "1"}
        folder = caches / runtime / quote(way, safe="")
        environment |= {name: str(folder / name) for name in ("CLCSPV_CACHE_DIR", "POCL_CACHE_DIR")}
        layer = {ALONE: [], DEFAULT: ["clcspv", "run", "--"]}.get(way, ["clcspv", "run", "--target", way, "--"])
        core = str(max(os.sched_getaffinity(0)))
        # Debian's Python, which has Debian's PyOpenCL.
        command = ["taskset", "-c", core, *layer, "/usr/bin/python3", "-P", str(HERE / "worker.py")]
        self.name = f"{runtime}, {way}"
        self.process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, **request: str) -> Any:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            os.write(self.process.stdin.fileno(), f"{json.dumps(request)}\n".encode())
        return json.loads(self.process.stdout.readline() or sys.exit(f"the program failed ({self.name})"))


@contextmanager
def workers(runtime: str, ways: Sequence[str], caches: Path) -> Iterator[dict[str, Worker]]:
    with ExitStack() as stack:
        started = {way: Worker(runtime, way, caches) for way in ways}
        for worker in started.values():
            stack.enter_context(worker.process)
        for worker in started.values():
            worker.ask()
        yield started


@dataclass
class Results:
    """Each is keyed by the runtime, the way and the kernel."""

    run: dict[tuple[str, str, str], float] = field(default_factory=dict)
    first: dict[tuple[str, str, str], float] = field(default_factory=dict)
    cached: dict[tuple[str, str, str], float] = field(default_factory=dict)
    digests: dict[tuple[str, str, str], str] = field(default_factory=dict)


def measure(
    results: Results, runtime: str, ways: list[str], sources: dict[str, str], rounds: int, caches: Path
) -> None:
    with workers(runtime, ways, caches) as started:
        for name, source in sources.items():
            for way, worker in started.items():
                answer = worker.ask(load=source)
                results.first[runtime, way, name] = answer["seconds"]
                results.digests[runtime, way, name] = answer["digest"]
            times = [[worker.ask()["seconds"] for worker in started.values()] for _ in range(rounds)]
            # A shared core changes its speed by the second, so each time counts beside that of the same round.
            for index, way in enumerate(ways if times else ()):
                results.run[runtime, way, name] = statistics.median(row[index] / row[0] for row in times)


def measure_builds(
    results: Results, runtime: str, ways: list[str], sources: dict[str, str], sizes: list[int], caches: Path
) -> None:
    """After measure(), which has filled the caches for the sources."""
    with workers(runtime, ways, caches) as started:
        for way, worker in started.items():
            for name, source in sources.items():
                results.cached[runtime, way, name] = worker.ask(load=source)["seconds"]
            for count in sizes:
                for times in (results.first, results.cached):
                    times[runtime, way, f"application {count}"] = worker.ask(build=application(count))["seconds"]


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *rows])


def ratio(times: dict[tuple[str, str, str], float], runtime: str, way: str, names: Sequence[str]) -> str:
    return f"{statistics.geometric_mean(times[runtime, way, name] / times[runtime, ALONE, name] for name in names):.2f}"


def report(results: Results, runtimes: list[str], ways: list[str], names: list[str], sizes: list[int]) -> str:
    def agreement(way: str, name: str) -> str:
        digests = {digest for key, digest in results.digests.items() if key[1:] == (way, name)}
        return "same" if len(digests) == 1 else "differ"

    columns = [(runtime, way) for way in ways[1:] for runtime in runtimes]
    titles = [f"{NAMES[runtime]}, {way}" for runtime, way in columns]
    rows = [[f"`{name}`", *(ratio(results.run, *column, [name]) for column in columns)] for name in names]
    for row, name in zip(rows, names, strict=True):
        row += [agreement(way, name) for way in ways]
    rows.append(["**geometric mean**", *(f"**{ratio(results.run, *column, names)}**" for column in columns)])
    rows[-1] += [""] * len(ways)
    text = table(["run time", *titles, *(f"bits, {way}" for way in ways)], rows)
    if not results.cached:
        return text

    programs = {"a kernel, with its first launch": names}
    programs |= {f"an application of {count} kernels": [f"application {count}"] for count in sizes}
    rows = [
        [f"{title}: {kind}", *(ratio(times, *column, parts) for column in columns)]
        for title, parts in programs.items()
        for kind, times in (("first", results.first), ("cached", results.cached))
    ]
    return text + "\n" + table(["build time", *titles], rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", metavar="KERNEL", help=f"{', '.join(KERNELS)}, or a file like theirs")
    parser.add_argument("--on", nargs="+", choices=NAMES, default=["pocl", "intel"], help="the runtimes to time")
    parser.add_argument("--ways", nargs="+", default=[DEFAULT, "cpu"], help="`default`, or targets or profiles")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--applications", nargs="*", type=int, default=[8, 20], metavar="KERNELS")
    parser.add_argument("--quick", action="store_true", help="time no builds, and do not run Clover for its bits")
    parser.add_argument("--write", action="store_true", help=f"put the tables into {PAGE.relative_to(ROOT)}")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds is at least 1")
    for_bits = [] if options.quick or "clover" in options.on else ["clover"]
    for runtime in (*options.on, *for_bits):
        if not RUNTIMES[runtime].present:
            parser.error(RUNTIMES[runtime].absence)
    try:
        sources = {Path(name).stem: KERNELS.get(name, Path(name)).read_text() for name in options.kernels or KERNELS}
    except OSError as error:
        parser.error(str(error))

    results, ways = Results(), [ALONE, *options.ways]
    with tempfile.TemporaryDirectory() as caches:
        for runtime in options.on:
            measure(results, runtime, ways, sources, options.rounds, Path(caches))
            if not options.quick:
                measure_builds(results, runtime, ways, sources, options.applications, Path(caches))
        # Only the default promises the same bits on a device that is no CPU with fma.
        for runtime in for_bits:
            measure(results, runtime, [way for way in ways if way == DEFAULT], sources, 0, Path(caches))
    text = report(results, options.on, ways, list(sources), options.applications)
    print(text, end="")
    if options.write:
        marked = r"(?s)(?<=<!-- programs -->\n).*?(?=<!-- end -->)"
        PAGE.write_text(re.sub(marked, lambda _: text, PAGE.read_text(), count=1))
    return 0


if __name__ == "__main__":
    sys.exit(main())
