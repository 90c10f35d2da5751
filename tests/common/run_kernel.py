"""Run one work-item of a module's kernel `cases` on an array of doubles, which it changes in place.

Usage: run_kernel.py MODULE.spv BUILD-OPTIONS < NUMBERS > NUMBERS
"""

import sys
from pathlib import Path

import numpy as np
import pyopencl as cl


def main():
    module, options = sys.argv[1:]
    numbers = np.array([float.fromhex(word) for word in sys.stdin.read().split()])
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    # PyOpenCL's public way refuses drivers older than OpenCL 2.1.
    program = cl._cl._create_program_with_il(context, Path(module).read_bytes())
    program._build(options.encode(), None)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=numbers)
    cl.Kernel(program, "cases")(queue, (1,), (1,), buffer)
    cl.enqueue_copy(queue, numbers, buffer)
    print(*(float(number).hex() for number in numbers))


if __name__ == "__main__":
    main()
