"""The integer and conversion rows of the hard cases, written in OpenCL C, with variable and with constant inputs."""

import numpy as np
import pytest
from lanewise import need_types, targets_of
from linking import compile_and_link, validate
from spirv_text import TYPES

from tests.common.data import hard_cases

ROWS = hard_cases(floating=False)


def number(text):
    return float.fromhex(text) if "x" in text else float(text)


def test_the_rows_are_found():
    assert {row[1].partition("(")[0] for row in ROWS} >= {"convert_half_rtz", "convert_char_sat", "mad_sat", "clamp"}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[1])
def test_hard_case(device, row):
    _, expression, result, wanted, _, *inputs = row
    types, texts = zip(*(item.split(":") for item in inputs), strict=True)
    need_types(device, *(TYPES[name.removeprefix("u")] for name in (result, *types)))
    blocks = (
        "".join(f"{name} {letter} = {value};" for name, letter, value in zip(types, "abc", values, strict=False))
        + f"out[{at}] = {expression};"
        for at, values in enumerate([("in[0]", "in[1]", "in[2]"), texts])
    )
    body = "".join(f"{{ {block} }}" for block in blocks)
    source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    source += f"kernel void k(global double *in, global double *out) {{ {body} }}"
    for target in targets_of(device):
        device.load(validate(compile_and_link(source, target=target)))
        _, out = device.run("k", 1, np.array([number(text) for text in texts]), np.zeros(2))
        assert out.tolist() == [number(wanted)] * 2, target
