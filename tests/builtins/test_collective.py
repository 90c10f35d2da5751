"""Work-group collectives and floating-point atomics, on real devices."""

import math
import re

import numpy as np
import pytest
from lanewise import GLOBAL, need_types, targets_of
from linking import capabilities, compile_and_link, disassemble, link, profile, validate
from overloads import DEVICE, FLOATS, WORK_GROUP
from spirv_text import BOOL, CHAR, INT, SHORT, Call, Module

SHAPES = [(1,), (33,), (256,), (7, 5), (5, 3, 7)]
DTYPES = {"int": "i4", "uint": "u4", "long": "i8", "ulong": "u8", "float": "f4", "double": "f8", "half": "f2"}
OPERATIONS = {"add": np.add, "min": np.fmin, "max": np.fmax}
KINDS = ("reduce", "scan_inclusive", "scan_exclusive")
GROUPS = 3
INDEX = """
    size_t n = get_local_size(0) * get_local_size(1) * get_local_size(2);
    size_t i = get_group_id(0) * n + get_local_id(0) +
               get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));"""


def build(device, source, target):
    linked = validate(compile_and_link(source, "-cl-std=CL2.0", target=target))
    device.load(linked)
    return linked


def launch(device, shape, *arrays):
    return device.run("k", (GROUPS * shape[0], *shape[1:]), *arrays, group=shape)


def scan_source(name, calls):
    body = "".join(
        f"out[i * {len(calls)} + {at}] = work_group_{kind}_{operation}(in[i]);"
        for at, (operation, kind) in enumerate(calls)
    )
    pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable" if name == "half" else ""
    return f"{pragma}\nkernel void k(global {name} *in, global {name} *out) {{ {INDEX} {body} }}"


def scanned(values, operation, kind):
    inclusive = OPERATIONS[operation].accumulate(values, axis=1, dtype=values.dtype)
    if kind != "scan_exclusive":
        return inclusive if kind == "scan_inclusive" else np.broadcast_to(inclusive[:, -1:], values.shape)
    low, high = (
        (-np.inf, np.inf) if values.dtype.kind == "f" else (np.iinfo(values.dtype).min, np.iinfo(values.dtype).max)
    )
    first = np.full((len(values), 1), {"add": 0, "min": high, "max": low}[operation], values.dtype)
    return np.concatenate([first, inclusive[:, :-1]], axis=1)


def check_scans(device, name, calls, shape):
    dtype, size = np.dtype(DTYPES[name]), (GROUPS, math.prod(shape))
    generator = np.random.default_rng(shape)
    if dtype.kind == "f":
        # Small multiples of one unit have the same sum in any order.
        values = generator.integers(-60, 60, size).astype(dtype)
        values[1, size[1] // 2] = np.nan
        values[2] *= np.finfo(dtype).smallest_subnormal
    else:
        values = generator.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, size, dtype)
        values[1] = np.sort(values[1] & np.iinfo(dtype).max)
    _, out = launch(device, shape, values, np.zeros((*size, len(calls)), dtype))
    for at, call in enumerate(calls):
        np.testing.assert_array_equal(out[..., at], scanned(values, *call), f"{call} in groups of {shape}")


@pytest.mark.parametrize("name", DTYPES)
def test_reductions_and_scans(device, name):
    """Int has every operation in every kind and shape. The kind is an argument of one function, so the other types
    have each operation and each kind once."""
    need_types(device, *FLOATS[: name == "half"])
    turn = list(DTYPES).index(name)
    calls = [
        (op, kind) for i, op in enumerate(OPERATIONS) for j, kind in enumerate(KINDS) if not turn or (i + turn) % 3 == j
    ]
    assert "Groups" not in capabilities(build(device, scan_source(name, calls), "generic"))
    for shape in SHAPES[1::3] if turn else SHAPES:
        check_scans(device, name, calls, shape)


def test_a_group_larger_than_the_profile_says_is_still_right(device, tmp_path):
    calls = list(zip(OPERATIONS, KINDS[::-1], strict=True))
    build(device, scan_source("int", calls), profile(tmp_path, "[device]\nmax_work_group_size = 40"))
    for shape in SHAPES[2::2]:
        check_scans(device, "int", calls, shape)


def test_the_largest_group_of_the_device(device):
    calls = [("add", "scan_inclusive")]
    for target in targets_of(device):
        build(device, scan_source("int", calls), target)
        check_scans(device, "int", calls, (device.max_group_size,))


def test_any_all_and_broadcast(device):
    source = f"""
    kernel void k(global int *flags, global double *in, global int *truths, global double *out)
    {{
        {INDEX}
        size_t x = get_local_size(0) - 1, y = get_local_size(1) / 2, z = get_local_size(2) - 1;
        truths[2 * i] = work_group_any(flags[i]);
        truths[2 * i + 1] = work_group_all(flags[i]);
        out[3 * i] = work_group_broadcast(in[i], x);
        out[3 * i + 1] = work_group_broadcast((float)in[i], x, y);
        out[3 * i + 2] = work_group_broadcast((long)in[i], x, y, z);
    }}"""
    build(device, source, "generic")
    for shape in SHAPES:
        size = (GROUPS, math.prod(shape))
        flags = np.zeros(size, "i4")
        flags[1], flags[2, -1] = -7, 256
        values = np.arange(math.prod(size), dtype="f8").reshape(size)
        *_, truths, out = launch(device, shape, flags, values, np.zeros((*size, 2), "i4"), np.zeros((*size, 3)))
        width, height, depth = (*shape, 1, 1)[:3]
        row = width - 1 + width * (height // 2)
        assert ((truths != 0) == np.stack([flags.any(axis=1), flags.all(axis=1)], axis=1)[:, None]).all(), shape
        assert (out == values[:, None, [width - 1, row, row + width * height * (depth - 1)]]).all(), shape


def test_narrow_vectors_and_bools_take_part(device):
    """SPIR-V allows more types than OpenCL C does."""
    m = Module()
    pairs = SHORT * 2
    item, pointers = m.begin_kernel("k", [pairs.at(GLOBAL), CHAR.at(GLOBAL)])
    p, q = (
        m.emit("OpInBoundsPtrAccessChain", t.at(GLOBAL), x, item) for t, x in zip((pairs, CHAR), pointers, strict=True)
    )
    scan = Call("OpGroupSMin", pairs, (WORK_GROUP, "InclusiveScan", pairs))
    m.emit("OpStore", None, p, m.call(scan, [m.emit("OpLoad", pairs, p)]))
    total = m.call(Call("OpGroupIAdd", CHAR, (WORK_GROUP, "Reduce", CHAR)), [m.emit("OpLoad", CHAR, q)])
    is_third = m.emit("OpIEqual", BOOL, item, m.constant(m.size_type, 2))
    in_first_group = m.call(Call("OpGroupBroadcast", BOOL, (WORK_GROUP, BOOL, 2)), [is_third])
    m.emit("OpStore", None, q, m.emit("OpSelect", CHAR, in_first_group, total, m.constant(CHAR, 0)))
    m.end()
    device.load(validate(link(m.assemble())))
    shorts = np.random.default_rng(5).integers(-30000, 30000, (GROUPS, 35, 2), "i2")
    minima, totals = launch(device, (35,), shorts, np.full((GROUPS, 35), 9, "u1"))
    np.testing.assert_array_equal(minima, np.minimum.accumulate(shorts, axis=1))
    assert (totals == [[35 * 9 % 256], [0], [0]]).all()


def scratch_lengths(source, target="generic"):
    text = disassemble(validate(compile_and_link(source, "-cl-std=CL2.0", "--spirv-version=1.4", target=target)))
    return sorted(map(int, re.findall(r"OpVariable %_ptr_Workgroup__arr_uint_u\w+_(\d+) Workgroup", text)))


def test_scratch_has_the_required_size_or_the_profiles(tmp_path):
    def kernel(name, size, value):
        required = f"__attribute__((reqd_work_group_size({size})))" if size else ""
        return f"kernel {required} void {name}(global int *p) {{ *p = {value}; }}\n"

    total = "work_group_reduce_add(*p)"
    assert scratch_lengths(kernel("a", "5, 3, 2", total) + kernel("b", "", total)) == [30, 1024]
    assert scratch_lengths(kernel("a", "", total), profile(tmp_path, "[device]\nmax_work_group_size = 96")) == [96]
    shared = f"int f(global int *p) {{ return {total}; }}\n"
    assert scratch_lengths(shared + kernel("a", "8, 1, 1", "f(p)") + kernel("b", "24, 1, 1", "f(p)")) == [24]


def test_a_sub_group_instruction_stays_with_its_capability():
    m = Module()
    for scope in (WORK_GROUP, WORK_GROUP + 1):
        m.add_function(Call("OpGroupIAdd", INT, (scope, "Reduce", INT)))
    linked = validate(link(m.assemble()))
    assert disassemble(linked).count("= OpGroupIAdd") == 1 and "Groups" in capabilities(linked)


@pytest.mark.parametrize("t", FLOATS, ids=lambda t: t.element)
def test_atomics_lose_no_update(device, t):
    """Work-items contend for neighbouring cells, so for half they share words."""
    need_types(device, t)
    if t.bits == 64 and "cl_khr_int64_base_atomics" not in device.extensions:
        pytest.skip(f"{device.name} has no 64-bit compare-exchange")
    m = Module()
    item, (inputs, olds, *cells) = m.begin_kernel("k", [t.at(GLOBAL)] * 5)

    def at(pointer, index):
        return m.emit("OpInBoundsPtrAccessChain", t.at(GLOBAL), pointer, index)

    value = m.emit("OpLoad", t, at(inputs, item))
    cell = m.emit("OpUMod", m.size_type, item, m.constant(m.size_type, 4))
    for name, pointer, operand in zip(("Min", "Max", "Add"), cells, (value, value, m.constant(t, 1)), strict=True):
        old = m.call(Call(f"OpAtomicF{name}EXT", t, (t.at(GLOBAL), DEVICE, 0, t)), [at(pointer, cell), operand])
    m.emit("OpStore", None, at(olds, item), old)
    m.end()
    count = 2000 if t.bits == 16 else 50_000
    values = np.random.default_rng(6).normal(0, 100, (count, 4)).astype(t.dtype())
    values[::7] = np.nan
    start = np.array([0, np.nan, np.inf, -np.inf], t.dtype())
    for target in targets_of(device):
        device.load(validate(link(m.assemble(), target)))
        _, seen, least, greatest, total = device.run(
            "k", 4 * count, values, 0 * values, start, start, np.zeros_like(start), group=(16,)
        )
        np.testing.assert_array_equal(least, np.fmin(start, np.nanmin(values, axis=0)))
        np.testing.assert_array_equal(greatest, np.fmax(start, np.nanmax(values, axis=0)))
        assert (total == count).all() and (np.sort(seen, axis=0) == np.arange(count)[:, None]).all()


def test_atomics_on_local_memory(device):
    source = """
    float __attribute__((overloadable)) __spirv_AtomicFAddEXT(local float *, int scope, int semantics, float);
    kernel void k(global float *out)
    {
        local float total;
        total = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        __spirv_AtomicFAddEXT(&total, 2, 0, get_global_id(0));
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = total;
    }"""
    build(device, source, "generic")
    (out,) = launch(device, (37,), np.zeros((GROUPS, 37), "f4"))
    assert (out == np.arange(GROUPS * 37).reshape(GROUPS, 37).sum(axis=1, keepdims=True)).all()
