"""The floating-point inputs on which other libraries have failed, compiled from OpenCL C as a user would.

The whole kinds that they stand for (subnormals, double rounding, signed zeros, lanes of unlike size, huge arguments,
overflow on the way) are among the inputs of clcspv-ulp, for every function. The two that depend on how a kernel is
built are here: every case also runs with literal arguments, which a compiler can fold, and fast-math ones with that.
"""

import math
import re
from dataclasses import dataclass

import numpy as np
import pytest
from linking import compile_and_link
from remote_device import RemoteDevice

from tests.common.data import hard_cases
from tests.conftest import need_runtime

NUMPY_TYPES = {"half": np.float16, "float": np.float32, "double": np.float64}
PAIRINGS = [("generic", "clover"), ("generic", "pocl"), ("generic", "intel")]
PAIRINGS += [(target, runtime) for target in ("ieee", "cpu") for runtime in ("pocl", "intel")] + [("intel", "intel")]


@dataclass
class Case:
    kind: str
    expression: str
    type: str
    wanted: list[float]
    ulps: int
    inputs: list[tuple[str, list[float]]]


def numbers(type_name, text):
    return [float(word) if type_name == "int" else float.fromhex(word) for word in text.split(",")]


def scalar(type_name):
    return type_name.rstrip("0123456789")


def read_cases():
    for kind, expression, result, wanted, ulps, *inputs in hard_cases(floating=True):
        values = [(name, numbers(name, text)) for name, text in (item.split(":") for item in inputs)]
        yield Case(kind, expression, result, numbers(result, wanted), int(ulps), values)


def literal(value):
    return "NAN" if math.isnan(value) else re.sub("inf", "INFINITY", value.hex())


def write_kernel(cases, constant):
    """The source, and the array: each case's inputs, then room for its results."""
    data, text = [], ""
    for case in cases:
        text += "{ int n; float f;\n"
        for name, (type_name, values) in zip("abc", case.inputs, strict=False):
            lanes = [literal(value) if constant else f"data[{len(data) + i}]" for i, value in enumerate(values)]
            text += f"{type_name} {name} = ({type_name})({', '.join(f'({scalar(type_name)}){x}' for x in lanes)});\n"
            data += values
        text += f"{case.type} y = {case.expression};\n"
        for lane in range(len(case.wanted)):
            text += f"data[{len(data)}] = y{f'.s{lane}' if len(case.wanted) > 1 else ''};\n"
            data.append(-12345.0)
        text += "}\n"
    extensions = "".join(f"#pragma OPENCL EXTENSION cl_khr_fp{bits} : enable\n" for bits in (16, 64))
    return f"{extensions}kernel void cases(global double *data)\n{{\n{text}}}\n", data


def agrees(case, wanted, got):
    if case.ulps == 0 or wanted == 0 or not math.isfinite(wanted):
        return wanted.hex() == got.hex()
    return abs(got - wanted) <= case.ulps * abs(float(np.spacing(NUMPY_TYPES[scalar(case.type)](wanted))))


@pytest.mark.parametrize("way", ["variable", "constant", "fast-math"])
@pytest.mark.parametrize(("target", "name"), PAIRINGS)
def test_hard_cases(target, name, way):
    cases = [case for case in read_cases() if way != "fast-math" or case.kind == way]
    cases = [case for case in cases if name != "pocl" or case.type != "half"]  # PoCL has no half.
    options = ["-cl-fast-relaxed-math"] if way == "fast-math" else []
    source, data = write_kernel(cases, way == "constant")
    with RemoteDevice(need_runtime(name)) as device:
        device.load(compile_and_link(source, *options, target=target), options)
        (after,) = device.run("cases", 1, np.array(data), group=(1,))

    results = iter(after.tolist())
    wrong = []
    for case in cases:
        for _ in range(sum(len(values) for _, values in case.inputs)):
            next(results)
        for wanted in case.wanted:
            if not agrees(case, wanted, got := next(results)):
                wrong.append(f"{case.expression} of {case.inputs}: {got.hex()}, not {wanted.hex()}")
    assert cases and not wrong, "\n".join(wrong)
