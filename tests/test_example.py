"""examples/, as `utils/quickstart demo` runs it."""

from tests.conftest import run_on
from utils.plan import ROOT


def test_the_example(runtime, build, tmp_path):
    source = ROOT / "examples/functions.cl"
    run_on(runtime, "clcspv", "compile", source, "-o", tmp_path / "functions.spv")
    lines = run_on(runtime, build / "examples/compare", tmp_path / "functions.spv", source).stdout.splitlines()[2:]
    assert len(lines) == 6 and all(0.4 < float(line.split()[-2]) < 1 for line in lines)
