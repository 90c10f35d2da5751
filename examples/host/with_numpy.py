"""Gives NumPy the device's results through libclcspv-math. Run it under `clcspv run`."""

import ctypes
import warnings
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array

LIBRARY = ctypes.CDLL("libclcspv-math.so.0")


def clc(name: str, *operands: Any) -> Any:
    """Applies a function of reals, such as exp or pow, in float32 if NumPy would and else in float64."""
    real = np.float32 if np.result_type(*operands) == np.float32 else np.float64
    arrays = [np.ascontiguousarray(array, real) for array in np.broadcast_arrays(*operands)]
    result = np.empty_like(arrays[0])
    function = LIBRARY[f"clc_{name}{'f' * (real is np.float32)}_array"]
    function(ctypes.c_size_t(result.size), *(array.ctypes for array in (*arrays, result)))
    return result


warnings.simplefilter("ignore", cl.CompilerWarning)
SOURCE = "kernel void wave(global float *x) { size_t i = get_global_id(0); x[i] = exp(-x[i]) * sin(7 * x[i]); }"
context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
x = np.linspace(0, 10, 100_000, dtype=np.float32)
on_device = cl.array.to_device(queue, x)
cl.Program(context, SOURCE).build().wave(queue, x.shape, None, on_device.data)

on_host = {"NumPy's own functions": np.exp(-x) * np.sin(7 * x), "libclcspv-math": clc("exp", -x) * clc("sin", 7 * x)}
for title, y in on_host.items():
    print(f"{title}: {np.count_nonzero(y != on_device.get())} of {x.size} differ from the device's")
