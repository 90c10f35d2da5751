"""How the time of a join grows with the number of modules. Usage: python3 tests/bench/link/joining.py"""

import os
import subprocess
import tempfile
from pathlib import Path

CLCSPV = Path(os.environ.get("CLCSPV_BUILD", Path(__file__).parents[3] / "build")) / "bin/clcspv"
SOURCE = b"""float f0000(float x) { return exp(x); }
float g0000(float x);
kernel void k0000(global float *p) { p[get_global_id(0)] = g0000(sin(*p)); }"""
COUNTS = (4, 40, 400, 4000)
LINES = ["-g", "--spirv-version=1.1"]


def cost(files):
    """The processor time in seconds, and the peak memory in MB."""
    process = subprocess.Popen([CLCSPV, "link", *files, "-o", "-"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def costs(options, folder):
    command = [CLCSPV, "compile", *options, "-", "-o", "-"]
    module = subprocess.run(command, input=SOURCE, capture_output=True, check=True).stdout
    for count in COUNTS:
        files = [Path(folder, f"{n}.spv") for n in range(count)]
        for n, file in enumerate(files):
            own = module.replace(b"k0000", b"k%04d" % n).replace(b"f0000", b"f%04d" % n)
            file.write_bytes(own.replace(b"g0000", b"f%04d" % ((n + 1) % count)))
        seconds, memory = min(cost(files) for _ in range(5))
        yield f"{seconds * 1000:,.0f} ms | {memory:.0f} MB"


print("| modules | time | peak memory | time with `-g` | peak memory with `-g` |\n|---|---|---|---|---|")
with tempfile.TemporaryDirectory() as folder:
    for count, plain, with_lines in zip(COUNTS, list(costs([], folder)), costs(LINES, folder), strict=True):
        print(f"| {count:,} | {plain} | {with_lines} |")
