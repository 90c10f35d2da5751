"""Runs a kernel on real images, setting its implicit arguments as a driver would. Prints its output as JSON.

Usage: run_images.py MODULE REFLECTION KERNEL CHOICE
"""

import ctypes
import json
import struct
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

ORDER, TYPE, KIND = cl.channel_order, cl.channel_type, cl.mem_object_type
IMAGES = {
    "a": (KIND.IMAGE2D, ORDER.RGBA, TYPE.SIGNED_INT32, (5, 3, 1, 1)),
    "b": (KIND.IMAGE2D, ORDER.R, TYPE.FLOAT, (9, 7, 1, 1)),
    "volume": (KIND.IMAGE3D, ORDER.RGBA, TYPE.UNORM_INT8, (4, 6, 2, 1)),
    "layers": (KIND.IMAGE2D_ARRAY, ORDER.RGBA, TYPE.UNSIGNED_INT16, (8, 2, 1, 11)),
    "line": (KIND.IMAGE1D, ORDER.RGBA, TYPE.FLOAT, (13, 1, 1, 1)),
    "lines": (KIND.IMAGE1D_ARRAY, ORDER.RGBA, TYPE.FLOAT, (10, 1, 1, 12)),
}


def make_image(context, name):
    kind, order, channel, size = IMAGES[name]
    # PyOpenCL cannot make an array of 1D images, so this fills cl_image_desc and cl_image_format itself.
    description = struct.pack("I6N2IP", kind, *size, 0, 0, 0, 0, 0)
    texels = np.arange(4096, dtype=np.int32).tobytes()
    create = ctypes.CDLL("libOpenCL.so.1").clCreateImage
    create.restype, create.argtypes = ctypes.c_void_p, [ctypes.c_void_p, ctypes.c_uint64, *[ctypes.c_char_p] * 4]
    image = create(
        context.int_ptr, cl.mem_flags.COPY_HOST_PTR, struct.pack("II", order, channel), description, texels, None
    )
    assert image, f"the runtime cannot make the image {name}"
    return cl.Image.from_int_ptr(image, retain=False)


def implicit_value(argument, arguments):
    _, order, channel, size = IMAGES[arguments[argument["image"]]["name"]]
    values = {"size": size, "format": channel - TYPE.SNORM_INT8, "order": order - ORDER.R}
    return np.array(values[argument["implicit"]], np.uint32)


def main():
    module, reflection, name, choice = sys.argv[1:]
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    (arguments,) = (k["arguments"] for k in json.loads(Path(reflection).read_text())["kernels"] if k["name"] == name)
    output = np.zeros(32, np.int32)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=output)
    sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
    plain = {"out": buffer, "s": sampler, "choice": np.int32(choice), "small": np.int8(3)}
    values = [
        implicit_value(a, arguments)
        if "implicit" in a
        else make_image(context, a["name"])
        if a["kind"] == "image"
        else plain[a["name"]]
        for a in arguments
    ]
    kernel = cl.Kernel(cl.Program(context, Path(module).read_bytes()).build(), name)
    kernel.set_args(*values)
    cl.enqueue_nd_range_kernel(queue, kernel, (1,), None)
    cl.enqueue_copy(queue, output, buffer)
    print(json.dumps(output.tolist()))


if __name__ == "__main__":
    main()
