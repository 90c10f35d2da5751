"""clcspv-ulp and clcspv-bench themselves: they must catch what is wrong."""

import json
import shutil
import struct
import subprocess
import time
from xml.etree import ElementTree

import pytest

from tests.common.ulp import measure, within_bounds
from tests.conftest import need_runtime, run_on
from utils.runtimes import BUILD
from utils.suite.tables import read_rows

EXP = ("--type=float", "--width=1", "exp")


@pytest.fixture
def intel():
    """Its own builtins are sound enough to be spoiled on purpose."""
    return need_runtime("intel")


def spoiled(name, parameters, value):
    """Options that put an expression in the place of a builtin of the device."""
    return "--source", "--limit=ours", f"--build-options=-D{name}({parameters})=({value})"


def test_catches_a_wrong_constant_in_a_library(any_runtime, build, tmp_path):
    library = tmp_path / "spoiled"
    shutil.copytree(build / "share/libclc-spirv/generic", library)
    within_bounds(any_runtime, f"--target={library}", *EXP)
    # With its checksum the library would be refused before it is measured.
    sound = (library / "spirv64.spv").read_bytes().replace(b"clcspv.checksum=", b"clcspv.unsummed=")
    (library / "spirv64.spv").write_bytes(sound.replace(struct.pack("<f", 1.442695), struct.pack("<f", 1.42)))
    row = measure(any_runtime, f"--target={library}", *EXP, status=1)["exp", "float"]
    assert row["verdict"] == "FAILED"


@pytest.mark.parametrize(
    ("name", "parameters", "value", "error", "where"),
    [
        ("sqrt", "x", "x==4?0x1.000002p1f:(float)sqrt((double)x)", 2, "0x1p+2"),
        ("exp2", "x", "x==3?0x1.fffffep2f:(float)exp2((double)x)", 1, "0x1.8p+1"),
        ("exp2", "x", "x==128?FLT_MAX:(float)exp2((double)x)", 1, "0x1p+7"),
        ("exp2", "x", "x==-149?0:(float)exp2((double)x)", 1, "-0x1.2ap+7"),
        ("trunc", "x", "x==-0.5f?0:trunc(x)", None, "-0x1p-1"),
        ("fabs", "x", "x==-INFINITY?NAN:fabs(x)", None, "-inf"),
        ("frexp", "x,n", "frexp(x,n)+0.0f*(*n+=x==8)", None, None),
    ],
)
def test_catches_one_wrong_result(intel, name, parameters, value, error, where):
    options = [*spoiled(name, parameters, value), "--type=float", "--width=1", "--space=private"]
    row = measure(intel, *options, name, status=1)[name, "float"]
    assert (row["verdict"], row["error"]) == ("FAILED", error)
    assert where in (None, row["input"])


def test_catches_a_fault_in_one_lane_of_a_vector(intel):
    options = spoiled("fabs", "x", "sizeof(x)==32?fabs(x)*2:fabs(x)")
    row = measure(intel, *options, "--type=float", "fabs", status=1)["fabs", "float"]
    assert row["form"] == "float8" and row["differing"] > 0


def test_screen_hides_nothing(any_runtime):
    options = ["--target=generic", "--width=1", "--type=float,double", "--samples=3000", "core"]
    screened, exact = (within_bounds(any_runtime, *options, *more) for more in ([], ["--no-screen"]))
    assert all(screened[key]["error"] == pytest.approx(row["error"], abs=0.01) for key, row in exact.items())


def test_worst_device_spoils_what_leans_on_the_device(intel):
    options = ["--own", "--type=float", "--width=1"]
    rows = measure(intel, *options, "--limit=ours", "--worst-device=fused", "--at=3", "sqrt", status=1)
    assert 1.5 <= rows["sqrt", "float"]["error"] <= 2.5
    for mode, result in (("fused", "0x1p-46"), ("unfused", "0x0p+0")):
        at = "--at=0x1.000002p0 0x1.000002p0 -0x1.000004p0"
        assert measure(intel, *options, f"--worst-device={mode}", at, "mad")["mad", "float"]["result"] == result
    row = measure(intel, "--target=cpu", "--worst-device=fused", "--at=-100", *EXP, status=1)["exp", "float"]
    assert row["result"] == "0x0p+0"


def test_exhaustive_finds_one_input_after_an_interruption(intel, tmp_path):
    results = tmp_path / "results.tsv"
    wrong = spoiled("exp", "x", "x==-0x1.234568p-3f?0x1.bc1e64p-1f:exp(x)")
    options = ["--exhaustive", "--jobs=1", f"--results={results}", *wrong, "exp"]
    with subprocess.Popen(["clcspv-ulp", *options], env=intel.environment(), stdout=subprocess.DEVNULL) as first:
        while not results.exists() and first.poll() is None:
            time.sleep(0.01)
        first.kill()
    assert 0 < int(read_rows(results)[0]["inputs"]) < 2**32

    row = measure(intel, *options, status=1)["exp", "float"]
    assert (row["input"], row["inputs"], row["unchanged"]) == ("-0x1.234568p-3", 2**32, False)
    assert measure(intel, *options, status=1)["exp", "float"]["unchanged"]


def test_results_are_kept_until_the_code_changes(any_runtime, tmp_path):
    profile = tmp_path / "profile.ini"
    options = [f"--target={profile}", f"--results={tmp_path / 'results.tsv'}", "--search", *EXP]
    kept = []
    for native in ("sin", "cos", "exp"):
        profile.write_text(f"[profile]\nformat = 1\nbase = generic\nnative = {native}\n")
        kept.append(measure(any_runtime, *options)["exp", "float"]["unchanged"])
    assert kept == [False, True, False]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("--width=1", "--width=1,4"),
        ("--own", "--source"),
        ("--build-options=", "--build-options=-cl-denorms-are-zero"),
        ("--max-ulp=1.1", "--max-ulp=1.2"),
    ],
)
def test_a_stored_result_answers_no_other_question(any_runtime, tmp_path, first, second):
    options = [f"--results={tmp_path / 'results.tsv'}", "--samples=100", "--type=float", "--width=1", "length"]
    kept = [measure(any_runtime, *options, more)["length", "float"]["unchanged"] for more in (first, first, second)]
    assert kept == [False, True, False]


def test_shards_divide_the_functions(any_runtime):
    names = ["ceil", "fabs", "floor", "rint", "trunc"]
    shards = [measure(any_runtime, "--type=float", "--width=1", f"--shard={i}/2", *names) for i in (1, 2)]
    assert all(shards) and sorted(name for shard in shards for name, _ in shard) == names


def test_plot(any_runtime, tmp_path):
    run_on(any_runtime, "clcspv-ulp", f"--plot={tmp_path / 'exp.svg'}", *EXP)
    picture = ElementTree.parse(tmp_path / "exp.svg").getroot()
    assert "exp, float" in "".join(picture.itertext())
    assert picture[-1].get("d").count("M") > 100


def test_bench_reports_ratios(any_runtime):
    done = run_on(
        any_runtime, "clcspv-bench", "--json", "--target=generic", "--form=float4", "--rounds=3", "exp", "log"
    )
    exp, log, mean = json.loads(done.stdout)["results"]
    assert (exp["function"], log["function"], mean["function"]) == ("exp", "log", "geometric mean")
    assert 0 < exp["low"] <= exp["ratio"] <= exp["high"]
    assert mean["ratio"] == pytest.approx((exp["ratio"] * log["ratio"]) ** 0.5, rel=0.01)


@pytest.mark.parametrize("options", ["--beside=full", "--build-time", "--arguments=huge", "--arguments=special"])
def test_bench_modes(any_runtime, options):
    command = ["clcspv-bench", "--json", "--target=generic", "--form=float", "--rounds=1", options, "half_exp"]
    row = json.loads(run_on(any_runtime, *command).stdout)["results"][0]
    assert row["ratio"] == pytest.approx(row["ours"] / row["peer"], rel=0.01)


def test_bench_times_libraries_of_the_host_without_a_device(tmp_path):
    source = "void exp_float8(float *y, float *a, float *b, long n) { while (n--) y[n] = a[n] * b[n]; }"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "a.so"], input=source, text=True, check=True)
    command = [BUILD / "bin/clcspv-bench", "--json", "--beside=libm", "--form=float8", "--rounds=1", "exp", "log"]
    options = {"env": {"OCL_ICD_VENDORS": str(tmp_path)}, "capture_output": True, "text": True}
    row, _ = json.loads(subprocess.run([*command, f"--target=host:{tmp_path}/a.so"], **options).stdout)["results"]
    assert row["function"] == "exp" and row["ratio"] == pytest.approx(row["ours"] / row["peer"], rel=0.01)
    missing = subprocess.run([*command, f"--target=host:{tmp_path}/none.so"], **options)
    assert missing.returncode and "none.so: cannot open" in missing.stderr
