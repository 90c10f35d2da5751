"""Runs generated programs, and every builtin with constant operands, by each way to each driver."""

import argparse
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from tests.conftest import need_runtime
from tests.programs import constants
from tests.programs.generator import LEAVES_APART, ROUND_TRIP, generate
from tests.programs.ways import open_way, unequal
from tests.remote_device import DeviceError

STRICT, FLUSH, KEEP = "--strict-arithmetic", "--flush-subnormals", "--no-flush-subnormals"
ROUGH_DIVISION = f"--target={Path(__file__).parent}/rough-division.ini"
SHADER_DRIVERS = ("debian-lavapipe", "lavapipe", "swiftshader")
ROADS = [(name, road) for name in ("pocl", "intel") for road in ("spirv", "source")]
WAYS = [
    *ROADS,
    ("debian-pocl", "source"),
    ("clover", "spirv"),
    ("intel", "optimised", STRICT, "--target=ieee"),
    *((name, "auto") for name in SHADER_DRIVERS),
    *((name, "optimised", STRICT) for name in SHADER_DRIVERS),
]
"""Those that promise a program's own arithmetic. The source road to Mesa's runtimes does not, and says so."""
OTHER_WAYS = [
    ("pocl", "optimised", STRICT),
    ("intel", "spirv", FLUSH),
    *((name, "auto", KEEP) for name in SHADER_DRIVERS),
    ("lavapipe", "linked", STRICT, KEEP),
    ("lavapipe", "auto", ROUGH_DIVISION),
    ("intel", "spirv", ROUGH_DIVISION),
    ("pocl", "spirv", FLUSH, ROUGH_DIVISION),
]
"""Those that are no default. They take a tenth of a long run's programs."""
BUILTIN_WAYS = [
    *ROADS,
    ("clover", "spirv"),
    ("clover", "linked"),
    ("rusticl", "source"),
    *((name, "auto") for name in SHADER_DRIVERS),
    *((name, "optimised", STRICT) for name in SHADER_DRIVERS),
]
BEYOND = {
    "intel source": ROUND_TRIP,
    **dict.fromkeys(("clover", "debian-lavapipe", "swiftshader"), LEAVES_APART),
}
"""By the start of a way's name. The layer warns of the first; the drivers get the second wrong by themselves."""
MISCOMPILED = {("pocl source", 852), ("pocl source", 1417), (f"debian-lavapipe optimised {STRICT}", 1696)}
"""By the driver's own compiler, which we cannot prevent there. The first is like cases/uneven-sines.cl, the
second is wrong without us too, and spirv-opt makes the third into cases/select-zero.comp."""
NO_PROMISE = {"clover spirv": ("ctz", "popcount"), "clover linked": ("ctz", "mix", "smoothstep", "cross")}
"""Clover's OpenCL C 1.1 lacks the first two, and it may fold a formula's steps unless arithmetic is strict."""

generated = cache(generate)


def program_faults(way, seed):
    """None if the way cannot run the program."""
    if (way.name, seed) in MISCOMPILED:
        return None
    is_glsl = way.runtime.is_vulkan
    each = generated(seed, is_glsl, KEEP not in way.switches if is_glsl else FLUSH in way.switches)
    if each.scalar not in way.types or any(
        way.name.startswith(start) and BEYOND[start] in each.traits for start in BEYOND
    ):
        return None
    got = way.run(each.program)[..., : each.expected.shape[-1]]
    wrong = [tuple(at) for at in np.argwhere(unequal(got, each.expected))]
    return [f"program {seed}: at {at}, {got[at]!r}, not {each.expected[at]!r}" for at in wrong[:1]]


def call_faults(way, call, count=None):
    """None if the way cannot run the call."""
    if call.scalar not in way.types | {"int", "uint"} or call.text.startswith(NO_PROMISE.get(way.name, ())):
        return None
    return list(constants.differences(way, call, count))


def calls_for(way):
    return list(constants.glsl_calls() if way.runtime.is_vulkan else constants.opencl_calls())


def try_all(way, find_faults, cases):
    """How many of the cases ran, and their faults. A module that is not valid, or a crash, is one."""
    ran, faults = 0, []
    for case in cases:
        try:
            found = find_faults(way, case)
        except (AssertionError, DeviceError) as error:
            found = [f"{case}: {' '.join(str(error).split())[:300]}"]
        ran += found is not None
        faults += found or []
    return ran, faults


def run_way(words, seeds):
    """Without seeds, the builtins."""
    start = time.monotonic()
    with open_way(need_runtime(words[0]), *words[1:]) as way:
        ran, faults = try_all(way, *((program_faults, seeds) if seeds else (call_faults, calls_for(way))))
    summary = f"{ran} {'programs' if seeds else 'builtins'}, {len(faults)} faults, {time.monotonic() - start:.0f} s"
    print("".join(f"{way.name}: {line}\n" for line in [*faults, summary]), end="", flush=True)
    return not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=2000, help="of each language")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--no-builtins", action="store_true")
    parser.add_argument("--only", default="", metavar="REGEX", help="the ways whose names match")
    parser.add_argument("--show", choices=["opencl", "glsl"], help="print the first program, and run nothing")
    options = parser.parse_args()
    if options.show:
        print(generate(options.first, options.show == "glsl").program.source, end="")
        return 0
    seeds = range(options.first, options.first + options.programs)
    jobs = [(words, seeds) for words in WAYS if seeds]
    jobs += [(words, seeds[: max(len(seeds) // 10, 100)]) for words in OTHER_WAYS if seeds]
    jobs += [(words, None) for words in BUILTIN_WAYS if not options.no_builtins]
    with ProcessPoolExecutor() as pool:
        done = [pool.submit(run_way, words, each) for words, each in jobs if re.search(options.only, " ".join(words))]
        return 0 if done and all([job.result() for job in done]) else 1


if __name__ == "__main__":
    sys.exit(main())
