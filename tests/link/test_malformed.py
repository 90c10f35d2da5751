"""A damaged module gets an error with its word offset: never a crash, a hang or an output."""

import ctypes
import re
import struct
from pathlib import Path

import pytest
from linking import assemble, try_link
from modules import calling, kernel, kernel_text

BAD_ARGUMENT, BAD_MODULE, UNSUPPORTED = 2, 3, 7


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
def api(build):
    api = ctypes.CDLL(str(build / "lib/libclcspv.so"))
    api.clcspv_log_create.restype = ctypes.c_void_p
    api.clcspv_log_text.restype = ctypes.c_char_p
    return api


def link_in_process(api, modules):
    """The result and the log for each module."""
    library, log = ctypes.c_void_p(), ctypes.c_void_p(api.clcspv_log_create())
    assert api.clcspv_library_open(b"generic", 64, ctypes.byref(library), log) == 0
    for module in modules:
        out, size = ctypes.c_void_p(), ctypes.c_size_t()
        api.clcspv_log_clear(log)
        length = ctypes.c_size_t(len(module))
        result = api.clcspv_link(library, None, module, length, ctypes.byref(out), ctypes.byref(size), log)
        assert bool(out) == (result == 0)
        api.clcspv_free(out)
        yield result, api.clcspv_log_text(log).decode()
    api.clcspv_library_destroy(library)
    api.clcspv_log_destroy(log)


def test_every_truncation_is_an_error_with_an_offset(api):
    module = calling("exp")
    for size, (result, log) in enumerate(link_in_process(api, (module[:n] for n in range(1, len(module)))), 1):
        assert result == BAD_MODULE and int(re.match(r"word (\d+): ", log)[1]) <= size // 4, (size, log)


def test_the_library_refuses_too_large_a_module(api):
    refusal = UNSUPPORTED, "the module is larger than the limit of 128 MiB\n"
    assert list(link_in_process(api, [bytes((128 << 20) + 4)])) == [refusal]


def test_null_arguments_are_refused(api):
    header = (Path(__file__).parents[2] / "headers/clcspv.h").read_text()
    calls = re.findall(r"CLCSPV_API (clcspv_result|void) (\w+)\(([^)]*)\)", header)
    assert len(calls) > 20
    for kind, name, parameters in calls:
        result = getattr(api, name)(*[None] * len(parameters.split(",")))
        assert kind == "void" or result == BAD_ARGUMENT, name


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


def test_a_later_version_and_logical_addresses_are_refused():
    values = words(calling("exp"))
    assert b"SPIR-V 1.0 to 1.6" in try_link(pack([values[0], 0x10700, *values[2:]]), status=1).stderr
    logical = assemble(kernel_text("%y = OpFNegate %float %x").replace("Physical64", "Logical"))
    assert b"neither Physical32 nor Physical64" in try_link(logical, status=1).stderr


def test_a_recursive_module_does_not_hang():
    assert try_link(kernel("%y = OpExtInst %float %std exp %x\n%z = OpFunctionCall %void %k %p"), status=0).stdout


def test_a_module_that_is_no_library_is_refused_as_one(tmp_path):
    (tmp_path / "spirv64.spv").write_bytes(calling("exp"))
    assert b"not a builtin library" in try_link(calling("exp"), tmp_path, status=1).stderr
