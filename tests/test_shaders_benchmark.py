"""The benchmark of whole shaders runs, and its shaders have the same bits on every driver. Its times are not judged."""

import re

import numpy as np
import pytest

from tests.conftest import need, need_runtime
from tests.test_programs_benchmark import benchmark
from utils.bench.comparing import DEFAULT, Results, measure, running
from utils.bench.shader_files import SHIPPED, Shader, read_shader
from utils.bench.shader_running import RADV, Settings, ShaderWorker, digest
from utils.runtimes import VULKAN_DRIVERS

HEADER = "// run: float 16x16 pixels\n"
SHADER = """#version 450
layout(std430, binding = 0) buffer Output { float results[]; };
layout(std430, binding = 1) buffer Input { float inputs[]; };
void main() { int i = int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x); results[i] = sin(inputs[i]); }
"""


def test_a_users_shader_has_the_same_bits_only_under_the_layer(tmp_path):
    need_runtime("lavapipe"), need_runtime("swiftshader"), need(RADV.present, RADV.absence)
    (tmp_path / "mine.frag").write_text(HEADER + SHADER)
    drivers = ["--on=lavapipe", "--on=swiftshader", "--on=radv"]
    done = benchmark("utils.bench.shaders", "--quick", *drivers, "--outputs", tmp_path, tmp_path / "mine.frag")
    assert done.returncode == 0, done.stderr
    run, creation, radv = re.findall(r"^\| `mine` \| (.*) \|$", done.stdout, re.MULTILINE)
    assert re.fullmatch(r"[\d.]+ \| [\d.]+ \| differ \| same", run) and re.fullmatch(r"[\d.]+ \| [\d.]+", creation)
    ours, own = (int(count.replace(",", "")) for count in re.match(r"\S+ \((\S+) / (\S+)\)", radv).groups())
    assert ours > own > 0
    sines = np.fromfile(tmp_path / "mine.lavapipe.default", np.float32)
    assert np.count_nonzero(sines) == 256 and 0.8 < sines.max() < np.sin(1)


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("mine.frag", SHADER, "mine.frag needs a line `// run: "),
        ("mine.comp", HEADER + SHADER, "WIDTH[xHEIGHT] groups"),
        ("mine.frag", HEADER.replace("16x", "0x") + SHADER, "from 1x1 to 4096x4096 pixels"),
        ("mine.frag", HEADER + SHADER.replace("sin", "sine"), "'sine' : no matching overloaded function"),
        ("mine.frag", HEADER + SHADER.replace("sin(inputs[i])", "0"), "mine left binding 0 all zero"),
        ("mine.geom", HEADER + SHADER, "nor one of blur, "),
    ],
    ids=["no header", "another stage's header", "no pixels", "not GLSL", "no output", "unknown stage"],
)
def test_a_bad_shader_is_refused_with_the_cause(tmp_path, name, text, message):
    need_runtime("swiftshader")
    (tmp_path / name).write_text(text)
    done = benchmark("utils.bench.shaders", "--quick", "--on=swiftshader", tmp_path / name)
    assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr


def test_nans_count_as_one_only_among_floats(tmp_path):
    outputs = [np.array([1, nan], np.uint32).tobytes() for nan in (0x7FC00000, 0xFFC00001)]
    for writes_floats, count in ((True, 1), (False, 2)):
        shader = Shader("mine", "comp", tmp_path, writes_floats=writes_floats)
        assert len({digest(shader, output) for output in outputs}) == count


def test_every_shader_has_the_same_bits_on_every_driver(tmp_path):
    shaders = [read_shader(file, tmp_path).smaller(4) for file in SHIPPED.values()]
    results, settings = Results(), Settings(rounds=0, creations=1, outputs=tmp_path)
    for driver in VULKAN_DRIVERS:
        need_runtime(driver)
        with running({DEFAULT: ShaderWorker(driver, DEFAULT, shaders, settings, tmp_path)}) as started:
            measure(results, driver, started, {name: name for name in SHIPPED}, 0)
    # Outputs that are mostly one value, or NaN, would agree too easily.
    for shader in shaders:
        words = np.fromfile(tmp_path / f"{shader.name}.lavapipe.default", np.uint32)
        assert len(np.unique(words)) > np.count_nonzero(words) / 4, shader.name
        assert not shader.writes_floats or np.isfinite(words.view(np.float32)).all(), shader.name
    assert [name for name in SHIPPED if results.agreement(DEFAULT, name) != "same"] == []
