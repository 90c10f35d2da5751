"""An ordinary PyOpenCL script that prints each expression whose results are not IEEE 754's, under its build options."""

import itertools
import sys

import numpy as np
import pyopencl as cl

EXPRESSIONS = ["a * b + c", "a - b * c", "a / b", "a / 3", "(a + b) - a", "a * 0", "a + 0", "0 - a", "a - a", "0 / a"]
EXPRESSIONS += ["(a < b) + 2 * (a == b)", "sqrt(a)", "floor(a)"]
TYPES = {"float": np.float32, "double": np.float64}
KERNEL = """
kernel void all_{0}(global const {0} *in, global {0} *out) {{
    size_t i = get_global_id(0), n = get_global_size(0);
    {0} a = in[i], b = in[n + i], c = in[2 * n + i];
    {1}
}}"""


def operands(dtype):
    info, generator = np.finfo(dtype), np.random.default_rng(3)
    specials = [0.0, -0.0, 1, -1.5, np.inf, -np.inf, np.nan]
    specials += [info.tiny, -info.tiny / 3, info.smallest_subnormal]
    rows = np.concatenate([list(itertools.product(specials, repeat=3)), generator.normal(0, 3, (2048, 3))])
    return np.ascontiguousarray(rows[:2048].T, dtype)


def main(options):
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    body = "\n".join(f"out[{row} * n + i] = {text};" for row, text in enumerate(EXPRESSIONS))
    source = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable" + "".join(KERNEL.format(name, body) for name in TYPES)
    program = cl.Program(context, source).build(options)
    for name, dtype in TYPES.items():
        inputs = operands(dtype)
        results = np.empty((len(EXPRESSIONS), inputs.shape[1]), dtype)
        buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in (inputs, results)]
        cl.Kernel(program, f"all_{name}")(queue, inputs.shape[1:], None, *buffers)
        cl.enqueue_copy(queue, results, buffers[1])
        is_tiny = ((inputs != 0) & (abs(inputs) <= np.finfo(dtype).tiny)).any(axis=0)
        for text, found in zip(EXPRESSIONS, results, strict=True):
            with np.errstate(all="ignore"):
                right = eval(text, {"sqrt": np.sqrt, "floor": np.floor}, dict(zip("abc", inputs, strict=True)))
            same = (found == right) & (np.signbit(found) == np.signbit(right)) | np.isnan(found) & np.isnan(right)
            if not same.all():
                print(name, text, "with subnormals" if same[~is_tiny].all() else "wrong", sep="\t")


if __name__ == "__main__":
    main(sys.argv[1])
