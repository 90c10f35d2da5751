"""Runs many instructions in one kernel, since building a kernel costs far more than running it."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from linking import link, validate
from spirv_text import BOOL, CHAR, HALF, Call, Module, Type

GLOBAL = "CrossWorkgroup"
GROUP = 16


@dataclass
class Case:
    call: Call
    inputs: list
    """For each argument, an array with a row for each work-item and a column for each lane."""
    expected: np.ndarray
    defined: np.ndarray | bool = True
    """Where the specification says what the result is."""


def targets_of(device):
    """Clover lacks what `cpu` assumes."""
    return ["generic"] if device.name == "clover" else ["generic", "ieee", "cpu"]


def need_types(device, *types):
    if any(t * 1 == HALF for t in types) and "cl_khr_fp16" not in device.extensions:
        pytest.skip(f"{device.name} has no half arithmetic")


def in_lanes(call, inputs, expected, lanes, defined=True):
    """A scalar call and its flat arrays as a case of some width. The data repeats to fill whole work-groups."""
    operands = tuple(x * lanes if isinstance(x, Type) else x for x in call.operands)
    shape = -(-len(expected) // (GROUP * lanes)) * GROUP, lanes
    arrays = [np.resize(array, shape) for array in (expected, np.broadcast_to(defined, len(expected)), *inputs)]
    return Case(replace(call, result=call.result * lanes, operands=operands), arrays[2:], *arrays[:2])


def stored_as(t):
    """A bool is kept as a byte, and three lanes as four."""
    return (CHAR if t.element == "bool" else t) * (4 if t.lanes == 3 else t.lanes)


class Kernel:
    """Each array is a region of one buffer. A work-item beyond a region's rows uses its last one."""

    def __init__(self, cases, size):
        self.m = m = Module()
        self.size = size
        self.known = {}  # outputs, since targets often link the same code
        self.data, self.offsets = bytearray(), {}
        self.item, (self.source, self.sink) = m.begin_kernel("k", [CHAR.at(GLOBAL)] * 2)
        self.output_size, self.outputs = 0, []
        for case in cases:
            values = [self.load(t, array) for t, array in zip(case.call.arguments, case.inputs, strict=True)]
            self.store(case.call.result, m.call(case.call, values), len(case.expected))
        m.end()

    def address(self, base, offset, t, rows):
        m, size = self.m, self.m.size_type
        row = self.item
        if rows < self.size:
            inside = m.emit("OpULessThan", BOOL, row, m.constant(size, rows))
            row = m.emit("OpSelect", size, inside, row, m.constant(size, rows - 1))
        start = m.emit("OpInBoundsPtrAccessChain", CHAR.at(GLOBAL), base, m.constant(size, offset))
        start = m.emit("OpBitcast", t.at(GLOBAL), start) if t != CHAR else start
        return m.emit("OpInBoundsPtrAccessChain", t.at(GLOBAL), start, row)

    def load(self, t, array):
        m, stored = self.m, stored_as(t)
        array = array.reshape(len(array), -1)
        assert array.itemsize * 8 == stored.bits and array.shape[1] == t.lanes
        key = t, array.tobytes()
        if key not in self.offsets:
            value = m.emit("OpLoad", stored, self.address(self.source, len(self.data), stored, len(array)))
            self.data += np.pad(array, [(0, 0), (0, stored.lanes - t.lanes)]).tobytes()
            self.data += bytes(-len(self.data) % 128)
            if t.lanes == 3:
                value = m.emit("OpVectorShuffle", stored * 3, value, value, 0, 1, 2)
            if t.element == "bool":
                value = m.emit("OpINotEqual", t, value, m.constant(CHAR * t.lanes, 0))
            self.offsets[key] = value
        return self.offsets[key]

    def store(self, t, value, rows):
        m, stored = self.m, stored_as(t)
        if t.element == "bool":
            value = m.emit("OpSelect", CHAR * t.lanes, value, *(m.constant(CHAR * t.lanes, x) for x in (1, 0)))
        if t.lanes == 3:
            value = m.emit("OpVectorShuffle", stored, value, value, 0, 1, 2, 2)
        m.emit("OpStore", None, self.address(self.sink, self.output_size, stored, rows), value)
        self.outputs.append((self.output_size, stored, rows))
        self.output_size += -(-rows * stored.lanes * stored.bits // 1024) * 128

    def run(self, device, target):
        module = link(self.m.assemble(), target)
        if (device, module) not in self.known:
            device.load(validate(module))
            buffers = np.frombuffer(self.data, "u1"), np.zeros(self.output_size, "u1")
            self.known[device, module] = device.run("k", -(-self.size // GROUP) * GROUP, *buffers, group=(GROUP,))[1]
        out = self.known[device, module]
        return [
            np.frombuffer(out, t.dtype(), rows * t.lanes, offset).reshape(rows, -1) for offset, t, rows in self.outputs
        ]


def differs(got, expected):
    """By bits, but any NaN will do for a NaN."""
    bits = f"u{expected.itemsize}"
    wrong = got.view(bits) != expected.view(bits)
    return wrong & ~(np.isnan(got) & np.isnan(expected)) if expected.dtype.kind == "f" else wrong


def faults(device, kernel, cases, target):
    """A line for each case with a wrong result."""
    found = []
    for case, out in zip(cases, kernel.run(device, target), strict=True):
        expected = case.expected.reshape(len(out), -1)
        got = np.ascontiguousarray(out[:, : expected.shape[1]]).view(expected.dtype)
        rows = np.flatnonzero((differs(got, expected) & case.defined).any(axis=1))
        if len(rows):
            row = rows[0]
            inputs = ", ".join(str(array[row].tolist()) for array in case.inputs)
            found.append(f"{case.call}: {len(rows)} wrong; ({inputs}) gave {got[row]}, not {expected[row]}")
    return found


def check(device, cases, targets=None):
    kernel, targets = Kernel(cases, max(len(case.expected) for case in cases)), targets or targets_of(device)
    found = [f"{target}: {line}" for target in targets for line in faults(device, kernel, cases, target)]
    assert not found, "\n".join(found[:20])
