"""What runs without the layer runs with it. run_programs.py has the format of the programs."""

import sys

import pytest
from layering import HERE, launch
from linking import compile_and_link, validate
from run_programs import head

from tests.conftest import need_runtime

PROGRAMS = {path: head(path.read_text()) for path in sorted(HERE.glob("programs/*.cl"))}
NAMES = sorted(HERE.glob("names/*.cl"))
# Mesa takes a program's own overload for the builtin, with the layer or without.
BEYOND_MESA = ("own-function", "function-from-a-macro")


def run_programs(runtime, folder, paths, *layer):
    """Returns what the layer said."""
    (folder / "include").symlink_to(HERE / "names/include")
    done = launch(runtime, folder, sys.executable, "-Wignore", HERE / "run_programs.py", *paths, layer=layer)
    assert done.stdout.splitlines() == [f"{path.stem} ok" for path in paths]
    return done.stderr


@pytest.mark.parametrize("runtime", ["pocl", "intel", "debian-pocl"], indirect=True)
def test_each_program_gives_its_result_and_never_by_the_drivers_builtins(runtime, tmp_path):
    runs = {path: lines.get("on", "pocl intel").split() for path, lines in PROGRAMS.items() if "expect" in lines}
    assert "clcspv" not in run_programs(runtime, tmp_path, [path for path, on in runs.items() if runtime.name in on])


@pytest.mark.parametrize("name", ["constant-dimension", "builtin-name", "own-overloads", "cxx", "bit-ops"])
def test_compile_gives_a_valid_module(name):
    path = HERE / f"programs/{name}.cl"
    validate(compile_and_link(path.read_text(), *PROGRAMS[path].get("options", "").split()))


@pytest.mark.parametrize("name", ["intel", "rusticl", "debian-pocl"])
def test_no_name_slips_past_the_source_road_and_a_programs_own_stay(name, tmp_path):
    """Each calls mix(1e10, 1, 1), whose rounded form gives 1, where a driver's formula gives 0."""
    paths = [path for path in NAMES if name != "rusticl" or path.stem not in BEYOND_MESA]
    switches = ["--correctly-rounded", *["--soft-double"] * (name == "rusticl")]
    said = run_programs(need_runtime(name), tmp_path, paths, "--road", "source", *switches)
    assert "own builtins" not in said
    assert said.count("has a hypot of its own") == (0 if name == "rusticl" else len(BEYOND_MESA))
