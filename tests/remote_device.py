"""An OpenCL device in a child process, since a process sees only the runtime that its environment chose."""

import contextlib
import os
import pickle
import subprocess
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Guarded:
    """A buffer that ends where readable memory ends, so that touching one byte more is a crash."""

    array: object


class DeviceError(Exception):
    pass


class RemoteDevice:
    def __init__(self, runtime, prefix=(), messages=None):
        """`prefix` goes before the child's command, and `messages` is a file for its standard error."""
        self.runtime, self.prefix, self.messages = runtime, prefix, messages
        self.name = runtime.name
        self.child = None
        self.extensions, self.max_group_size = self._ask("describe")

    def _ask(self, *request):
        if not self.child:
            command = [*self.prefix, sys.executable, "-B", "-Wignore", __file__]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self.messages}
            self.child = subprocess.Popen(command, env=self.runtime.environment(), **pipes)
        try:
            pickle.dump(request, self.child.stdin)
            self.child.stdin.flush()
            worked, answer = pickle.load(self.child.stdout)
        except (EOFError, BrokenPipeError):
            worked, answer = False, f"the runtime's process ended with status {self.close()}"
        if not worked:
            raise DeviceError(f"{self.name}: {answer}")
        return answer

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def load(self, module, options=()):
        """Build a SPIR-V module or OpenCL C, whose kernels `run` then finds."""
        self._ask("load", module, list(options))

    def run(self, kernel, size, *arguments, group=None):
        """Run a kernel on NumPy arrays and scalars, and return what each array then holds."""
        passed = [("guarded", a.array) if isinstance(a, Guarded) else ("plain", a) for a in arguments]
        return self._ask("run", kernel, size if isinstance(size, tuple) else (size,), group, passed)

    def run_for_each(self, kernel, size, array, values):
        """Run a kernel on the array and each value in turn, and return what the array then holds."""
        return self._ask("run_for_each", kernel, size, array, values)

    def time(self, modules, kernels, size, *arrays):
        """The least time in seconds of each kernel of each module, over launches that take turns."""
        return self._ask("time", modules, kernels, size, arrays)

    def close(self):
        child, self.child = self.child, None
        if not child:
            return None
        with contextlib.suppress(BrokenPipeError):
            child.stdin.close()
        child.stdout.close()
        return child.wait()


class Worker:
    def __init__(self):
        import numpy
        import pyopencl

        self.np, self.cl = numpy, pyopencl
        self.device = pyopencl.get_platforms()[0].get_devices()[0]
        self.context = pyopencl.Context([self.device])
        self.queue = pyopencl.CommandQueue(self.context)
        self.program = None

    def describe(self):
        return self.device.extensions.split(), self.device.max_work_group_size

    def load(self, module, options):
        self.program = self.cl.Program(self.context, module).build(options)

    def before_guard_page(self, array):
        import ctypes
        import mmap

        size = -(-array.nbytes // mmap.PAGESIZE) * mmap.PAGESIZE
        memory = self.np.frombuffer(mmap.mmap(-1, size + mmap.PAGESIZE), self.np.uint8)
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + size), mmap.PAGESIZE, 0) == 0
        placed = memory[size - array.nbytes : size].view(array.dtype).reshape(array.shape)
        placed[...] = array
        return placed

    def run(self, name, size, group, arguments):
        cl, flags = self.cl, self.cl.mem_flags
        values, arrays = [], []
        for kind, value in arguments:
            if isinstance(value, self.np.ndarray):
                guarded = kind == "guarded"
                host = self.before_guard_page(value) if guarded else self.np.ascontiguousarray(value)
                value = cl.Buffer(self.context, flags.USE_HOST_PTR if guarded else flags.COPY_HOST_PTR, hostbuf=host)
                arrays.append((value, host))
            values.append(value)
        kernel = cl.Kernel(self.program, name)
        kernel.set_args(*values)
        cl.enqueue_nd_range_kernel(self.queue, kernel, size, group)
        results = [self.np.empty_like(host) for _, host in arrays]
        for result, (buffer, _) in zip(results, arrays, strict=True):
            cl.enqueue_copy(self.queue, result, buffer)
        return results

    def run_for_each(self, name, size, array, values):
        buffer = self.cl.Buffer(self.context, self.cl.mem_flags.COPY_HOST_PTR, hostbuf=array)
        kernel = self.cl.Kernel(self.program, name)
        for value in values:
            kernel(self.queue, (size,), None, buffer, value).wait()
        self.cl.enqueue_copy(self.queue, array, buffer)
        return array

    def time(self, modules, names, size, arrays):
        cl = self.cl
        queue = cl.CommandQueue(self.context, properties=cl.command_queue_properties.PROFILING_ENABLE)
        buffers = [cl.Buffer(self.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in arrays]
        programs = [cl.Program(self.context, module).build() for module in modules]
        kernels = [cl.Kernel(program, name) for program in programs for name in names]
        times = [[] for _ in kernels]
        for _ in range(30):
            for kernel, taken in zip(kernels, times, strict=True):
                event = kernel(queue, (size,), (256,), *buffers)
                event.wait()
                taken.append((event.profile.end - event.profile.start) * 1e-9)
        return self.np.min(times, axis=1).reshape(len(modules), -1)


def serve():
    # What a runtime prints must not mix with the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    worker = Worker()
    while sys.stdin.buffer.peek(1):
        method, *arguments = pickle.load(sys.stdin.buffer)
        try:
            answer = True, getattr(worker, method)(*arguments)
        except worker.cl.Error as error:
            answer = False, str(error)
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    serve()
