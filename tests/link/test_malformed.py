"""A damaged module gets an error with its word offset: never a crash, a hang or an output."""

import ctypes
import random
import re
import struct

import pytest
from linking import CLCSPV, TRANSLATOR, assemble, front_end_module, run, try_link
from modules import calling, kernel, kernel_text, library

BAD_MODULE, UNSUPPORTED = 3, 7
SOURCE = """
kernel void k(global float4 *a, global int4 *n, global half *h, local float *scratch)
{
    size_t i = get_global_id(0);
    a[i] = frexp(exp(a[i]), n + i) + vload_half4(i, h) + work_group_reduce_add(a[i].x) + dot(a[i], a[0]);
    n[i] = shuffle(convert_int4_sat_rte(a[i]), as_uint4(n[i])) + isnan(a[i]) + any(n[1]);
    event_t e = async_work_group_copy(scratch, (global float *)a, 4, 0);
    wait_group_events(1, &e);
    vstore3(a[i].xyz, i, scratch);
}
"""


def offset_in(done):
    return int(re.search(rb"^-: word (\d+): ", done.stderr)[1])


def words(module):
    return list(struct.unpack(f"<{len(module) // 4}I", module))


def pack(values):
    return struct.pack(f"<{len(values)}I", *values)


def find_opcode(values, opcode):
    at = 5
    while values[at] & 0xFFFF != opcode:
        at += values[at] >> 16
    return at


@pytest.fixture(scope="module")
def link_in_process(build):
    """Links through the shared library, which is quick enough for thousands of modules."""
    api = ctypes.CDLL(str(build / "lib/libclcspv.so"))
    api.clcspv_log_create.restype = ctypes.c_void_p
    api.clcspv_log_text.restype = ctypes.c_char_p
    library, log = ctypes.c_void_p(), ctypes.c_void_p(api.clcspv_log_create())
    assert api.clcspv_library_open(b"generic", 64, ctypes.byref(library), log) == 0

    def link(module):
        out, size = ctypes.c_void_p(), ctypes.c_size_t()
        api.clcspv_log_clear(log)
        length = ctypes.c_size_t(len(module))
        result = api.clcspv_link(library, None, module, length, ctypes.byref(out), ctypes.byref(size), log)
        assert bool(out) == (result == 0)
        api.clcspv_free(out)
        return result, api.clcspv_log_text(log).decode(errors="replace")

    yield link
    api.clcspv_library_destroy(library)
    api.clcspv_log_destroy(log)


def test_every_truncation_is_an_error_with_an_offset(link_in_process):
    module = calling("exp")
    for size in range(len(module)):
        result, log = link_in_process(module[:size])
        assert result == BAD_MODULE and int(re.match(r"word (\d+): ", log)[1]) <= size // 4, (size, log)


def test_damaged_words_never_crash(link_in_process):
    original = words(front_end_module(TRANSLATOR, SOURCE, "-O2"))
    generator = random.Random(1)
    results = set()
    for _ in range(4000):
        values = list(original)
        for at in generator.sample(range(len(values)), generator.choice([1, 1, 2, 4])):
            choices = [0, 0xFFFFFFFF, values[at] ^ 1 << generator.randrange(32), generator.randrange(original[3])]
            values[at] = generator.choices(choices, [1, 1, 4, 10])[0]
        result, log = link_in_process(pack(values))
        assert result == 0 or (result in (BAD_MODULE, UNSUPPORTED) and re.search(r"word \d+: ", log)), (result, log)
        results.add(result)
    assert {0, BAD_MODULE} <= results


@pytest.mark.parametrize(
    ("opcode", "word", "value", "message"),
    [
        (61, 0, 61, "length of zero"),
        (61, 0, 0xFFFF003D, "truncated"),
        (61, 2, 1, "defined twice"),
        (61, 3, 5000, "ids run from"),
        (61, 1, 1, "needs a type"),
        (11, 4, 0x41414141, "too short"),
        (12, 4, 48, "pow takes 2 operands|too short"),
        (12, 5, 1, "not a value"),
    ],
)
def test_the_offset_is_that_of_the_faulty_instruction(opcode, word, value, message):
    values = words(calling("exp"))
    at = find_opcode(values, opcode)
    values[at + word] = value
    done = try_link(pack(values), status=1)
    assert offset_in(done) == at and re.search(message, done.stderr.decode())


def test_other_files_are_named_for_what_they_are():
    assert b"not a SPIR-V module" in try_link(b"kernel void k(void) {}\n\n", status=1).stderr
    values = words(calling("exp"))
    assert b"SPIR-V 1.0 to 1.6" in try_link(pack([values[0], 0x10700, *values[2:]]), status=1).stderr
    shader = assemble(kernel_text("%y = OpFNegate %float %x").replace("Physical64 OpenCL", "Logical GLSL450"))
    assert b"not an OpenCL module" in try_link(shader, status=1).stderr


def test_a_recursive_module_does_not_hang():
    assert try_link(kernel("%y = OpExtInst %float %std exp %x\n%z = OpFunctionCall %void %k %p"), status=0).stdout


def test_a_failure_leaves_the_old_output(tmp_path):
    output = tmp_path / "out.spv"
    output.write_text("old")
    run(CLCSPV, "link", "-", "-o", output, data=calling("exp")[:-4], status=1)
    assert output.read_text() == "old" and list(tmp_path.iterdir()) == [output]


def test_a_module_that_is_no_library_is_refused_as_one(tmp_path):
    (tmp_path / "spirv64.spv").write_bytes(calling("exp"))
    assert b"not a builtin library" in try_link(calling("exp"), tmp_path, status=1).stderr


def test_every_failed_allocation_is_a_returned_error(build):
    module = front_end_module(TRANSLATOR, SOURCE, "-O2")
    assert int(run(build / "tests/starve", build / "share/libclc-spirv/generic", data=module).stdout) > 10


def test_a_damaged_library_never_crashes(tmp_path):
    bodies = {"exp": "%a = OpFAdd %float %exp_x %exp_x\n%exp_y = OpFunctionCall %float %log %a"}
    bodies["log"] = "%log_y = OpExtInst %float %std sqrt %log_x"
    original = words((library(tmp_path, bodies, "sqrt") / "spirv64.spv").read_bytes())
    body = "%v = OpUndef %pair\n%e = OpExtInst %pair %std exp %v\n%y = OpExtInst %float %std exp %x"
    module = kernel(body, declarations="%pair = OpTypeVector %float 2")
    generator = random.Random(2)
    statuses = set()
    for _ in range(300):
        values = list(original)
        at = generator.randrange(find_opcode(values, 19), len(values))
        values[at] = generator.choice([generator.randrange(original[3] + 1), values[at] ^ 1 << generator.randrange(8)])
        (tmp_path / "spirv64.spv").write_bytes(pack(values))
        statuses.add(try_link(module, tmp_path).returncode)
    assert statuses == {0, 1}
