"""Tracing PyOpenCL scripts, and comparing their traces."""

import json
import sys

from layering import launch
from linking import CLCSPV, run

from tests.conftest import need_runtime

PRELUDE = """
import os, sys, numpy as np, pyopencl as cl
device = cl.get_platforms()[0].get_devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context)
def build(source, options=""): return cl.Program(context, source).build(options)
def given(values): return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
def fetch(buffer):
    values = np.empty(buffer.size // 4, np.float32)
    cl.enqueue_copy(queue, values, buffer)
    return values
ramp = np.linspace(0.1, 9, 64, dtype=np.float32)
EXP = "kernel void k(global float *p) { p[get_global_id(0)] = exp(p[get_global_id(0)] / 9); }"
"""


def python(script, *arguments):
    return [sys.executable, "-Wignore", "-c", PRELUDE + script, *arguments]


def trace(folder, name, runtime, script, *arguments, layer=(), **how):
    """Runs a script with the trace `name`, and returns what the script printed."""
    layer = ["--trace", name, *layer]
    return launch(need_runtime(runtime), folder, *python(script, *arguments), layer=layer, **how).stdout


def records(path, kind):
    return [record for record in map(json.loads, path.read_text().splitlines()) if record["record"] == kind]


def diff(folder, status, a="a", b="b"):
    done = run(CLCSPV, "diff", folder / a, folder / b, status=None)
    said = (done.stdout + done.stderr).decode()
    assert done.returncode == status, said
    return said


def on_both(folder, status, script, layer=()):
    """One run on PoCL and one on Intel's runtime."""
    for name, runtime in (("a", "pocl"), ("b", "intel")):
        trace(folder, name, runtime, script, layer=layer)
    return diff(folder, status)


def twice(folder, status, script, layer=()):
    """Two runs on PoCL, with the arguments a and b."""
    for name in "ab":
        trace(folder, name, "pocl", script, name, layer=layer)
    return diff(folder, status)
