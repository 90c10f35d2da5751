"""examples/, as `utils/quickstart demo` runs it."""

from tests.conftest import run_on
from utils.plan import ROOT


def test_the_example(runtime, build, tmp_path):
    source = ROOT / "examples/functions.cl"
    run_on(runtime, "clcspv", "compile", source, "-o", tmp_path / "functions.spv")
    lines = run_on(runtime, build / "examples/compare", tmp_path / "functions.spv", source).stdout.splitlines()[2:]
    assert len(lines) == 6 and all(0.4 < float(line.split()[-2]) < 1 for line in lines)


def test_the_shader(vulkan_driver, build, tmp_path):
    own, linked = tmp_path / "own.spv", tmp_path / "linked.spv"
    run_on(vulkan_driver, "glslangValidator", "-V", ROOT / "examples/shader.comp", "-o", own)
    run_on(vulkan_driver, "clcspv", "link", own, "-o", linked)
    lines = run_on(vulkan_driver, build / "examples/shader", own, linked).stdout.splitlines()[1:]
    theirs, ours = ([float(error) for error in line.split()[:4]] for line in lines)
    assert max(theirs) > 10 and all(0.4 < error < 1 for error in ours)
