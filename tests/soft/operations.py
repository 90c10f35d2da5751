"""Compare soft double's operations with the hardware's: `ninja soft-double-check`, on 10^9 inputs for each."""

from pathlib import Path

import numpy as np

from tests.linking import capabilities, compile_and_link
from tests.remote_device import RemoteDevice
from utils.runtimes import RUNTIMES

BATCH = 1 << 20
ANY = "any_operands(state)"
RELATIONS = ["a < b", "a <= b", "a > b", "a >= b", "a == b", "a != b", "!(a < b)", "islessgreater(a, b)"]
BASIC = {
    "add": (ANY, "one_nan(a + b)"),
    "subtract": (ANY, "one_nan(a - b)"),
    "multiply": ("factors(state)", "one_nan(a * b)"),
    "fused": ("factors(state)", "one_nan(fma(a, b, c))"),
    "divide": ("quotients(state, false)", "one_nan(a / b)"),
    "root": ("quotients(state, true)", "one_nan(sqrt(a))"),
    "compare": (ANY, " | ".join(f"({relation}) << {i}" for i, relation in enumerate(RELATIONS))),
    "widen": ("others(state)", "one_nan(as_float((uint)x.b))"),
    "narrow": (ANY, "one_float_nan(a)"),
    "from_words": (
        "others(state)",
        "as_ulong((double)(int)x.a) ^ as_ulong((double)(uint)x.a) >> 1 ^ as_ulong((double)(char)x.a) >> 2",
    ),
    "from_longs": ("others(state)", "as_ulong((double)(long)x.a) + 3 * as_ulong((double)x.a)"),
    "casts": (
        ANY,
        "(fabs(a) < 0x1p31 ? (int)a : 0) + 3 * (fabs(a) < 0x1p63 ? (long)a : 0) "
        "+ 5 * (fabs(a) < 0x1p64 ? (ulong)fabs(a) : 0)",
    ),
}


def rounded(mode):
    kinds = ["long", "ulong", "int", "uint", "char"]
    return {
        f"narrow_{mode}": (ANY, f"one_float_nan(convert_float_{mode}(a))"),
        f"to_half_{mode}": (ANY, f"(vstore_half_{mode}(a, 0, (half *)&half_bits), a == a ? half_bits : 0)"),
        f"from_longs_{mode}": (
            "others(state)",
            f"as_ulong(convert_double_{mode}((long)x.a)) + 3 * as_ulong(convert_double_{mode}(x.a))",
        ),
        f"to_integers_{mode}": (
            ANY,
            " + ".join(f"{2 * i + 1}UL * convert_{k}_sat_{mode}(a)" for i, k in enumerate(kinds)),
        ),
    }


ROUNDED = {name: case for mode in ("rte", "rtz", "rtp", "rtn") for name, case in rounded(mode).items()}


def digests(device, cases, batches, *options):
    source = Path(__file__).with_suffix(".cl").read_text()
    source += "".join(f"COMPARE({name}, {drawn}, {result})\n" for name, (drawn, result) in cases.items())
    module = compile_and_link(source, "--strict-arithmetic", *options)
    assert ("Float64" in capabilities(module)) != ("--soft-double" in options)
    device.load(module)
    found = {}
    for name in cases:
        firsts = [np.uint64(batch * BATCH) for batch in range(batches)]
        found[name] = device.run_for_each(name, BATCH, np.zeros(BATCH, np.uint64), firsts)
    return found


def differences(device, cases, batches):
    """For each operation that differs, the first work-items that found so."""
    soft = digests(device, cases, batches, "--soft-double")
    hard = digests(device, cases, batches, "--target=cpu")
    assert all(len(np.unique(hard[name])) > 2 for name in cases)
    return {name: np.flatnonzero(soft[name] != hard[name])[:5] for name in cases if (soft[name] != hard[name]).any()}


if __name__ == "__main__":
    with RemoteDevice(RUNTIMES["intel"]) as intel:
        for name, case in (BASIC | ROUNDED).items():
            assert not (wrong := differences(intel, {name: case}, 10**9 // BATCH + 1)), wrong
            print(f"{name}: equal on 10^9 inputs", flush=True)
