"""The linker and the math on 32-bit x86 and on aarch64: `ninja i386-check` and `ninja aarch64-check`."""

import os
import subprocess
import sys

import pytest

from tests.common.ulp import within_bounds
from tests.conftest import run_on
from tests.fuzz.seeds import modules
from tests.linking import run, try_link
from tests.mesa.test_mesa import FUNCTIONS
from tests.package.machines import MACHINES
from tests.test_accuracy import check_digests
from utils.runtimes import ROOT
from utils.suite.proofs import DIGEST_INPUTS

LINKER_TESTS = ["tests/link", "tests/driver/test_joining.py", "tests/driver/test_reflection.py"]
# Three load the library into Python, and one needs an error from exec, which qemu does not pass on.
LEFT_OUT = "every_truncation or too_large_a_module or null_arguments_are_refused or need_spirv_link"
EMULATED_SAMPLE = ["exp", "log", "sin", "pow", "erfc", "sqrt", "fmod"]


@pytest.fixture(scope="module", params=MACHINES)
def machine(request):
    return MACHINES[request.param].set_up()


def test_the_device_is_the_machines(machine):
    """Were the pointers of another width, the tests below would run the other library."""
    said = run_on(machine, "clinfo", "--raw", "--prop", "CL_DEVICE_ADDRESS_BITS").stdout
    assert said.split()[-1] == str(machine.pointer_bits)


def test_generic_gives_its_stored_bits(machine):
    names = EMULATED_SAMPLE if machine.is_emulated else []
    rows = within_bounds(machine, "--target=generic", "--width=base", *DIGEST_INPUTS, *names)
    assert {kind for _, kind in rows} == {"half", "float", "double"}
    assert {row["origin"] for row in rows.values()} == {"library"}
    check_digests(rows)


def test_generic_gives_them_in_every_width_and_space(machine):
    check_digests(within_bounds(machine, "--target=generic", "--type=float", *DIGEST_INPUTS, "frexp"))


def test_the_drop_in_keeps_its_bounds(machine):
    """Mesa calls the library's fma only for float."""
    names = [name for name in FUNCTIONS if name != "fma" and (name in EMULATED_SAMPLE or not machine.is_emulated)]
    options = ["--own", "--limit=ours", "--samples=5000", "--width=base"]
    assert {kind for _, kind in within_bounds(machine, *options, *names)} == {"half", "float", "double"}
    within_bounds(machine, *options, "--type=float", "fma")


def test_a_link_gives_the_same_bytes(machine):
    for name, module in list(modules().items())[::3]:
        there = run(machine.view / "bin/clcspv", "link", "-", "-o", "-", data=module, status=None)
        here = try_link(module)
        assert (there.returncode, there.stdout) == (here.returncode, here.stdout), name


def test_the_linkers_tests_pass(machine):
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-k", f"not ({LEFT_OUT})", *LINKER_TESTS]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"CLCSPV_BUILD": str(machine.view)}, check=True)
