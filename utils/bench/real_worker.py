"""Runs OpenMM, sasmodels or CLBlast as it is told, with the requests and answers of worker.py. It knows no layer.

Each workload sets its program up, and returns a function that does one round of work and gives the result's bytes.
"""

import ctypes
import hashlib
import json
import os
import sys
import time
import warnings
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl

Work = Callable[[], bytes]


def water(precision: str) -> Work:
    """OpenMM's box of 895 rigid water molecules, with particle-mesh Ewald sums: ten steps of 2 fs, and the forces."""
    import openmm
    from openmm import app, unit

    box = app.PDBFile(str(Path(app.__file__).parent / "data/tip3p.pdb"))
    system = app.ForceField("tip3p.xml").createSystem(box.topology, app.PME, 0.9 * unit.nanometer, app.HBonds)
    integrator = openmm.VerletIntegrator(2 * unit.femtosecond)
    platform = openmm.Platform.getPlatformByName("OpenCL")
    context = openmm.Context(system, integrator, platform, {"Precision": precision})
    context.setPositions(box.positions)

    def work() -> bytes:
        integrator.step(10)
        forces = context.getState(getForces=True).getForces(asNumpy=True)
        return bytes(forces.value_in_unit(forces.unit).tobytes())

    return work


def scattering(name: str, precision: str, points: int, spread: str) -> Work:
    """A curve of small-angle scattering, over 35 sizes of the particle, as one step of a fit computes it."""
    from sasmodels.core import load_model
    from sasmodels.direct_model import call_kernel

    kernel = load_model(name, dtype=precision, platform="ocl").make_kernel([np.linspace(0.001, 0.5, points)])
    if type(kernel).__name__ != "GpuKernel":
        sys.exit("sasmodels does not use OpenCL here")
    return lambda: bytes(call_kernel(kernel, {f"{spread}_pd": 0.1, f"{spread}_pd_n": 35}).tobytes())


@cache
def shared_context() -> Any:
    return cl.Context(cl.get_platforms()[0].get_devices()[:1])


def matrix_product(letter: str, kind: Any, size: int) -> Work:
    """CLBlast's GEMM on square matrices, with the parameters that it ships for such a device."""
    context = shared_context()
    queue = cl.CommandQueue(context)
    matrices = np.random.RandomState(1).rand(3, size, size).astype(kind)
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=matrix) for matrix in matrices]
    gemm = getattr(ctypes.CDLL("libclblast.so.1"), f"CLBlast{letter}gemm")
    row_major, as_it_is, n = 101, 111, ctypes.c_size_t(size)

    def work() -> bytes:
        a, b, c = ((ctypes.c_void_p(buffer.int_ptr), ctypes.c_size_t(0), n) for buffer in buffers)
        handle = ctypes.byref(ctypes.c_void_p(queue.int_ptr))
        if status := gemm(row_major, as_it_is, as_it_is, n, n, n, kind(1), *a, *b, kind(0), *c, handle, None):
            sys.exit(f"CLBlast failed with status {status}")
        cl.enqueue_copy(queue, matrices[2], buffers[2])
        return bytes(matrices[2].tobytes())

    return work


WORKLOADS: dict[str, Callable[[], Work]] = {
    "openmm-single": partial(water, "single"),
    "openmm-double": partial(water, "double"),
    "sasmodels-float": partial(scattering, "cylinder", "single", 512, "radius"),
    "sasmodels-double": partial(scattering, "ellipsoid", "double", 512, "radius_polar"),
    "clblast-sgemm-512": partial(matrix_product, "S", ctypes.c_float, 512),
    "clblast-sgemm-1024": partial(matrix_product, "S", ctypes.c_float, 1024),
    "clblast-dgemm-1024": partial(matrix_product, "D", ctypes.c_double, 1024),
}


def main() -> None:
    warnings.simplefilter("ignore", cl.CompilerWarning)
    # The programs have things of their own to say.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    work: Work = bytes
    for line in sys.stdin:
        request = json.loads(line)
        start = time.perf_counter()
        if "load" in request:
            work = WORKLOADS[request["load"]]()
        result = work()
        answer = {"seconds": time.perf_counter() - start, "digest": hashlib.sha256(result).hexdigest()[:16]}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
