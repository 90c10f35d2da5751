"""Shows how the time and memory of `clcspv link` grow with a module: by the same amount for each byte.

Usage: /usr/bin/python3 tests/bench/link/scaling.py
"""

import resource
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path[:0] = [str(ROOT / folder) for folder in (".", "tests", "tests/builtins")]

from compare import peak_megabytes, seconds  # noqa: E402
from linking import CLCSPV  # noqa: E402
from spirv_text import FLOAT, INT, Call, Module  # noqa: E402

USUAL_KERNELS = 100
ROUNDS = 15
CALLS = [
    Call("exp", FLOAT, (FLOAT,)),
    Call("sin", FLOAT * 4, (FLOAT * 4,)),
    Call("OpConvertFToS", INT, (FLOAT,), ("SaturatedConversion",)),
    Call("OpGroupFAdd", FLOAT, (2, "Reduce", FLOAT)),
]


def module_of(kernels):
    """Each kernel has a group size of its own, and so needs its own scratch and a longer interface."""
    m = Module()
    for index in range(kernels):
        _, (scalar, vector) = m.begin_kernel(f"k{index}", [FLOAT, FLOAT * 4])
        for call in CALLS:
            m.call(call, [vector if call.result.lanes > 1 else scalar])
        m.end()
    m.entry_points += [f"OpExecutionMode {x.split()[2]} LocalSize {i} 1 1" for i, x in enumerate(m.entry_points, 1)]
    return m.assemble()


def processor_seconds(command):
    """Unlike the time on the clock, this leaves out waiting for other jobs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(kernels, folder):
    path = Path(folder, "in.spv")
    size = path.write_bytes(module_of(kernels))
    command = [str(CLCSPV), "link", str(path), "-o", f"{folder}/out.spv"]
    return size / 1e6, min(processor_seconds(command) for _ in range(ROUNDS)) * 1e3, peak_megabytes(command)


def main():
    with tempfile.TemporaryDirectory() as folder:
        least = measure(1, folder)
        print(f"One kernel takes {least[1]:.1f} ms and {least[2]:.1f} MB; the last two columns leave that out.")
        print(f"{'kernels':>8}{'input MB':>10}{'CPU ms':>9}{'peak MB':>9}{'ms per MB':>11}{'MB per MB':>11}")
        for kernels in (USUAL_KERNELS, 10 * USUAL_KERNELS, 100 * USUAL_KERNELS):
            size, time, peak = measure(kernels, folder)
            slopes = "".join(
                f"{(x - start) / (size - least[0]):11.0f}" for x, start in ((time, least[1]), (peak, least[2]))
            )
            print(f"{kernels:8}{size:10.3f}{time:9.1f}{peak:9.1f}{slopes}")


if __name__ == "__main__":
    main()
