"""An ordinary PyOpenCL program that builds and runs kernels as it is told, one request of JSON a line.

It knows nothing of the layer. `{"build": SOURCE}` is answered with the seconds of the build, and `{"load": SOURCE}`
with those of the build and the first launch, in which some runtimes compile, and a digest of the output. `{}` runs the
loaded kernel again, and is answered with the seconds of a launch.
"""

import hashlib
import json
import re
import statistics
import sys
import time
import warnings
from typing import Any

import numpy as np
import pyopencl as cl

ELEMENTS = 1 << 20
TYPES = {"float": "f4", "double": "f8", "uchar": "u1", "uint": "u4"}


def extents(text: str | None) -> tuple[int, ...] | None:
    return tuple(map(int, text.split("x"))) if text else None


class Launch:
    """The line `// run: TYPE GLOBAL [/ LOCAL]` of a source gives the type of its output and input, and the sizes."""

    def __init__(self, queue: Any, source: str, module: bytes | None = None) -> None:
        found = re.search(r"^// run: (\w+) (\S+)(?: / (\S+))?$", source, re.MULTILINE)
        if not found:
            sys.exit("a kernel needs a line `// run: TYPE GLOBAL [/ LOCAL]`")
        self.queue, self.sizes = queue, (extents(found[2]), extents(found[3]))
        kind = np.dtype(TYPES[found[1]])
        words = np.random.RandomState(1).randint(0, 1 << 32, ELEMENTS, np.uint32)
        inputs = (words / 2**32 if kind.kind == "f" else words).astype(kind)
        self.output = np.zeros(ELEMENTS, kind)
        self.buffers = [cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=b) for b in (self.output, inputs)]
        start = time.perf_counter()
        (self.kernel,) = cl.Program(queue.context, module or source).build().all_kernels()
        self.kernel.set_args(*self.buffers)
        self.run()
        self.first = time.perf_counter() - start

    def run(self) -> float:
        event = cl.enqueue_nd_range_kernel(self.queue, self.kernel, *self.sizes)
        event.wait()
        return float(event.profile.end - event.profile.start) * 1e-9

    def digest(self) -> str:
        cl.enqueue_copy(self.queue, self.output, self.buffers[0])
        if self.output.dtype.kind == "f":
            self.output[np.isnan(self.output)] = np.nan
        return hashlib.sha256(self.output.tobytes()).hexdigest()[:16]


def main() -> None:
    warnings.simplefilter("ignore", cl.CompilerWarning)
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    # The runtime loads its compiler, and the layer checks the device, before anything is timed.
    launch = Launch(queue, "// run: uint 1\nkernel void k(global uint *out, global uint *in) { *out = *in; }")
    for line in sys.stdin:
        request = json.loads(line)
        answer: dict[str, float | str] = {}
        if "build" in request:
            start = time.perf_counter()
            cl.Program(context, request["build"]).build().all_kernels()
            answer["seconds"] = time.perf_counter() - start
        elif "load" in request:
            launch = Launch(queue, request["load"])
            answer = {"seconds": launch.first, "digest": launch.digest()}
        else:
            answer["seconds"] = statistics.median(launch.run() for _ in range(3))
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
