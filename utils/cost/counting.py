"""From a compiler's listings to the figures of each subject."""

import re
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utils.cost.compilers.common import Compile, Compiler, CostError
from utils.cost.listing import Listing
from utils.cost.simulator.wave import Lanes, Launch, SimulatorError
from utils.cost.subjects import Call, Program, Subject
from utils.suite.tables import ordinary_ranges

GROUP = 64
ELEMENTS = 1 << 20
NUMBERS = {"float": "f4", "double": "f8", "int": "i4", "uint": "u4", "ulong": "u8", "uchar": "u1"}


@dataclass(frozen=True)
class Cost:
    static: int
    ordinary: int
    registers: int
    spills: int


def ordinary_arguments(call: Call, count: int = GROUP) -> list[Lanes]:
    """An array for each of the kernel's buffers."""
    name = re.sub("^(half|native|fast)_", "", call.name)
    table = ordinary_ranges()
    ranges = next((ranges for names, ranges in table.items() if name in names.split(",")), table["-"])
    random = np.random.RandomState(zlib.crc32(name.encode()))
    arrays = []
    for index, letter in enumerate(call.letters):
        low, high = ranges[index] if index in call.inputs else (0, 0)
        values = random.uniform(low, high, count * (4 if letter == "V" else 1))
        arrays.append(values.astype(NUMBERS[call.type_of(letter).rstrip("4")]))
    return arrays


def launch_of(subject: Subject) -> Launch:
    """A whole kernel has the benchmark's sizes and inputs, and runs the work-group a third of the way along."""
    if isinstance(subject, Call):
        return Launch(ordinary_arguments(subject), (GROUP, 1), (GROUP, 1))
    kind, *extents = re.findall(r"// run: (\w+) (\d+)x?(\d*)(?: / (\d+)x(\d+))?", subject.source)[0]
    size, local = (int(extents[0]), int(extents[1] or 1)), (int(extents[2] or GROUP), int(extents[3] or 1))
    words = np.random.RandomState(1).randint(0, 1 << 32, ELEMENTS, np.uint32)
    inputs = (words / 2**32 if kind in ("float", "double") else words).astype(NUMBERS[kind])
    group = tuple(whole // part // 3 for whole, part in zip(size, local, strict=True))
    return Launch([np.zeros_like(inputs), inputs], size, local, group, "get_global_size" in subject.source)


def path_length(compiler: Compiler, subject: Subject, listing: Listing) -> int:
    if not listing.jumps:
        return listing.size
    if not compiler.simulate or subject.type not in ("float", "double", "kernel"):
        return listing.shortest_path()
    try:
        with np.errstate(all="ignore"):
            return compiler.simulate(listing, launch_of(subject))[0]
    except SimulatorError as error:
        raise CostError(f"{compiler.name}, {subject.symbol}: {error}") from error


def listings_of(compile_subjects: Compile, subjects: Sequence[Subject]) -> dict[str, Listing]:
    """With those of the calls' frames."""
    frames = {subject.frame.symbol: subject.frame for subject in subjects if isinstance(subject, Call)}
    with tempfile.TemporaryDirectory() as folder:
        return compile_subjects([*subjects, *frames.values()], Path(folder))


def costs_of(compiler: Compiler, subjects: Sequence[Subject], listings: dict[str, Listing]) -> dict[Subject, Cost]:
    """A call's counts leave out its frame: the indices, the loads and the stores."""
    costs = {}
    for subject in (subject for subject in subjects if subject.symbol in listings):
        listing = listings[subject.symbol]
        around = 0 if isinstance(subject, Program) else listings[subject.frame.symbol].size - subject.own_instructions
        static, ordinary = (max(n - around, 1) for n in (listing.size, path_length(compiler, subject, listing)))
        costs[subject] = Cost(static, ordinary, listing.registers, listing.spills)
    return costs
