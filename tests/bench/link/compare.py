"""Times the whole `clcspv link` process beside spirv-link joining the same kernel to Debian's libclc.

Usage: python3 tests/bench/link/compare.py [BUILD]
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIBCLC = Path("/usr/lib/clc/spirv64-mesa3d-.spv")
SOURCE = "kernel void k(global float *a) { size_t i = get_global_id(0); a[i] = exp(a[i]) + sin(a[i]); }"
ROUNDS = 5
OURS_PER_ROUND = 40


def seconds(command):
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(command[0], command, os.environ), 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - start


def peak_megabytes(command):
    """Through GNU time: a child of Python would start with Python's own peak."""
    return int(subprocess.run(["time", "-f", "%M", *command], stderr=subprocess.PIPE, check=True).stderr) * 1024 / 1e6


def compare(clcspv, folder):
    kernel, profile = str(folder / "kernel.spv"), folder / "native.ini"
    profile.write_text("[profile]\nformat = 1\nbase = generic\nnative = exp sin\n")
    subprocess.run([clcspv, "compile", "--target", profile, "-", "-o", kernel], input=SOURCE.encode(), check=True)
    # Debian's file has imports of its own that nothing defines.
    peer = ["spirv-link", "--allow-partial-linkage", kernel, str(LIBCLC), "-o", str(folder / "peer.spv")]
    commands = {"spirv-link with libclc": peer}
    for target in ("generic", "cpu"):
        commands[f"clcspv link, {target}"] = [
            clcspv,
            "link",
            "--target",
            target,
            kernel,
            "-o",
            f"{folder}/{target}.spv",
        ]

    times = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            times[name].append(
                statistics.median(seconds(command) for _ in range(1 if command is peer else OURS_PER_ROUND))
            )
    print(f"{'':24}{'median ms':>10}{'times as fast':>22}{'peak MB':>10}{'output bytes':>14}")
    for name, command in commands.items():
        ratios = [a / b for a, b in zip(times["spirv-link with libclc"], times[name], strict=True)]
        speed = f"{statistics.median(ratios):.0f} ({min(ratios):.0f} to {max(ratios):.0f})"
        size = Path(command[-1]).stat().st_size
        print(
            f"{name:24}{statistics.median(times[name]) * 1e3:10.1f}{speed:>22}{peak_megabytes(command):10.1f}{size:14}"
        )


def main():
    build = Path(sys.argv[1] if len(sys.argv) > 1 else os.environ.get("CLCSPV_BUILD", "build"))
    needs = {
        "spirv-tools": shutil.which("spirv-link"),
        "time": shutil.which("time"),
        "libclc-15 or later": LIBCLC.exists(),
    }
    for package, present in needs.items():
        if not present:
            sys.exit(f"install the package {package}")
    if not (build / "bin/clcspv").exists():
        sys.exit(f"{build}/bin/clcspv is missing: build first")
    with tempfile.TemporaryDirectory() as folder:
        compare(str(build / "bin/clcspv"), Path(folder))


if __name__ == "__main__":
    main()
