"""Times integer, relational and conversion instructions as the library has them, beside a runtime's own.

Usage: /usr/bin/python3 tests/bench/lowering/compare.py pocl|intel [LANES [NAME...]]

Each figure is the runtime's time over ours, with the `cpu` target: below 1 the runtime's own code is faster.
"""

import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path[:0] = [str(ROOT / folder) for folder in (".", "tests", "tests/builtins")]

import numpy as np  # noqa: E402
from lanewise import GLOBAL  # noqa: E402
from linking import link, profile  # noqa: E402
from overloads import TABLE, overloads  # noqa: E402
from remote_device import RemoteDevice  # noqa: E402
from spirv_text import BOOL, CHAR, FLOAT, HALF, INT, Module  # noqa: E402

from utils.runtimes import RUNTIMES  # noqa: E402

ELEMENTS = 1 << 17
REPEATS = 8


def add_kernel(m, name, call):
    """The call on several rows of input, with the results combined so that none is dropped."""
    item, (source, sink) = m.begin_kernel(name, [INT.at(GLOBAL)] * 2)

    def at(base, t, offset):
        index = m.emit("OpIAdd", m.size_type, item, m.constant(m.size_type, offset))
        return m.emit(
            "OpInBoundsPtrAccessChain",
            t.at(GLOBAL),
            base if t == INT else m.emit("OpBitcast", t.at(GLOBAL), base),
            index,
        )

    result = call.result
    bits = CHAR * result.lanes if result * 1 == BOOL else result.as_integer
    total = m.constant(bits, 0)
    for repeat in range(REPEATS):
        value = m.call(
            call, [m.emit("OpLoad", t, at(source, t, 16 * (repeat + 9 * i))) for i, t in enumerate(call.arguments)]
        )
        if result * 1 == BOOL:
            value = m.emit("OpSelect", bits, value, m.constant(bits, 1), m.constant(bits, 0))
        value = m.emit("OpBitcast", bits, value) if result.is_float else value
        total = m.emit("OpIAdd", bits, total, value)
    m.emit("OpStore", None, at(sink, bits, 0), total)
    m.end()


def chosen_calls(name, lanes):
    """One overload for each operand type and kind of decoration."""
    found = {}
    for call in overloads(name, 64):
        types = [call.result, *call.arguments]
        plain = all(not t.storage and t * 1 != HALF for t in types) and call.arguments[0] * 1 != BOOL
        usual = "Convert" not in name or call.result * 1 in (INT, FLOAT) or call.arguments[0].bits == 32
        if (
            plain
            and usual
            and call.arguments[0].lanes == lanes
            and all(x[-3:] not in ("RTZ", "RTN") for x in call.decorations)
        ):
            found.setdefault((call.arguments[0], call.decorations), call)
    return list(found.values())


def ratios(device, name, calls, lanes, folder):
    module = Module()
    for index, call in enumerate(calls):
        add_kernel(module, f"k{index}", call)
    data = np.random.default_rng(0).uniform(1, 1000, 2 * ELEMENTS + 16384).astype("f4")
    data[::3] *= -1
    lists = (f"{side} = {name} FPRoundingMode SaturatedConversion" for side in ("native", "software"))
    modules = [link(module.assemble(), profile(folder, text, "cpu")) for text in lists]
    times = device.time(modules, [f"k{i}" for i in range(len(calls))], ELEMENTS // lanes, data, data)
    return times[0] / times[1]


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in RUNTIMES:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    device = RemoteDevice(RUNTIMES[sys.argv[1]])
    lanes = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    groups = ("integer", "relational", "convert", "arithmetic")
    names = [name for name, builtin in TABLE.items() if builtin.group in groups and "Dot" not in name[3:]]
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[3:] or names:
            if calls := chosen_calls(name, lanes):
                labels = (
                    c.arguments[0].element
                    + "".join(f"_{x[:3] if x[0] == 'S' else x[-3:]}".lower() for x in c.decorations)
                    for c in calls
                )
                cells = zip(labels, ratios(device, name, calls, lanes, Path(folder)), strict=True)
                print(f"{name:18}", "  ".join(f"{label} {ratio:.2f}" for label, ratio in cells), flush=True)
    device.close()


if __name__ == "__main__":
    main()
