"""An ordinary PyOpenCL program, which knows nothing of the layer. It prints a digest of its result."""

import hashlib
import warnings

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void ripple(global float *height, float time)
{
    size_t i = get_global_id(0);
    float distance = 0.01f * i;
    height[i] = 0.9f * height[i] + exp(-0.1f * distance) * sin(7 * distance - time) / pow(1 + distance, 0.3f);
}"""

warnings.simplefilter("ignore", cl.CompilerWarning)
context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
ripple = cl.Program(context, SOURCE).build().ripple
height = np.zeros(4096, np.float32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=height)
for step in range(3):
    ripple(queue, height.shape, None, buffer, np.float32(step))
cl.enqueue_copy(queue, height, buffer)
print(hashlib.sha256(height.tobytes()).hexdigest()[:16], "on", context.devices[0].name)
