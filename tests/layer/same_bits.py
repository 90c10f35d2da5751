"""An ordinary PyOpenCL script that knows nothing of the layer: it prints a digest of each builtin's results."""

import hashlib

import numpy as np
import pyopencl as cl

CALLS = ["exp(x)", "log(x)", "sin(x)", "tanh(x - y)", "pow(x, y)", "atan2(x, y)", "erf(y)", "cbrt(x)", "x * y + x"]
SOURCE = """
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
kernel void all_NAME(global const NAME *in, global NAME *out) {
    size_t i = get_global_id(0), n = get_global_size(0);
    NAME x = in[i], y = in[n - 1 - i] - 3;
    BODY
}
"""
COUNT = 4096

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
body = "\n".join(f"out[{row} * n + i] = {call};" for row, call in enumerate(CALLS))
types = {"float": np.float32} | ({"double": np.float64} if context.devices[0].double_fp_config else {})
program = cl.Program(context, "".join(SOURCE.replace("NAME", name).replace("BODY", body) for name in types)).build()
for name, dtype in types.items():
    inputs = (np.arange(1, COUNT + 1) / 411).astype(dtype)
    results = np.empty((len(CALLS), COUNT), dtype)
    buffers = (
        cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=inputs),
        cl.Buffer(context, cl.mem_flags.WRITE_ONLY, results.nbytes),
    )
    cl.Kernel(program, f"all_{name}")(queue, (COUNT,), None, *buffers)
    cl.enqueue_copy(queue, results, buffers[1])
    assert np.allclose(results[0], np.exp(inputs), rtol=1e-2)
    for call, row in zip(CALLS, results, strict=True):
        print(name, call, hashlib.sha256(row.tobytes()).hexdigest()[:16])
