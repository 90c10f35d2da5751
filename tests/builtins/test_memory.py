"""Vector and half loads and stores, prefetch and async copies, on real devices."""

import numpy as np
import pytest
from lanewise import differs, need_types, targets_of
from linking import capabilities, compile_and_link, validate
from overloads import VECTORS
from references import to_float
from remote_device import Guarded
from samples import floats, integers
from spirv_text import MODES, TYPES

from tests.conftest import need_translator

FP16 = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"


def builds(device, source, *options):
    """Loads the source as each target links it, unless another has made the same module."""
    modules = {compile_and_link(source, *options, target=target): target for target in targets_of(device)}
    for module, target in modules.items():
        device.load(validate(module))
        yield target


def distinct(name, count):
    return (np.random.default_rng(count).permutation(count) % 120 + 1).astype(TYPES[name].dtype())


@pytest.mark.parametrize("name", TYPES)
def test_vector_loads_and_stores(device, name):
    """Each width goes through every address space, at addresses that are aligned only to one element."""
    need_types(device, TYPES[name])
    body = "".join(
        f"""
        prefetch(in + i, {n});
        vstore{n}(vload{n}(i, in + 1), 0, own + 1);
        vstore{n}(vload{n}(0, own + 1), 1, mine + 1);
        vstore{n}(vload{n}(1, mine + 1), 2 * i, out + {row * 512 + 1});
        vstore{n}(vload{n}(i, fixed + 3), 2 * i, out + {row * 512 + 257});"""
        for row, n in enumerate(VECTORS)
    )
    source = f"""{FP16 if name == "half" else ""}
    kernel void k(global {name} *in, constant {name} *fixed, global {name} *out)
    {{
        size_t i = get_global_id(0);
        {name} own[17];
        local {name} shared[4 * 40];
        local {name} *mine = shared + 40 * get_local_id(0);
        {body}
    }}"""
    data = distinct(name, 256)
    expected = np.zeros((len(VECTORS), 2, 256), data.dtype)
    for row, n in enumerate(VECTORS):
        for half, start in enumerate((1, 3)):
            expected[row, half, 1 : 1 + 14 * n].reshape(7, 2, n)[:, 0] = data[start : start + 7 * n].reshape(7, n)
    for target in builds(device, source):
        *_, out = device.run("k", 7, data, data, np.zeros_like(expected), group=(1,))
        np.testing.assert_array_equal(out, expected, target)


def test_three_elements_at_the_very_end_of_a_buffer(device):
    names = ("char", "short", "int", "long", "float", "double")
    parameters = ", ".join(f"global {name} *{name}s" for name in names)
    body = "".join(f"vstore3(vload3(i, {name}s).zyx, i, {name}s);" for name in names)
    source = f"""
    kernel void k({parameters}, global half *packed, global half *padded)
    {{
        size_t i = get_global_id(0);
        {body}
        vstore_half3(vload_half3(i, packed).zyx, i, packed);
        vstorea_half3(vloada_half3(i, padded).zyx, i, padded);
    }}"""
    arrays = [distinct(name, 3 * 4096).reshape(-1, 3) for name in (*names, "half")]
    padded = distinct("half", 4 * 4096).reshape(-1, 4)
    for target in builds(device, source):
        *results, last = device.run("k", 4096, *map(Guarded, arrays), padded)
        for array, result in zip(arrays, results, strict=True):
            np.testing.assert_array_equal(result, array[:, ::-1], target)
        np.testing.assert_array_equal(last, padded[:, [2, 1, 0, 3]], target)


def test_generic_pointers(device):
    if device.name == "clover":
        pytest.skip("clover has no generic pointers")
    source = """
    void twice(float *p, half *h)
    {
        vstore3(vload3(1, p) * 2 + vload_half3(0, h), 1, p);
        vstore_half2_rtz(vload2(0, p), 2, h);
    }
    kernel void k(global float *p, global half *h) { twice(p, h); }"""
    values = np.arange(8) + 1.25
    for target in builds(device, source, "-cl-std=CL2.0"):
        p, h = device.run("k", 1, values.astype("f4"), values.astype("f2"))
        assert p.tolist() == [*values[:3], *(2 * values[3:6] + values[:3]), *values[6:]], target
        assert h.tolist() == [*values[:4], *values[:2], *values[6:]], target


def forms(lanes):
    """The infix of each half load or store of some width, with the number of halves that it steps by."""
    return [(f"_half{lanes if lanes > 1 else ''}", lanes)] + [(f"a_half{lanes}", lanes + (lanes == 3))] * (lanes > 1)


def test_every_half_loads_exactly(device):
    variants = [(infix, n, step) for n in (1, *VECTORS) for infix, step in forms(n)]
    size = 1 << 16
    body = "".join(
        f"if (i < {size // step}) "
        + (
            f"vstore{n}(vload{infix}(i, in), 0, out + {row * size} + i * {step});"
            if n > 1
            else "out[i] = vload_half(i, in);"
        )
        for row, (infix, n, step) in enumerate(variants)
    )
    source = f"kernel void k(global half *in, global float *out) {{ size_t i = get_global_id(0); {body} }}"
    halves = integers(16)[0].view("f2")
    assert "Float16" not in capabilities(compile_and_link(source))
    for target in builds(device, source):
        _, out = device.run("k", size, halves, np.zeros((len(variants), size), "f4"))
        for got, (infix, n, step) in zip(out, variants, strict=True):
            loaded = (np.arange(size) % step < n) & (np.arange(size) < size // step * step)
            assert not differs(got, np.where(loaded, halves.astype("f4"), np.float32(0))).any(), (target, infix)


@pytest.mark.parametrize("name", ["float", "double"])
def test_half_stores_round_once_in_every_mode(device, name):
    dtype = TYPES[name].dtype()
    # Every half, every point half way between two, and their neighbours.
    steps = np.arange(0x7C01, dtype="u2").view("f2").astype(dtype)
    points = np.concatenate([steps, (steps[1:] + steps[:-1]) / 2])
    points = np.concatenate([points, np.nextafter(points, 0, dtype=dtype), np.nextafter(points, np.inf, dtype=dtype)])
    values = np.concatenate([floats(dtype.itemsize * 8), points, -points])
    values = np.resize(values, -(-len(values) // 768) * 768)
    modes = ["", *MODES]
    variants = [("_half", 1, 1, mode) for mode in modes]
    vectors = [(infix, n, step) for n in VECTORS for infix, step in forms(n)]
    variants += [(*vector, modes[index % 5]) for index, vector in enumerate(vectors)]
    body = "".join(
        f"if (i < {len(values) // step}) vstore{infix}{'_' if mode else ''}{mode.lower()}"
        f"({f'vload{n}(0, in + i * {step})' if n > 1 else 'in[i]'}, i, out + {row * len(values)});"
        for row, (infix, n, step, mode) in enumerate(variants)
    )
    source = f"kernel void k(global {name} *in, global half *out) {{ size_t i = get_global_id(0); {body} }}"
    expected = {mode: to_float(values, "f2", mode or "RTE") for mode in modes}
    for target in builds(device, source):
        _, out = device.run("k", len(values), values, np.zeros((len(variants), len(values)), "f2"))
        for got, (infix, n, step, mode) in zip(out, variants, strict=True):
            wrong = differs(got, np.where(np.arange(len(values)) % step < n, expected[mode], np.float16(0)))
            assert not wrong.any(), (target, infix, mode, values[wrong][:4], got[wrong][:4])


COPIED = {
    "char": ("u1", 1),
    "char3": ("u1", 4),
    "short2": ("u2", 2),
    "float": ("u4", 1),
    "double3": ("u8", 4),
    "int16": ("u4", 16),
}


def test_async_copies(device):
    """Gather 37 elements with one stride and scatter them with another; each work-item reads what others copied."""
    need_translator("guesses pointer types for an async copy that leave it to the driver")
    parameters = ", ".join(f"global {name} *in{at}, global {name} *out{at}" for at, name in enumerate(COPIED))
    declarations = "".join(f"local {name} a{at}[40];" for at, name in enumerate(COPIED))
    inwards = "".join(
        f"e = async_work_group_strided_copy(a{at}, in{at} + 200 * g, 37, 3, e);"
        f"e = async_work_group_copy(a{at} + 37, in{at} + 200 * g + 150, 3, e);"
        for at in range(len(COPIED))
    )
    outwards = "".join(
        f"f = async_work_group_strided_copy(out{at} + 200 * g, a{at} + 3, 37, 2, f);"
        f"f = async_work_group_copy(out{at} + 200 * g + 100, a{at}, 40, f);"
        for at in range(len(COPIED))
    )
    source = f"""
    kernel void k({parameters})
    {{
        {declarations}
        size_t g = get_group_id(0);
        event_t e = 0, f = 0;
        {inwards}
        wait_group_events(1, &e);
        {outwards}
        wait_group_events(1, &f);
    }}"""
    generator = np.random.default_rng(3)
    inputs = [generator.integers(1, 250, (2, 200, lanes)).astype(dtype) for dtype, lanes in COPIED.values()]
    shapes = [(1,), (7,), (64,), (3, 2, 3)]
    for target, group in ((target, group) for target in builds(device, source) for group in shapes):
        arrays = [array for data in inputs for array in (data, np.zeros_like(data))]
        results = device.run("k", (2 * group[0], *group[1:]), *arrays, group=group)
        for name, data, out in zip(COPIED, inputs, results[1::2], strict=True):
            gathered = np.concatenate([data[:, 0:111:3], data[:, 150:153]], axis=1)
            expected = np.zeros_like(data)
            expected[:, 0:74:2], expected[:, 100:140] = gathered[:, 3:], gathered
            lanes = 3 if name.endswith("3") else data.shape[2]
            np.testing.assert_array_equal(out[..., :lanes], expected[..., :lanes], f"{target} {name} {group}")
