"""The benchmark of whole kernels runs, and tells equal bits from unequal ones. Its times are not judged."""

import re
import subprocess
import sys

from tests.conftest import need_runtime
from utils.bench.real_programs import WORKLOADS
from utils.runtimes import ROOT

KERNEL = """// run: float 4096
kernel void k(global float *out, global float *in) { out[get_global_id(0)] = erf(in[get_global_id(0)]); }
"""


def benchmark(*words):
    return subprocess.run([sys.executable, "-B", "-m", *map(str, words)], cwd=ROOT, capture_output=True, text=True)


def test_a_users_kernel_has_the_same_bits_only_under_the_layer(build, tmp_path):
    need_runtime("pocl"), need_runtime("intel")
    (tmp_path / "mine.cl").write_text(KERNEL)
    done = benchmark("utils.bench.programs", tmp_path / "mine.cl", "--quick", "--rounds=1", "--ways", "default")
    assert re.search(r"^\| `mine` \| [\d.]+ \| [\d.]+ \| differ \| same \|$", done.stdout, re.MULTILINE), done.stderr


def test_an_unknown_workload_is_refused_with_the_known_ones():
    done = benchmark("utils.bench.real_programs", "absent")
    assert done.returncode == 2 and "absent is none of" in done.stderr and min(WORKLOADS) in done.stderr
