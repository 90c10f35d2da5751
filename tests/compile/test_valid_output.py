"""Valid source gives a valid module or a clear error."""

import re
import sys

import numpy as np
import pytest
from linking import CLCSPV, compile_and_link, disassemble, need_tool, newest, run, validate
from programs import kernel
from remote_device import RemoteDevice

from tests.conftest import need_runtime, need_translator, run_on

KINDS = {
    "a block before its dominator": "int i = 0; goto test; body: *o += o[++i]; test: if (i < o[9]) goto body;",
    "a loop with two merges": """int i = 0;
#pragma nounroll
        do *o += o[i]; while (++i < o[9] && *o < 9);
#pragma unroll 2
        while (i) *o += o[i--];""",
    "an order that is no constant": "bump((global atomic_int *)o, memory_order_relaxed);",
    "cases with one target": "int x = 1; switch (*o) { default: x = o[1]; case 2: case 3:; } *o = x;",
}
BUMP = """static int bump(global atomic_int *p, memory_order order) {
    return atomic_fetch_add_explicit(p, 1, order, memory_scope_device);
}"""
EXP = "kernel void k(global float *p) { *p = exp(*p); }"


def is_valid_for_all(module):
    newest("spirv-val", "-", data=validate(module))
    return True


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_compiler_gets_wrong_is_mended(kind):
    assert is_valid_for_all(
        compile_and_link(f"{BUMP}\nkernel void k(global int *o) {{ {KINDS[kind]} }}", "-cl-std=CL3.0")
    )


@pytest.mark.parametrize("options", [(), ("-m32", "-cl-std=CL2.0"), ("--spirv-version=1.4", "-g")], ids=" ".join)
def test_random_control_flow_is_valid(options):
    need_translator("is not known to cope with any control flow")
    first = 100 * len(options[0]) if options else 0
    assert is_valid_for_all(compile_and_link("".join(map(kernel, range(first, first + 60))), "-w", *options))


FROM_SOURCE = """
import sys, numpy as np, pyopencl as cl
context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue, results = cl.CommandQueue(context), {}
for k in cl.Program(context, sys.argv[1]).build("-w").all_kernels():
    data = [np.zeros(16, np.uint32), np.arange(8, dtype=np.uint32) ** 3]
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in data]
    k(queue, (16,), None, *buffers)
    cl.enqueue_copy(queue, data[0], buffers[0])
    print(k.function_name, *data[0])
"""


def test_mended_control_flow_computes_what_the_source_does():
    need_translator("is not known to cope with any control flow")
    intel, source = need_runtime("intel"), "".join(map(kernel, range(12)))
    device = RemoteDevice(intel)
    device.load(compile_and_link(source, "-w"))
    lines = run_on(intel, sys.executable, "-c", FROM_SOURCE, source).stdout.splitlines()
    assert len(lines) == 12
    for name, *expected in map(str.split, lines):
        found, _ = device.run(name, 16, np.zeros(16, np.uint32), np.arange(8, dtype=np.uint32) ** 3)
        assert found.tolist() == [*map(int, expected)], name
    device.close()


def test_a_need_for_a_newer_spirv_names_the_option():
    done = run(CLCSPV, "compile", "-g", "-", "-o", "-", data=EXP.encode(), status=None)
    if done.returncode:
        (version,) = re.fullmatch(r"the program needs .* --spirv-version (1\.\d)\n", done.stderr.decode()).groups()
        done = run(CLCSPV, "compile", "-g", "--spirv-version", version, "-", "-o", "-", data=EXP.encode())
    assert is_valid_for_all(done.stdout)
    need_translator("writes no lines")
    assert "OpLine" in disassemble(done.stdout)


def test_a_crash_of_the_translator_is_one_line(tmp_path, monkeypatch):
    need_translator("has no translator")
    script = tmp_path / "translator"
    script.write_text('#!/bin/sh\necho "x.cpp:1: Assertion failed.\nStack dump:" >&2\nkill -ABRT $$\n')
    script.chmod(0o755)
    monkeypatch.setenv("CLCSPV_TRANSLATOR", str(script))
    said = run(CLCSPV, "compile", "-", "-o", "-", data=EXP.encode(), status=1).stderr.decode()
    assert "crashed on this program" in said and said.count("\n") == 1


@pytest.mark.parametrize("version, number", [("CL1.2", 120), ("CL3.0", 300), ("CL3.1", 310)])
def test_version_macros(version, number):
    source = f"""_Static_assert(__OPENCL_C_VERSION__ == {number}, ""); _Static_assert(CL_VERSION_3_1 == 310, "");
    #if __OPENCL_C_VERSION__ >= CL_VERSION_3_0 && !defined(__opencl_c_int64)
    #error the features are lost
    #endif
    {EXP}"""
    assert is_valid_for_all(compile_and_link(source, f"-cl-std={version}", "-Werror"))


@pytest.mark.parametrize("is_faulty", [True, False])
def test_a_back_end_is_tried_for_its_fault_with_channel_types(tmp_path, monkeypatch, is_faulty):
    """The sound back end is the faulty one with the query renumbered in the source that it gets."""
    fix = r"s/= get_image_channel_data_type(i)/& + 0x10D0/"
    script = tmp_path / "clang"
    script.write_text(f"""#!/bin/sh\nsed '{"" if is_faulty else fix}' | exec {need_tool("clang-22")} "$@"\n""")
    script.chmod(0o755)
    monkeypatch.setenv("CLCSPV_CLANG", str(script))
    source = "kernel void k(read_only image2d_t i, global int *p) { *p = get_image_channel_data_type(i); }"
    assert len(re.findall(r"OpIAdd .*%uint_4304", disassemble(compile_and_link(source)))) == 1


def test_no_decoration_is_repeated():
    source = "kernel void k(global int *p) { for (int i = 0; i < 20; i++) p[i] += *p; }"
    newest("spirv-val", "-", data=compile_and_link(source, "--spirv-version", "1.4"))
