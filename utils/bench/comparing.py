"""Time a program under the layer beside the runtime alone, in turns, and lay the ratios out as tables."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from utils.bench.markdown import table
from utils.runtimes import ROOT, RUNTIMES

PAGE = ROOT / "docs/reference/programs.md"
ALONE, DEFAULT, SOURCE = "alone", "default", "source"
LAYER_OPTIONS: dict[str, list[str]] = {DEFAULT: [], SOURCE: ["--road", "source"]}
NAMES = {"pocl": "PoCL", "intel": "Intel", "clover": "Clover"}


class Worker:
    """A process on one core, which answers each line of its input with a line of JSON."""

    def __init__(self, name: str, command: list[str], environment: dict[str, str]) -> None:
        self.name = name
        pinned = ["taskset", "-c", str(max(os.sched_getaffinity(0))), *command]
        self.process = subprocess.Popen(
            pinned, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def send(self, line: str) -> Any:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            os.write(self.process.stdin.fileno(), f"{line}\n".encode())
        return json.loads(self.process.stdout.readline() or sys.exit(f"the program failed ({self.name})"))

    def ask(self, **request: str) -> Any:
        return self.send(json.dumps(request))


@contextmanager
def running(started: dict[str, Worker]) -> Iterator[dict[str, Worker]]:
    """Waits until each worker is ready, and ends them all afterwards."""
    with ExitStack() as stack:
        for worker in started.values():
            stack.enter_context(worker.process)
        for worker in started.values():
            worker.ask()
        yield started


def opencl_worker(script: Path, runtime: str, way: str, caches: Path) -> Worker:
    """Starts a script such as worker.py. `way` is ALONE, DEFAULT, SOURCE or a target."""
    environment = RUNTIMES[runtime].environment() | {"POCL_CPU_MAX_CU_COUNT": "1"}
    folder = caches / runtime / quote(way, safe="")
    environment |= {name: str(folder / name) for name in ("CLCSPV_CACHE_DIR", "POCL_CACHE_DIR", "HOME")}
    layer = [] if way == ALONE else ["clcspv", "run", *LAYER_OPTIONS.get(way, ["--target", way]), "--"]
    # Debian's Python, which has Debian's PyOpenCL.
    return Worker(f"{runtime}, {way}", [*layer, "/usr/bin/python3", "-P", str(script)], environment)


def workers(script: Path, runtime: str, ways: Sequence[str], caches: Path) -> AbstractContextManager[dict[str, Worker]]:
    return running({way: opencl_worker(script, runtime, way, caches) for way in ways})


@dataclass
class Results:
    """Each is keyed by the runtime, the way and the kernel."""

    run: dict[tuple[str, str, str], float] = field(default_factory=dict)
    first: dict[tuple[str, str, str], float] = field(default_factory=dict)
    cached: dict[tuple[str, str, str], float] = field(default_factory=dict)
    digests: dict[tuple[str, str, str], str] = field(default_factory=dict)

    def agreement(self, way: str, name: str) -> str:
        digests = {digest for key, digest in self.digests.items() if key[1:] == (way, name)}
        return "same" if len(digests) == 1 else "differ"


def measure(results: Results, runtime: str, started: dict[str, Worker], loads: dict[str, str], rounds: int) -> None:
    """`loads` has, by name, what the workers are to load. The first of them is the peer."""
    for name, load in loads.items():
        for way, worker in started.items():
            answer = worker.ask(load=load)
            results.first[runtime, way, name] = answer["seconds"]
            results.digests[runtime, way, name] = answer["digest"]
        times = [[worker.ask()["seconds"] for worker in started.values()] for _ in range(rounds)]
        # A shared core changes its speed by the second, so each time counts beside that of the same round.
        for index, way in enumerate(started if times else ()):
            results.run[runtime, way, name] = statistics.median(row[index] / row[0] for row in times)


def ratio(times: dict[tuple[str, str, str], float], runtime: str, way: str, names: Sequence[str]) -> str:
    return f"{statistics.geometric_mean(times[runtime, way, name] / times[runtime, ALONE, name] for name in names):.2f}"


def columns(runtimes: Sequence[str], ways: Sequence[str]) -> dict[str, tuple[str, str]]:
    return {f"{NAMES[runtime]}, {way}": (runtime, way) for way in ways[1:] for runtime in runtimes}


def run_table(results: Results, runtimes: Sequence[str], ways: Sequence[str], names: Sequence[str]) -> str:
    timed = columns(runtimes, ways)
    rows = [[f"`{name}`", *(ratio(results.run, *column, [name]) for column in timed.values())] for name in names]
    for row, name in zip(rows, names, strict=True):
        row += [results.agreement(way, name) for way in ways]
    means = (f"**{ratio(results.run, *column, names)}**" for column in timed.values())
    rows.append(["**geometric mean**", *means, *[""] * len(ways)])
    return table(["run time", *timed, *(f"bits, {way}" for way in ways)], rows)


def read_options(parser: argparse.ArgumentParser, ways: list[str], rounds: int) -> argparse.Namespace:
    """Adds the options that every comparison has."""
    parser.add_argument("--on", nargs="+", choices=NAMES, default=["pocl", "intel"], help="the runtimes to time")
    parser.add_argument("--ways", nargs="+", default=ways, help="default, source (road), targets or profiles")
    parser.add_argument("--rounds", type=int, default=rounds)
    parser.add_argument("--write", action="store_true", help=f"put the tables into {PAGE.relative_to(ROOT)}")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds is at least 1")
    need_runtimes(parser, options.on)
    return options


def need_runtimes(parser: argparse.ArgumentParser, names: Sequence[str]) -> None:
    for name in names:
        if not RUNTIMES[name].present:
            parser.error(RUNTIMES[name].absence)


def write_tables(mark: str, text: str, page: Path = PAGE) -> None:
    marked = rf"(?s)(?<=<!-- {mark} -->\n).*?(?=<!-- end -->)"
    page.write_text(re.sub(marked, lambda _: text, page.read_text(), count=1))
