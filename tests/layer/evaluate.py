"""Prints the int that the kernel k stores. Usage: evaluate.py SOURCE OPTIONS"""

import sys

import numpy as np
import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
# PyOpenCL's own Program would split the options and add some.
program = cl._cl._Program(context, sys.argv[1])
program.build(sys.argv[2].encode())
result = np.zeros(1, np.int32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=result)
cl.Kernel(program, "k")(queue, (1,), None, buffer)
cl.enqueue_copy(queue, result, buffer)
print(result[0])
