"""Check the drop-in's functions that are not floating-point, on the first device, against Python's integers."""

import numpy as np
import pyopencl as cl

COUNT = 256
TYPES = {"char": np.int8, "short": np.int16, "int": np.int32, "long": np.int64}
TYPES |= {f"u{name}": np.dtype(kind).str.replace("i", "u") for name, kind in TYPES.items()}

SOURCE = """
kernel void arithmetic(global T *a, global T *b, global T *c)
{
    size_t i = get_global_id(0);
    T x = a[i], y = b[i], z = c[i];
    a[i] = mad_sat(x, y, z);
    b[i] = rotate(x, y);
}

// Gathers every third element of a, and scatters them to every second of b.
kernel void copy(global T *a, global T *b, global T *c)
{
    local T held[21];
    event_t event = async_work_group_strided_copy(held, a, 21, 3, 0);
    wait_group_events(1, &event);
    event = async_work_group_strided_copy(b, held, 21, 2, 0);
    wait_group_events(1, &event);
}
"""


def run(queue, kernel, arrays, size, group):
    buffers = [cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in arrays]
    kernel(queue, size, group, *buffers)
    results = [np.empty_like(array) for array in arrays]
    for result, buffer in zip(results, buffers, strict=True):
        cl.enqueue_copy(queue, result, buffer)
    return results


def check(queue, name, lanes):
    limits = np.iinfo(TYPES[name])
    random = np.random.default_rng(1)
    arrays = [random.integers(limits.min, limits.max, COUNT, limits.dtype, endpoint=True) for _ in range(3)]
    arrays = [array >> random.integers(0, limits.bits, COUNT, limits.dtype) for array in arrays]
    program = cl.Program(queue.context, SOURCE).build(f"-DT={name}{lanes if lanes > 1 else ''}")

    saturated, rotated, _ = run(queue, program.arithmetic, arrays, (COUNT // lanes,), None)
    modulus = 1 << limits.bits
    for x, y, z, got, turned in zip(*(array.tolist() for array in (*arrays, saturated, rotated)), strict=True):
        assert got == max(limits.min, min(x * y + z, limits.max)), f"mad_sat of {name} {x}, {y}, {z} is {got}"
        assert turned % modulus == sum(divmod(x % modulus << y % limits.bits, modulus)), f"rotate of {name} {x}, {y}"

    wanted = arrays[1].copy()
    wanted.reshape(-1, lanes)[:42:2] = arrays[0].reshape(-1, lanes)[:63:3]
    assert (run(queue, program.copy, arrays, (8, 2), (8, 2))[1] == wanted).all(), f"copy of {name}"
    print(name, lanes)


def main():
    queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))
    for index, name in enumerate(TYPES):
        check(queue, name, (1, 2, 4)[index % 3])


if __name__ == "__main__":
    main()
