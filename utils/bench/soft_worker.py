"""Times soft double on the one runtime that the environment gives, and prints the figures as JSON."""

import ctypes
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl

from utils.bench.worker import Launch

COUNT, REPEATS, ROUNDS = 1 << 15, 64, 9
OPERATIONS = {
    "add": "y[i] = a[i] + b[i]",
    "multiply": "y[i] = a[i] * b[i]",
    "divide": "y[i] = a[i] / b[i]",
    "compare": "((global int *)y)[i] = a[i] < b[i]",
    "narrow": "((global float *)y)[i] = a[i]",
    "fma": "y[i] = fma(a[i], b[i], a[i + 1])",
    "sqrt": "y[i] = sqrt(a[i])",
}
KERNELS = ("stencil", "oscillator", "fractal", "nbody", "scattering")
SOFT, HARD = ["--soft-double"], ["--target=ieee"]


def module(source: str, options: list[str]) -> bytes:
    command = ["clcspv", "compile", "--strict-arithmetic", *options, "-", "-o", "-"]
    return subprocess.run(command, input=source.encode(), stdout=subprocess.PIPE, check=True).stdout


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(first: Callable[[], float], second: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The median of each."""
    return [statistics.median(each) for each in zip(*((first(), second()) for _ in range(rounds)), strict=True)]


def time_operation(queue: Any, peer: ctypes.CDLL, name: str) -> list[float]:
    """Nanoseconds for ours, and for compiler-rt's if it has one. Signs, exponents up to 2^30 and digits are random."""
    random = np.random.default_rng(1)
    arrays = [np.ldexp(random.uniform(-1, 1, COUNT + 1), random.integers(-30, 30, COUNT + 1)) for _ in range(3)]
    buffers = [cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in arrays]
    source = "kernel void k(global double *restrict y, global const double *a, global const double *b)"
    source += f"{{ size_t i = get_global_id(0); {OPERATIONS[name]}; }}"
    (kernel,) = cl.Program(queue.context, module(source, SOFT)).build().all_kernels()
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in arrays]

    def ours() -> float:
        return seconds_of(lambda: kernel(queue, (COUNT, REPEATS), (1024, 1), *buffers).wait())

    def theirs() -> float:
        if not hasattr(peer, name):
            return 0
        return seconds_of(lambda: [getattr(peer, name)(*pointers, ctypes.c_size_t(COUNT)) for _ in range(REPEATS)])

    return [seconds / COUNT / REPEATS * 1e9 for seconds in in_turns(ours, theirs)]


def time_kernel(queue: Any, name: str) -> list[float]:
    """One of the whole kernels, with each float made a double."""
    source = (Path(__file__).parent / f"kernels/{name}.cl").read_text().replace("float", "double")
    source = re.sub(r"\b([\d.]+(e-?\d+)?)f\b", r"\1", source)
    soft, hard = (Launch(queue, source, module(source, options)) for options in (SOFT, HARD))
    if soft.digest() != hard.digest():
        sys.exit(f"{name} has other bits in software")
    return in_turns(soft.run, hard.run, 3)


def time_build(queue: Any) -> list[float]:
    """From source to the end of the first launch, less our compiler, which is the same for both."""

    def build(options: list[str]) -> float:
        source = f"// run: double 64\nkernel void k{time.time_ns()}(global double *y, global double *x)"
        source += "{ size_t i = get_global_id(0); y[i] = pow(x[i], x[i + 1]); }"
        return Launch(queue, source, module(source, options)).first

    return in_turns(lambda: build(SOFT), lambda: build([]), 3)


def main() -> None:
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    peer = ctypes.CDLL(sys.argv[1])
    figures = {name: time_operation(queue, peer, name) for name in OPERATIONS}
    figures |= {name: time_kernel(queue, name) for name in KERNELS}
    print(json.dumps(figures | {"building a kernel with `pow`": time_build(queue)}))


if __name__ == "__main__":
    main()
