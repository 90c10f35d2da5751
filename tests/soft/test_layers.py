"""Soft double under the OpenCL layer, on devices that have no double. tests/vulkan/test_soft_double.py has shaders."""

import sys
from pathlib import Path

import pytest
from linking import CLCSPV, run

from tests.conftest import need, need_runtime
from tests.layer.layering import evaluate, launch
from tests.rounded.test_switch import COSINE, NEAREST
from utils.mesa.drivers import DRIVERS, with_trixies_libraries

SWITCH = "--soft-double"
SCRIPT = [sys.executable, "-Wignore", Path(__file__).with_name("doubles.py")]
WITHOUT = {"RUSTICL_FEATURES": None}


@pytest.fixture(scope="module")
def newer_rusticl():
    """Words that run a program of this system with Debian 13's libraries, and so on rusticl 25.0."""
    obstacle = DRIVERS["rusticl-trixie"].obstacle()
    need(not obstacle, obstacle)
    return with_trixies_libraries()


def test_a_script_prints_the_bits_that_it_does_on_hardware(newer_rusticl, tmp_path):
    hard = launch(need_runtime("intel"), tmp_path, *SCRIPT, layer=[SWITCH, "--verbose"])
    assert hard.stdout.startswith("True 39 True\n['double2*', 'double']")
    assert (
        launch(need_runtime("rusticl"), tmp_path, *newer_rusticl, *SCRIPT, layer=[SWITCH], **WITHOUT).stdout
        == hard.stdout
    )


def test_without_the_switch_the_error_names_it(newer_rusticl, tmp_path):
    done = launch(need_runtime("rusticl"), tmp_path, *newer_rusticl, *SCRIPT, status=1, **WITHOUT)
    assert done.stdout.startswith("False 0 False") and SWITCH in done.stderr


def test_a_driver_without_spirv_gets_only_correct_rounding(tmp_path):
    rusticl = need_runtime("rusticl")
    assert evaluate(rusticl, tmp_path, COSINE, layer=[SWITCH, "--correctly-rounded"], **WITHOUT).stdout == NEAREST
    (tmp_path / "cos.h").write_bytes(
        run(CLCSPV, "source", "--language=opencl", SWITCH, "--correctly-rounded", "cos", "-o", "-").stdout
    )
    source = '#include "cos.h"\n' + COSINE.replace("cos(", "clc_cos(")
    assert evaluate(rusticl, tmp_path, source, f"-I{tmp_path}", layer=None, **WITHOUT).stdout == NEAREST
