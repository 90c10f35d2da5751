"""Small programs that an optimiser once got wrong, under plain `clcspv run`. Each has lines such as these at its top:

// on: pocl intel          the runtimes or drivers; lavapipe22 and lavapipe26 are Debian's and conda-forge's
// road: source            the one road to try; else both, where the runtime has both
// options: ...            the build options
// size: GLOBAL LOCAL      1 and 1 by default; a shader runs as one work-group
// in: TYPE VALUES
// expect: TYPE VALUES     bit for bit; or `same`, for any result that is the same on all of them
"""

from pathlib import Path

import numpy as np
import pytest

from tests.conftest import need_runtime
from tests.layer.run_programs import head
from tests.programs.ways import Program, open_way

CASES = sorted(Path(__file__).parent.glob("cases/[!.]*"))
DRIVERS = {"lavapipe22": "debian-lavapipe", "lavapipe26": "lavapipe"}
TYPES = {"int": np.int32, "uint": np.uint32, "float": np.float32}


def array(text):
    kind, *words = text.split()
    return np.array([float.fromhex(word) if "0x" in word else float(word) for word in words], TYPES[kind])


def read_case(path):
    text = path.read_bytes().decode()
    lines = head(text)
    expected = None if lines["expect"] == "same" else array(lines["expect"])
    items, group_size = map(int, lines.get("size", "1 1").split())
    inputs = array(lines["in"]) if "in" in lines else None
    outputs = np.full(16, 77, np.uint32) if expected is None else np.full_like(expected, 77)
    return lines, Program(text, inputs, outputs, items // group_size, group_size, lines.get("options", "")), expected


def roads_of(name, lines):
    return [lines["road"]] if "road" in lines else ["auto", "source"] if name in ("pocl", "intel") else ["auto"]


@pytest.mark.parametrize("name", ["pocl", "intel", "clover", "rusticl", "lavapipe22", "lavapipe26", "swiftshader"])
def test_each_case_gives_its_result(name):
    cases = {path.stem: case for path in CASES if name in (case := read_case(path))[0]["on"].split()}
    wrong = {}
    for road in ("auto", "spirv", "source"):
        chosen = {stem: case for stem, case in cases.items() if road in roads_of(name, case[0]) and case[2] is not None}
        if not chosen:
            continue
        with open_way(need_runtime(DRIVERS.get(name, name)), road) as way:
            for stem, (_, program, expected) in chosen.items():
                if (got := way.run(program)).tobytes() != expected.tobytes():
                    wrong[stem, road] = got
            assert not [line for line in way.said() if "own builtins" in line]
    assert cases and not wrong


@pytest.mark.parametrize("path", [path for path in CASES if read_case(path)[2] is None], ids=lambda path: path.stem)
def test_the_drivers_agree(path):
    lines, program, _ = read_case(path)
    results = {}
    for name in lines["on"].split():
        with open_way(need_runtime(DRIVERS.get(name, name)), "auto") as way:
            results[name] = way.run(program).tobytes()
    assert len(set(results.values())) == 1 and program.outputs.tobytes() not in results.values(), results


@pytest.mark.parametrize("stem", ["constant-base", "fma-constant", "max-zero"])
@pytest.mark.parametrize("how", ["linked", "optimised"])
def test_a_linked_shader_needs_no_layer(stem, how, vulkan_driver):
    _, program, expected = read_case(Path(__file__).parent / f"cases/{stem}.comp")
    with open_way(vulkan_driver, how, *["--strict-arithmetic"] * (stem == "fma-constant")) as way:
        assert way.run(program).tobytes() == expected.tobytes()


@pytest.mark.parametrize("stem", ["conditional-count", "loop-conversion"])
def test_a_strict_link_needs_no_layer(stem, cpu_runtime):
    _, program, expected = read_case(Path(__file__).parent / f"cases/{stem}.cl")
    with open_way(cpu_runtime, "linked", "--strict-arithmetic", "--target=ieee") as way:
        assert way.run(program).tobytes() == expected.tobytes()


def test_a_conversion_with_a_rounding_mode_flushes_its_operand(cpu_runtime):
    source = "kernel void k(global int *o, global float *a) { *o = convert_int_sat_rtp(*a); }"
    program = Program(source, np.array([1e-40], np.float32), np.array([77], np.int32))
    for switch, expected in (("--flush-subnormals", 0), ("--no-flush-subnormals", 1)):
        with open_way(cpu_runtime, "linked", "--strict-arithmetic", switch) as way:
            assert way.run(program)[0] == expected
