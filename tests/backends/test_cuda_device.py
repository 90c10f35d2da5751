"""The CUDA device of clcspv-ulp and clcspv-bench, against a mock of NVIDIA's driver."""

import json
import os
import subprocess

import pytest
from backend_tools import needs_translator
from linking import path_with

from tests.conftest import need_runtime, run_on
from utils.runtimes import BUILD

pytestmark = needs_translator
EXP = ["--target=nvidia", "--type=float", "--width=1", "--samples=500", "exp"]
BENCH = ["--target=nvidia", "--form=float", "--rounds=1", "exp"]


def tool(name, *arguments, status=0, **variables):
    environment = os.environ | {"LD_LIBRARY_PATH": str(BUILD / "tests/mock-cuda")} | variables
    done = subprocess.run([BUILD / f"bin/clcspv-{name}", *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def test_results_come_back_from_the_driver():
    report = json.loads(tool("ulp", "--device=cuda", "--json", *EXP, "log").stdout)
    assert report["device"] == "CUDA: mock 0" and report["passed"] == 2
    # The mock rounds the C library's double.
    assert all(0.49 < row["error"] < 0.501 for row in report["results"])


def test_the_drivers_name_stays_text():
    assert tool("ulp", "--device=cuda", *EXP, MOCK_CUDA_NAME="\x1b[2J").stdout.startswith(r"CUDA: \x1b[2J 0")


def test_ptx_is_written_in_one_place_and_run_in_another(tmp_path):
    folder = tmp_path / "ptx"
    tool("ulp", f"--device=ptx:{folder}", *EXP, MOCK_CUDA_FAIL="cuInit")
    (file,) = folder.iterdir()
    assert ".entry test_exp_float1_private" in file.read_text()
    assert "1 passed" in tool("ulp", f"--device=cuda:{folder}", *EXP).stdout
    file.write_text("damaged")
    assert "this is no PTX" in tool("ulp", f"--device=cuda:{folder}", *EXP, status=1).stderr
    # Another target has other code, so it does not take that file.
    tool("ulp", f"--device=cuda:{folder}", "--target=generic", *EXP[1:])


def test_the_benchmark_loops_in_the_kernel(tmp_path):
    report = json.loads(tool("bench", f"--device=cuda:{tmp_path}", "--beside=generic", "--json", *BENCH).stdout)
    assert report["results"][0]["ratio"] > 0
    assert [".u32 test_exp_float1_private_param_2" in file.read_text() for file in tmp_path.iterdir()] == [True] * 2


def test_the_peer_is_cudas_library_and_needs_nvcc_only_once(tmp_path):
    tool("bench", f"--device=ptx:{tmp_path}", *BENCH, PATH=path_with("nvcc"))
    assert sorted("NVIDIA NVVM Compiler" in file.read_text() for file in tmp_path.iterdir()) == [False, True]
    assert "geometric mean" in tool("bench", f"--device=cuda:{tmp_path}", *BENCH, PATH="/nowhere").stdout


def test_the_header_goes_through_nvcc(tmp_path):
    options = ["--header", "--target=generic", "--type=float,double", "--space=private", "sincos", "nan", "cross"]
    tool("ulp", f"--device=ptx:{tmp_path}", *options, PATH=path_with("nvcc"))
    texts = [file.read_text() for file in tmp_path.iterdir()]
    assert len(texts) == 2 and all("NVIDIA NVVM Compiler" in text and "begin inline asm" in text for text in texts)
    assert "--header needs a CUDA device" in run_on(need_runtime("clover"), "clcspv-ulp", *options, status=2).stderr


def test_the_peer_without_nvcc():
    assert "nvcc is missing" in tool("bench", "--device=cuda", *BENCH, status=1, PATH="/nowhere").stderr
    assert "scalar" in tool("ulp", "--device=cuda", "--own", "--width=4", "exp", status=2).stderr


@pytest.mark.parametrize("call", ["cuInit", "cuMemAlloc_v2", "cuLaunchKernel"])
def test_a_failing_call_is_named(call):
    done = tool("ulp", "--device=cuda", *EXP, status=1, MOCK_CUDA_FAIL=call)
    assert f"{call} failed with CUDA error 1 (CUDA_ERROR_INVALID_VALUE)" in done.stderr


def test_a_driver_that_does_not_load(tmp_path):
    (tmp_path / "libcuda.so.1").touch()
    done = tool("ulp", "--device=cuda", *EXP, status=1, LD_LIBRARY_PATH=str(tmp_path))
    assert "cannot load NVIDIA's driver" in done.stderr
