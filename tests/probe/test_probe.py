"""clcspv-probe, on a few functions. `ninja probe-check` does the same for all of them, and times the result."""

import json
import re

from tests.conftest import need_runtime, run_on

QUICK = ["--type", "float", "--samples", "5000"]


def items(text, key):
    found = re.search(rf"^{key} =\n((?: .*\n)*)", text, re.M)
    return re.findall(r"^ +(\S+)", found[1], re.M) if found else []


def test_a_probed_profile_passes_on_other_inputs(runtime, tmp_path):
    profile, functions = tmp_path / "device.ini", ["tgamma", "fmod"]
    base = "generic" if runtime.name == "clover" else "cpu"
    done = run_on(runtime, "clcspv-probe", *QUICK, "--base", base, "--max-ulp", 2, "-o", profile, *functions)
    assert "[2/2]" in done.stderr and not done.stdout
    text = profile.read_text()
    assert "sampled" in text and all(f"{name}:float" in text for name in functions)
    assert f"double: fused fma {'no' if runtime.name == 'clover' else 'yes'}" in text
    checked = run_on(
        runtime, "clcspv-ulp", "--json", *QUICK, "--width", "some", "--target", profile, "--max-ulp", 2, *functions
    )
    assert {row["function"]: row["limit"] for row in json.loads(checked.stdout)["results"]} == {
        "tgamma": "<=2",
        "fmod": "exact",
    }


def test_a_builtin_over_the_limit_is_not_chosen():
    text = run_on(need_runtime("pocl"), "clcspv-probe", *QUICK, "--base", "cpu", "--max-ulp", 1, "tgamma").stdout
    assert items(text, "native") == [] and re.search(
        r"tgamma:float .*(over the limit of 1|wrong special value) at", text
    )


def test_a_far_faster_builtin_is_chosen():
    """One instruction against a fused multiply-add in software: no load on the machine turns that round."""
    text = run_on(
        need_runtime("intel"), "clcspv-probe", "--type", "double", "--samples", 5000, "--base", "generic", "fma"
    ).stdout
    assert items(text, "native") == ["fma:double"] and re.search(r"fma:double .* ns against", text)


def test_a_base_whose_assumptions_fail_is_ruled_out(tmp_path):
    clover, profile = need_runtime("clover"), tmp_path / "device.ini"
    assert "it assumes fma" in run_on(clover, "clcspv-probe", "--base", "cpu", "-o", profile, "fabs", status=1).stderr
    assert not profile.exists()


def test_the_layer_is_refused(any_runtime):
    assert "without it" in run_on(any_runtime, "clcspv", "run", "clcspv-probe", status=1).stderr
