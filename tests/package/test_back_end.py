"""`clcspv compile` with Clang 22's own back end, whatever built the library. `ninja back-end-check` does the rest."""

import json
import re

import numpy as np
import pytest
from remote_device import RemoteDevice

from tests.linking import CLCSPV, disassemble, need_tool, run, validate

INTEGERS = {"char": "i1", "short": "i2", "int": "i4", "long": "i8"}
INTEGERS |= {f"u{name}": f"u{code[1]}" for name, code in INTEGERS.items()}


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


def test_printf_gets_a_pointer_to_characters():
    text = disassemble(compiled('kernel void k(int x) { printf("%d", x); printf("%s", "b"); }'))
    formats = re.findall(r" printf (%\w+)", text)
    assert len(formats) == 2 and all(f"{name} = OpBitcast %_ptr_UniformConstant_uchar" in text for name in formats)


def test_integers_are_converted_by_their_own_sign(any_runtime):
    cases = [(source, to, suffix) for source in INTEGERS for to in INTEGERS for suffix in ("", "_sat")]
    values = np.int64([-1, 0x7F80_8080_8080_8080, -(2**63) + 0x7F7F_7F7F, 100])
    body = "".join(
        f"{{ {source}4 x = ({source}4)(p[0], p[1], p[2], p[3]); {to}4 y = convert_{to}4{suffix}(x);"
        f"out[{row}] = (long4)(y.x, y.y, y.z, convert_{to}{suffix}(x.x)); }}"
        for row, (source, to, suffix) in enumerate(cases)
    )
    with RemoteDevice(any_runtime) as device:
        device.load(compiled(f"kernel void k(global long *p, global long4 *out) {{ {body} }}"))
        results = device.run("k", 1, values, np.zeros(4 * len(cases), np.int64))[1].reshape(-1, 4)
    for (source, to, suffix), got in zip(cases, results, strict=True):
        given, limits = values.astype(INTEGERS[source])[[0, 1, 2, 0]], np.iinfo(INTEGERS[to])
        if suffix:
            given = np.array([min(max(int(x), limits.min), limits.max) for x in given], INTEGERS[to])
        assert got.tolist() == given.astype(INTEGERS[to]).astype(np.int64).tolist(), (source, to, suffix)
