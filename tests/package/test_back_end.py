"""`clcspv compile` with Clang 22's own back end, whatever built the library. `ninja back-end-check` does the rest."""

import json
import re

import pytest

from tests.linking import CLCSPV, disassemble, need_tool, run, validate


@pytest.fixture(autouse=True)
def with_back_end(monkeypatch):
    monkeypatch.setenv("CLCSPV_CLANG", need_tool("clang-22"))


def compiled(source, *options):
    return validate(run(CLCSPV, "compile", *options, "-", "-o", "-", data=source.encode()).stdout)


def test_arguments_keep_their_names_and_types():
    source = """
    typedef struct { int a; } größe;
    kernel void none(void) {}
    kernel void wäve(const global uint *restrict in, volatile local float4 *room, größe size) {}"""
    kernels = json.loads(run(CLCSPV, "info", "--json", "-", data=compiled(source)).stdout)["kernels"]
    assert {k["name"]: [(a["name"], a["type"], a.get("const")) for a in k["arguments"]] for k in kernels} == {
        "none": [],
        "wäve": [("in", "uint*", True), ("room", "float4*", False), ("size", "größe", None)],
    }


def test_faults_name_the_kernel_and_not_its_body(tmp_path):
    module = tmp_path / "k.spv"
    module.write_bytes(compiled("int absent(void); kernel void k(global int *p) { *p = absent(); }"))
    said = run(CLCSPV, "link", module, module, "-o", tmp_path / "out.spv", status=1).stderr.decode()
    assert "duplicate symbol k:" in said and "absent: kernel k in" in said and "__clang" not in said


def test_a_channel_type_has_opencls_number():
    text = disassemble(compiled("kernel void k(image2d_t i, global int *p) { *p = get_image_channel_data_type(i); }"))
    query = re.search(r"(%\w+) = OpImageQueryFormat", text)[1]
    assert re.search(rf"OpIAdd %uint {query} %uint_{0x10D0}\b", text)


def test_float_atomics_are_lowered():
    source = "kernel void k(global atomic_float *p) { atomic_fetch_add_explicit(p, 1.0f, memory_order_relaxed); }"
    options = ("-cl-std=CL2.0", "-Dcl_ext_float_atomics", "-D__opencl_c_ext_fp32_global_atomic_add")
    text = disassemble(compiled(source, *options))
    assert "OpAtomicCompareExchange" in text and "= OpAtomicFAddEXT" not in text
