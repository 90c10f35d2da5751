"""A program's own function stays its own under a name of the C library's, which LLVM-based drivers would replace."""

import numpy as np
import pytest
from driving import write
from linking import CLCSPV, compile_and_link, disassemble, link, run, validate
from remote_device import RemoteDevice

OWN = """float fmaxf(float a, float b) { return a + b; }
static float fabsf(float a) { return a - 1; }
struct pair { char a, b; };
char labs(struct pair p, char c) { return p.a + p.b + c; }
float sum(float a, float b) { return fmaxf(a, b) + fabsf(a) + labs((struct pair){-1, -2}, -3); }
"""
DECLARED = "float fmaxf(float a, float b); float sum(float a, float b);"
KERNEL = "kernel void k(global float *p) { p[0] = fmaxf(p[1], p[2]); p[1] = sum(p[1], p[2]); }"


def joined(folder, *modules, options=()):
    files = [write(folder, f"{index}.spv", module) for index, module in enumerate(modules)]
    return run(CLCSPV, "link", *options, *files, "-o", "-").stdout


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    folder, parts = tmp_path_factory.mktemp("parts"), [compile_and_link(OWN), compile_and_link(DECLARED + KERNEL)]
    library = joined(folder, *parts, options=["--create-library"])
    return [compile_and_link(OWN + KERNEL), joined(folder, *parts), library]


def test_the_own_function_runs(runtime, modules):
    with RemoteDevice(runtime) as device:
        for module in modules:
            device.load(module)
            assert device.run("k", 1, np.array([0, 2, 3], np.float32))[0].tolist() == [5, 0, 3]


def test_the_export_stays_and_a_second_link_changes_nothing(modules):
    assert 'LinkageAttributes "fmaxf" Export' in disassemble(modules[0])
    assert all(link(validate(module)) == module for module in modules)
