"""Time soft double beside compiler-rt's and beside the hardware, and renew docs/reference/soft-double.md."""

import json
import os
import re
import subprocess
import sys

from utils.bench.markdown import table
from utils.runtimes import BUILD, ROOT, RUNTIMES

PAGE = ROOT / "docs/reference/soft-double.md"
PEER = BUILD / "soft-peer.so"
COLUMNS: dict[str, tuple[str, dict[str, str]]] = {
    "Intel, AVX-512": ("intel", {}),
    "Intel, AVX2": ("intel", {"CL_CONFIG_CPU_TARGET_ARCH": "core-avx2"}),
    "PoCL": ("pocl", {"POCL_CPU_MAX_CU_COUNT": "1"}),
}
OPERATIONS = 7
"""The worker's first figures; the others are beside the hardware."""


def measure(runtime: str, variables: dict[str, str]) -> dict[str, list[float]]:
    if not RUNTIMES[runtime].present:
        sys.exit(RUNTIMES[runtime].absence)
    # Debian's Python, which has Debian's PyOpenCL.
    command = ["taskset", "-c", str(max(os.sched_getaffinity(0))), "/usr/bin/python3", "-B", "-Wignore"]
    command += ["-m", "utils.bench.soft_worker", str(PEER)]
    environment = RUNTIMES[runtime].environment(cache=False) | variables
    return dict(
        json.loads(subprocess.run(command, env=environment, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
    )


def main() -> None:
    source = ROOT / "utils/bench/soft_peer.c"
    subprocess.run(["clang", "-O2", "-shared", "-fPIC", "-rtlib=compiler-rt", source, "-o", PEER], check=True)
    runs = [measure(*column) for column in COLUMNS.values()]
    rows = {name: [run[name] for run in runs] for name in runs[0]}
    names = list(rows)
    operations = {
        name: [f"{ours:.2f} ns" + (f", {peer / ours:.1f} times" if peer else "") for ours, peer in rows[name]]
        for name in names[:OPERATIONS]
    }
    kernels = {name: [f"{soft / hard:.1f}" for soft, hard in rows[name]] for name in names[OPERATIONS:]}
    text = PAGE.read_text()
    for head, figures in (("operation", operations), ("kernel", kernels)):
        lines = table([head, *COLUMNS], [[name, *cells] for name, cells in figures.items()])
        print(lines)
        text = re.sub(rf"(<!-- {head}s -->\n)(\|.*\n)*", rf"\1{lines}", text)
    PAGE.write_text(text)


if __name__ == "__main__":
    main()
