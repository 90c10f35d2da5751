"""Modules as the real front ends write them, linked with the shipped libraries."""

import re

import numpy as np
import pytest
from linking import (
    FRONT_ENDS,
    compile_and_link,
    disassemble,
    extended_instructions,
    front_end_module,
    is_valid,
    link,
    profile,
    validate,
)
from modules import calling, kernel
from remote_device import RemoteDevice

SOURCE = """
float through_generic(float x, float *cosine) { return sincos(x, cosine); }

kernel void k(global float *a, global float4 *b, global double2 *c, local float4 *d)
{
    size_t i = get_global_id(0);
    a[i] = exp(a[i]) * through_generic(a[i], a + i + 1) + 1.0f;
    b[i] = sincos(b[i], d + i) + pow(b[i], b[i]) + fmax(b[i], 1.0f);
    c[i] = log(c[i]) + sqrt(c[i]);
}
"""


def debug_lines(module):
    lines = disassemble(module, "--raw-id").splitlines()
    return [line for line in lines if re.search(r"OpLine|OpString|OpSource|OpExtInst .* Debug", line)]


@pytest.mark.parametrize("bits", [32, 64])
@pytest.mark.parametrize("options", ["-O0", "-O2", "-O0 -g", "-O2 -g"])
@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_front_end(front_end, options, bits):
    module = front_end_module(front_end, SOURCE, *options.split(), bits=bits)
    for target in ("generic", "cpu"):
        linked = link(module, target)
        # The translator's debug information can be invalid before anything is linked.
        assert is_valid(linked) or ("-g" in options and not is_valid(module))
        assert linked[:12] == module[:12]
        assert f"Physical{bits}" in disassemble(linked)
        assert debug_lines(linked) == debug_lines(module)
        assert link(module, target) == linked, "the same input gave other bytes"
        assert link(linked, target) == linked, "a second link changed the module"
    assert extended_instructions(link(module)) == set()


@pytest.mark.parametrize("bits", [32, 64])
@pytest.mark.parametrize("minor", range(7))
def test_every_version_and_pointer_width(minor, bits):
    linked = validate(link(calling("sin", version=f"1.{minor}", bits=bits)))
    assert linked[5] == minor and extended_instructions(linked) == set()


def test_a_pointee_of_another_type_is_accepted():
    declarations = "%uchar = OpTypeInt 8 0\n%bytes = OpTypePointer CrossWorkgroup %uchar"
    body = "%b = OpBitcast %bytes %p\n%y = OpExtInst %float %std sincos %x %b"
    linked = link(kernel(body, capabilities="OpCapability Int8", declarations=declarations))
    assert extended_instructions(validate(linked)) == set()


def test_software_reaches_through_the_librarys_own_instructions(tmp_path):
    assert "fma" in extended_instructions(link(calling("exp"), "cpu"))
    target = profile(tmp_path, "software = fma mad", base="cpu")
    assert not {"fma", "mad"} & extended_instructions(validate(link(calling("exp"), target)))


def test_a_kernel_that_calls_exp_and_sin_stays_small():
    source = "kernel void k(global float *a) { size_t i = get_global_id(0); a[i] = exp(a[i]) + sin(a[i]); }"
    assert len(compile_and_link(source)) < 20_000


def test_outputs_reach_every_address_space(runtime):
    source = """
    kernel void k(global float4 *x, global float4 *a, global float4 *b, global float4 *c)
    {
        size_t i = get_global_id(0);
        local float4 shared[4];
        float4 own;
        sincos(x[i], a + i);
        sincos(x[i], shared + get_local_id(0));
        x[i] = sincos(x[i], &own);
        b[i] = shared[get_local_id(0)];
        c[i] = own;
    }"""
    device = RemoteDevice(runtime)
    device.load(compile_and_link(source))
    x = np.linspace(-9, 9, 64, dtype="f4")
    sine, *cosines = device.run("k", 16, x, 0 * x, 0 * x, 0 * x, group=(4,))
    device.close()
    np.testing.assert_allclose(sine, np.sin(x.astype("f8")), rtol=2**-23)
    for cosine in cosines:
        np.testing.assert_allclose(cosine, np.cos(x.astype("f8")), rtol=2**-23)
