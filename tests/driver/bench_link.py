"""Time a link with the library already open, beside spirv-link on libclc. Runs in the build folder."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIBCLC = Path("/usr/lib/clc/spirv64-mesa3d-.spv")
BUILTINS = "exp log sin pow sqrt"
KERNEL = """
kernel void five(global float *p) {
    float x = p[get_global_id(0)];
    p[get_global_id(0)] = exp(x) + log(x) + sin(x) + pow(x, x) + sqrt(x);
}"""
TARGETS = ("generic", "cpu")
ROUNDS = 5
GOAL = 5000


def time_peer(module: Path) -> float:
    start = time.perf_counter()
    # libclc leaves some of its own imports unresolved.
    subprocess.run(
        ["spirv-link", "--allow-partial-linkage", module, LIBCLC, "-o", module.with_name("joined.spv")], check=True
    )
    return time.perf_counter() - start


def main() -> int:
    if not LIBCLC.exists():
        print(f"{LIBCLC} is missing: install the package mesa-opencl-icd", file=sys.stderr)
        return 1
    peer, ours = [], {target: [] for target in TARGETS}
    with tempfile.TemporaryDirectory() as folder:
        module, profile = Path(folder, "five.spv"), Path(folder, "unlinked.ini")
        profile.write_text(f"[profile]\nbase = generic\nnative = {BUILTINS}\n")
        subprocess.run(
            ["bin/clcspv", "compile", "--target", profile, "-", "-o", module], input=KERNEL.encode(), check=True
        )
        for _ in range(ROUNDS):
            peer.append(time_peer(module))
            for target, times in ours.items():
                times.append(float(subprocess.check_output(["tests/link-time", target, module])))
    print(f"spirv-link and libclc: {statistics.median(peer):.2f} s")
    for target, times in ours.items():
        ratio = statistics.median(p / t for p, t in zip(peer, times, strict=True))
        print(
            f"clcspv_link and {target}: {statistics.median(times) * 1e6:.0f} us, 1/{ratio:.0f} of it (goal: 1/{GOAL})"
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
