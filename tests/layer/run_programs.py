"""Builds and runs each program named, and prints its name with `ok` or with what went wrong. It knows no layer.

A program has a kernel k(out) or k(out, in), and lines such as these at its top:

    // on: pocl intel         the runtimes on which it passes without the layer
    // compile: OPTIONS       `clcspv compile` must give a valid module
    // options: ...           the build options
    // size: GLOBAL LOCAL     1 and 1 by default
    // in: TYPE VALUES
    // expect: TYPE VALUES    each element of the output starts as 77

A line `// ---- next unit` parts texts that are compiled apart and linked.
"""

import re
import sys
from pathlib import Path

import numpy as np

TYPES = {"int": np.int32, "uint": np.uint32, "long": np.int64, "float": np.float32}


def head(text):
    return {key: value.strip() for key, value in re.findall(r"^// (\w+):(.*)", text, re.MULTILINE)}


def array(text):
    kind, *words = text.split()
    real = [float.fromhex(word) if "0x" in word else float(word) for word in words]
    return np.array(real, TYPES[kind])


def build(cl, context, text, options):
    # PyOpenCL's own Program would split the options and add some.
    units = [cl._cl._Program(context, unit) for unit in text.split("// ---- next unit\n")]
    if len(units) == 1:
        units[0].build(options.encode())
        return units[0]
    for unit in units:
        unit.compile(options.encode(), None, [])
    return cl._cl._Program.link(context, units, b"", None)


def result(cl, queue, text):
    lines = head(text)
    kernel = cl.Kernel(build(cl, queue.context, text, lines.get("options", "")), "k")
    expected = array(lines["expect"])
    output = np.full_like(expected, 77)
    arrays = [output, *([array(lines["in"])] if "in" in lines else [])]
    buffers = [cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values) for values in arrays]
    kernel.set_args(*buffers)
    cl.enqueue_nd_range_kernel(queue, kernel, *([int(size)] for size in lines.get("size", "1 1").split()))
    cl.enqueue_copy(queue, output, buffers[0])
    return "ok" if np.array_equal(output, expected) else str(output)


def main():
    import pyopencl as cl

    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    for path in map(Path, sys.argv[1:]):
        try:
            said = result(cl, queue, path.read_text())
        except cl.Error as error:
            said = " ".join(str(error).split())
        print(path.stem, said, flush=True)


if __name__ == "__main__":
    main()
