"""An ordinary PyOpenCL program in double: it prints what it learns of the device, and the bits of its results."""

import hashlib

import numpy as np
import pyopencl as cl

SOURCE = """
#if !defined(cl_khr_fp64) || (__OPENCL_C_VERSION__ >= 300 && !defined(__opencl_c_fp64))
#error no cl_khr_fp64
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void orbit(global double2 *state, double step)
{
    size_t i = get_global_id(0);
    double2 s = state[i];
    for (int k = 0; k < 20; k++)
        s += step * (double2)(s.y, -sin(s.x) - 0.1 * s.y / sqrt(1 + s.x * s.x));
    state[i] = (double2)(pow(fabs(s.x), 1.7), exp(-740 * fabs(s.y)) + (float)s.x * 1e-320);
}"""

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
device, queue = context.devices[0], cl.CommandQueue(context)
print("cl_khr_fp64" in device.extensions.split(), device.double_fp_config & 0x27, device.native_vector_width_double > 0)
for options in ("-cl-kernel-arg-info", "-cl-kernel-arg-info -cl-std=CL3.0"):
    kernel = cl.Program(context, SOURCE).build(options).orbit
    state = np.linspace(-3, 3, 512)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=state)
    kernel(queue, (256,), None, buffer, np.float64(0.05))
    cl.enqueue_copy(queue, state, buffer)
    print([kernel.get_arg_info(i, cl.kernel_arg_info.TYPE_NAME) for i in range(2)], hashlib.sha256(state).hexdigest())
