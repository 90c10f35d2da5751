"""Every conversion, from each type to all others, on real devices."""

from functools import cache

import numpy as np
import pytest
from lanewise import check, in_lanes, need_types
from overloads import SATURATED, TABLE, conversions
from references import to_float, to_integer
from samples import floats, integers, near_ties
from spirv_text import HALF, TYPES

VECTOR_WIDTHS = {"char": 16, "short": 8, "int": 3, "long": 2, "half": 3, "float": 4, "double": 2}


def scalar_case(call, values):
    from_signed = call.name in ("OpConvertSToF", "OpSConvert", "OpSatConvertSToU")
    to_signed = call.name in ("OpConvertFToS", "OpSConvert", "OpSatConvertUToS")
    values, dtype = values.view(call.arguments[0].dtype(from_signed)), call.result.dtype(to_signed)
    mode = next((text[-3:] for text in call.decorations if text != SATURATED), None)
    if call.result.is_float:
        return values, to_float(values, dtype, mode or "RTE"), True
    expected, in_range = to_integer(values, dtype, mode or "RTZ")
    if SATURATED in call.decorations or call.name.startswith("OpSat"):
        return values, expected, True
    return (values, expected, in_range) if values.dtype.kind == "f" else (values, values.astype(dtype), True)


@cache
def conversion_cases(source):
    t = TYPES[source]
    values = floats(t.bits) if t.is_float else integers(t.bits)[0]
    values = values if t.is_float or t.bits <= 16 else np.concatenate([values, near_ties(t.bits)])
    names = [name for name, builtin in TABLE.items() if builtin.group == "convert" and source in builtin.types]
    cases = []
    for index, call in enumerate(call for name in names for call in conversions(name, t, 1)):
        inputs, expected, defined = scalar_case(call, values)
        # One mechanism makes the vector forms, so every third has one here.
        for lanes in (1, VECTOR_WIDTHS[source]) if index % 3 == 0 else (1,):
            cases.append(in_lanes(call, [inputs], expected, lanes, defined))
    return cases


@pytest.mark.parametrize("source", TYPES)
def test_conversions(device, source):
    need_types(device, TYPES[source])
    has_half = "cl_khr_fp16" in device.extensions
    check(device, [case for case in conversion_cases(source) if has_half or case.call.result * 1 != HALF])


def test_the_reference_agrees_with_the_host_where_the_host_can_say():
    values = floats(64)
    with np.errstate(all="ignore"):
        for dtype in ("f2", "f4"):
            np.testing.assert_array_equal(to_float(values, dtype, "RTE"), values.astype(dtype))
            down, up = (to_float(values, dtype, mode) for mode in ("RTN", "RTP"))
            numbers = ~np.isnan(values)
            assert ((down <= values) & (values <= up) & (np.nextafter(down, np.inf, dtype=dtype) >= up))[numbers].all()
