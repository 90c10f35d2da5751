"""The execution modes that the layer asks a device for."""

import re

import numpy as np
import pytest
from linking import disassemble
from shading import GROUP, compile_shader, compute, launch, valid_shader
from stages import below, seen_below

from tests.conftest import need_runtime

SPECIAL, KEEP, FLUSH, NEAREST = "SignedZeroInfNanPreserve", "DenormPreserve", "DenormFlushToZero", "RoundingModeRTE"
MODES = SPECIAL, KEEP, FLUSH, NEAREST
ALL = {16, 32, 64}
# VkShaderFloatControlsIndependence
ONLY_32, FREE, TIED = range(3)
HALF = "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require"
EVERY_WIDTH = "v[i] = float(double(v[i]) * v[i + 1]) + float(float16_t(v[i]) * float16_t(v[i + 1]));"
FLOAT = "v[i] *= v[i + 1];"
KEEPING = ["--no-flush-subnormals"]


def asked(driver, folder, body, layer, **variables):
    module = compile_shader(compute(body, head=HALF))
    data = np.ones(2 * GROUP, np.float32)
    launch(need_runtime(driver), folder, data, module, layer=layer, **below(folder, **variables))
    modes = {}
    for mode, width in re.findall(
        r"OpExecutionMode %\w+ (\w+) (\d+)\n", disassemble(valid_shader(seen_below(folder)[-1]))
    ):
        modes.setdefault(mode, set()).add(int(width))
    return modes


@pytest.mark.parametrize(
    "driver, variables, expected",
    [
        ("lavapipe", {}, {SPECIAL: {32}, NEAREST: {32}}),
        ("swiftshader", {}, {SPECIAL: {32}}),
        ("swiftshader", {"OLD_VULKAN": "1"}, {SPECIAL: {32}}),
        ("swiftshader", {"OLD_VULKAN": "0"}, {}),
        (
            "swiftshader",
            {"OLD_VULKAN": "0", "INSTANCE_EXTENSION": "VK_KHR_get_physical_device_properties2"},
            {SPECIAL: {32}},
        ),
    ],
)
def test_what_the_drivers_offer(driver, variables, expected, checked, tmp_path):
    assert asked(driver, tmp_path, FLOAT, [], **checked, **variables) == expected


@pytest.mark.parametrize(
    "offered, subnormals, rounding, body, layer, expected",
    [
        ({}, FREE, FREE, EVERY_WIDTH, [], {}),
        ({SPECIAL: {16, 32}, NEAREST: {64}}, FREE, FREE, EVERY_WIDTH, [], {SPECIAL: {16, 32}, NEAREST: {64}}),
        ({KEEP: ALL, FLUSH: ALL}, FREE, FREE, EVERY_WIDTH, [], {KEEP: {16, 64}, FLUSH: {32}}),
        ({KEEP: ALL, FLUSH: ALL}, FREE, FREE, EVERY_WIDTH, KEEPING, {KEEP: ALL}),
        ({KEEP: ALL, FLUSH: ALL}, ONLY_32, FREE, FLOAT, [], {FLUSH: {32}}),
        # Widths that are tied get a mode together, or not at all.
        ({KEEP: ALL, NEAREST: ALL}, TIED, TIED, FLOAT, KEEPING, {KEEP: ALL, NEAREST: ALL}),
        ({KEEP: ALL, FLUSH: ALL, NEAREST: {16, 32}}, TIED, TIED, EVERY_WIDTH, [], {KEEP: ALL}),
        ({KEEP: {16, 64}, FLUSH: ALL}, TIED, FREE, EVERY_WIDTH, [], {}),
        ({KEEP: {16, 32}, NEAREST: {32, 64}}, ONLY_32, ONLY_32, EVERY_WIDTH, KEEPING, {KEEP: {32}, NEAREST: {32}}),
    ],
)
def test_what_a_stand_in_offers(offered, subnormals, rounding, body, layer, expected, checked, tmp_path):
    offer = " ".join(map(str, [*(sum(offered.get(mode, ())) for mode in MODES), subnormals, rounding]))
    assert asked("lavapipe", tmp_path, body, layer, BELOW_CONTROLS=offer, BELOW_CANNOT_DRAW="1", **checked) == expected
