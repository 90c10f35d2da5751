"""The bundle for a machine with a GPU, on the mock of NVIDIA's driver and on lavapipe."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile

import pytest
from backend_tools import needs_translator
from linking import path_with

from tests.conftest import need_runtime
from utils.runtimes import BUILD, ROOT
from utils.suite.proofs import DIGESTS

pytestmark = needs_translator
MOCK = {"LD_LIBRARY_PATH": str(BUILD / "tests/mock-cuda"), "MOCK_CUDA_IDLE": "1"}


def module(name, *arguments, status=0, environment=None):
    command = [sys.executable, "-B", "-m", f"utils.gpu.{name}", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a bundle")
    need_runtime("lavapipe"), need_runtime("pocl")
    names = ["exp", "ocean", "particles", "scattering", "tiled"]
    module("bundle", "-o", folder / "bundle.tar.gz", *names, environment=os.environ | {"PATH": path_with("nvcc")})
    with tarfile.open(folder / "bundle.tar.gz") as archive:
        archive.extractall(folder)
    return folder / "gpu-bundle"


def run(bundle, *arguments, status=0):
    environment = need_runtime("debian-lavapipe").environment() | MOCK
    done = subprocess.run([bundle / "run", *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_parts_run_and_need_no_more_ptx(bundle, tmp_path):
    before = set((bundle / "ptx").iterdir())
    parts = [line.split()[0] for line in (bundle / "parts.tsv").read_text().splitlines()[1:] if "-all-" not in line]
    run(bundle, "--vulkan", "vulkan", "--opencl", need_runtime("debian-pocl").icd, tmp_path / "results", *parts)
    assert set((bundle / "ptx").iterdir()) == before
    # The mock leaves half and double undone, which must show.
    said = module("summary", tmp_path / "results", status=1)
    assert "clcspv-" not in said and "exp double nvidia: " in said
    assert re.search(r"cuda-speed: ended.*\n    float: [\d.]+ of the peer's time over 1 functions", said)
    assert re.search(r"vulkan-generic: ended.*\n    3 ok\nvulkan-own", said)
    assert re.search(r"vulkan-soft: ended.*\n    1 ok\n", said)
    assert re.search(r"vulkan-programs: ended.*\n    ocean: [\d.]+ of the driver's time.*\n    particles: ", said)
    assert re.search(r"opencl-programs: ended.*\n    scattering: .*other bits\n    tiled: ", said)
    assert "division: half not tried, float right" in said and "not that on a CPU" not in said

    # A run that is out of time keeps what it has, and says what it lacks.
    said = run(bundle, "--seconds", "1", tmp_path / "results", "cuda-all-nvidia", "cuda-all-rounded")
    assert "cuda-all-nvidia: ran out of time" in said and "cuda-all-rounded: no time was left" in said
    assert "vulkan-generic: ended" in module("summary", tmp_path / "results", status=1)


def test_the_summary_compares_digests_in_a_report_that_was_cut(tmp_path):
    row = next(row for row in DIGESTS.stored() if row["target"] == "generic")
    for digest, status in ((row["digest"], 0), ("0", 1)):
        line = json.dumps(row | {"target": "ieee", "verdict": "ok", "digest": digest})
        (tmp_path / "results").write_text(f'# part cuda-ieee\n{{\n  "results": [\n    {line},\n    {line[:40]}')
        said = module("summary", tmp_path / "results", status=status)
        assert said.startswith("cuda-ieee: was cut\n    1 ok\n") and ("not the stored one" in said) == bool(status)


def test_the_summary_compares_a_programs_digest(tmp_path):
    times = dict.fromkeys(("first", "seconds", "own_first", "own_seconds"), 1)
    line = json.dumps({"function": "ocean", **times, "digest": "1", "own_digest": "2", "expected": "2"})
    (tmp_path / "results").write_text(f"# part vulkan-programs\n{line}\n")
    assert "ocean: the digest is not that on a CPU" in module("summary", tmp_path / "results", status=1)


def test_bad_input(tmp_path):
    for name in ("run", "parts.tsv"):
        shutil.copy(ROOT / "utils/gpu" / name, tmp_path)
    assert "no part is named $(x)" in run(tmp_path, tmp_path / "results", "$(x)", status=2)
    assert "needs a positive number" in run(tmp_path, "--seconds", "a[$(x)]", tmp_path / "results", status=2)
    assert "no file of the bundle's script" in module("summary", tmp_path / "parts.tsv", status=2)
    assert "nonsense" in module("bundle", "-o", tmp_path / "bundle.tar.gz", "nonsense", status=1)
    assert {path.name for path in tmp_path.iterdir()} == {"run", "parts.tsv"}
