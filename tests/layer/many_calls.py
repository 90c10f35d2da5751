"""A PyOpenCL script whose kernels call a long builtin in many places, and each exact instruction in many widths.

It prints a digest of each kernel's results, and writes the program's binary to the file `binary`.
"""

import hashlib
from pathlib import Path

import numpy as np
import pyopencl as cl

TYPES = ["float", "float3", "float16", "double", "double4"]
KERNEL = """
kernel void k_{T}(global {T} *p) {{
    size_t i = get_global_id(0);
    {T} x = p[i], y = x + 1;
    if (i % 3)
        x = fma(sqrt(x), rint(x * 7), floor(x * 5) - ceil(y * 3)) + trunc(y * -9);
    p[i] = {powers};
}}"""
COUNT = 256

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
powers = " + ".join(f"pow(y, x / {k})" for k in range(9, 17))
source = "".join(KERNEL.format(T=name, powers=powers if name in ("float", "double") else "x") for name in TYPES)
program = cl.Program(context, source).build()
for name in TYPES:
    data = np.linspace(0, 2, 16 * COUNT, dtype=np.float64 if "double" in name else np.float32)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)
    cl.Kernel(program, f"k_{name}")(queue, (COUNT,), None, buffer)
    cl.enqueue_copy(queue, data, buffer)
    if name == "float3":
        data[3::4] = 0
    assert np.isfinite(data).all()
    print(name, hashlib.sha256(data.tobytes()).hexdigest()[:16])
Path("binary").write_bytes(program.binaries[0])
