"""Every floating-point builtin of the shipped libraries keeps its bound, and generic's bits are the same everywhere.

Each run tries the special values, the stored worst inputs and seeded random ones; half gets all its inputs.
"""

import re
import shutil

import pytest

from tests.common.ulp import measure, within_bounds
from tests.conftest import need_runtime
from utils.suite import accuracy_page, proofs
from utils.suite.proofs import DIGEST_INPUTS, EXHAUSTIVE, RENEW
from utils.suite.running import ANY_RUNTIME, read_digests
from utils.suite.tables import write_rows

SHARDS = [f"--shard={index + 1}/3" for index in range(3)]

# Kernels take far longer to build than to run, so the runtime that builds fastest tries a vector form of everything.
# All runtimes try every form of the functions below, which between them have each shape and each kind of slow path.
WIDTHS = {"intel": "some", "pocl": "base", "clover": "base"}
EVERY_FORM = ["sincos", "frexp", "ldexp", "ilogb", "nan", "mix"]


def check_digests(rows, target="generic", runtime=ANY_RUNTIME):
    known = read_digests(target, runtime)
    changed = [key for key, row in rows.items() if row["digest"] != known.get(key)]
    remedy = f"after a change of the code run `{RENEW}`, and after one of the inputs `ninja -C build digests`"
    assert not changed, f"other bits than {target}'s stored ones in {changed}; {remedy}"
    assert not [key for key, row in rows.items() if row["differing"]], "vector forms differ from the scalar"


@pytest.mark.parametrize("shard", SHARDS)
def test_generic(runtime, shard):
    rows = within_bounds(runtime, "--target=generic", f"--width={WIDTHS[runtime.name]}", *DIGEST_INPUTS, shard)
    assert {row["origin"] for row in rows.values()} == {"library"}
    check_digests(rows)


@pytest.mark.parametrize("shard", SHARDS)
def test_ieee_has_generics_bits(cpu_runtime, shard):
    width = f"--width={WIDTHS[cpu_runtime.name]}"
    check_digests(within_bounds(cpu_runtime, "--target=ieee", width, *DIGEST_INPUTS, shard))


@pytest.mark.parametrize("shard", SHARDS)
def test_fma_has_generics_bits_where_subnormals_are_flushed(shard):
    options = ["--width=some", "--build-options=-cl-denorms-are-zero", *DIGEST_INPUTS, shard]
    check_digests(within_bounds(need_runtime("intel"), "--target=fma", *options))


def test_a_comparison_of_two_targets_finds_a_difference():
    options = ["--same-as=generic", "--type=float", "--width=1", "--samples=1000", "exp", "fabs"]
    same = measure(need_runtime("intel"), "--target=ieee", *options)
    assert [(row["differing"], row["basis"]) for row in same.values()] == [(0, "samples"), (0, "same code")]
    row = measure(need_runtime("intel"), "--target=cpu", *options)["exp", "float"]
    assert row["verdict"] == "FAILED" and row["differing"] > 0 and row["result"] != row["same_as_result"]


@pytest.mark.parametrize("shard", SHARDS)
def test_cpu(cpu_runtime, shard):
    within_bounds(cpu_runtime, "--target=cpu", f"--width={WIDTHS[cpu_runtime.name]}", shard)
    rows = within_bounds(cpu_runtime, "--target=cpu", "--width=base", *DIGEST_INPUTS, shard)
    check_digests(rows, "cpu", cpu_runtime.name)


@pytest.mark.parametrize("shard", SHARDS)
def test_intel(shard):
    """Its inputs mix ordinary and other arguments in one vector."""
    runtime = need_runtime("intel")
    check_digests(within_bounds(runtime, "--target=intel", "--width=base", *DIGEST_INPUTS, shard), "intel", "intel")


def test_intel_in_vectors(cpu_runtime):
    """A lane takes the quick way or the general one by its own argument, whatever its neighbours do."""
    names = ["sin", "exp", "log", "pow", "atan2"]
    rows = within_bounds(cpu_runtime, "--target=intel", "--type=float,double", "--width=1,3,8", *DIGEST_INPUTS, *names)
    check_digests(rows, "intel", cpu_runtime.name)


def test_generic_in_every_width_and_space(runtime):
    rows = within_bounds(runtime, "--target=generic", "--type=float", *DIGEST_INPUTS, *EVERY_FORM)
    assert rows["frexp", "float"]["forms"] >= 6 * 3
    check_digests(rows)


def test_cpu_in_every_width(cpu_runtime):
    within_bounds(cpu_runtime, "--target=cpu", "--type=double", "--space=global", "sincos", "pow", "remquo")


@pytest.mark.parametrize("runtime", ["intel"], indirect=True)
def test_cpu_software_for_its_native_functions(runtime):
    names = ["fma", "mad", "sqrt", "rint", "floor", "ceil", "trunc"]
    rows = within_bounds(runtime, "--target=cpu", "--software", "--width=some", *names)
    assert {row["origin"] for row in rows.values()} == {"library"}


@pytest.mark.parametrize("shard", SHARDS)
def test_generic_with_subnormals_flushed(runtime, shard):
    options = ["--width=base", "--build-options=-cl-denorms-are-zero", *DIGEST_INPUTS, shard]
    check_digests(within_bounds(runtime, "--target=generic", *options))


@pytest.mark.parametrize("mad", ["fused", "unfused"])
def test_generic_on_the_worst_device(any_runtime, mad):
    options = ["--type=half,float", "--width=base", f"--worst-device={mad}", *DIGEST_INPUTS]
    check_digests(within_bounds(any_runtime, "--target=generic", *options))


@pytest.mark.parametrize("target", ["generic", "cpu"])
def test_native_builtins_change_no_other(target, tmp_path):
    """The functions that others are built on go native, all at once; the others keep their code and their bits."""
    runtime = need_runtime("intel")
    native = "exp exp2 expm1 log log2 log1p sin cos sinpi atan atan2 erfc lgamma_r pow rsqrt fabs fmod ldexp frexp"
    profile = tmp_path / "profile.ini"
    profile.write_text(f"[profile]\nformat = 1\nbase = {target}\nnative = {native}\n")
    options = ["--type=float", "--width=base", "--samples=1000"]
    before = measure(runtime, f"--target={target}", *options)
    after = measure(runtime, f"--target={profile}", *options)
    assert {after[name, "float"]["origin"] for name in native.split()} == {"native"}
    changed = {name for (name, kind), row in after.items() if row["digest"] != before[name, kind]["digest"]}
    assert changed and changed <= set(native.split())


def test_the_page_shows_the_stored_results():
    assert accuracy_page.PAGE.read_text() == accuracy_page.page_text(), "run: ninja -C build accuracy-page"


def test_the_page_says_proved_only_of_a_stored_exhaustive_run(tmp_path, monkeypatch):
    rows = [row for row in EXHAUSTIVE.stored() if (row["function"], row["type"]) != ("acos", "half")]
    shutil.copytree(proofs.RESULTS, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(proofs, "RESULTS", tmp_path)
    write_rows(EXHAUSTIVE.path, [row | {"inputs": "65535"} if row["function"] == "asin" else row for row in rows])
    bold = set(re.findall(r"(?m)^\| (acos|asin|atan) \| (\w+) .*\*\*", accuracy_page.page_text()))
    assert bold == {("acos", "float"), ("atan", "half"), ("atan", "float")}
