"""What the simulators share: a launch, its memory, and arithmetic on arrays with an element for each lane."""

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Lanes = Any
"""A NumPy array with an element for each lane."""
FILLER = 0x3F800000
"""What is read from memory that the launch does not have, such as a peer's tables."""
MOST_STEPS = 2_000_000
TYPES = {f"{letter}{bits}": np.dtype(f"{letter}{bits // 8}") for letter in "fiu" for bits in (16, 32, 64)}
TYPES |= {f"b{bits}": TYPES[f"u{bits}"] for bits in (16, 32, 64)}

Operations = dict[str, Callable[..., Lanes]]
C_FMA = ctypes.CDLL("libm.so.6").fma
C_FMA.restype, C_FMA.argtypes = ctypes.c_double, [ctypes.c_double] * 3


class SimulatorError(Exception):
    """The kernel has an instruction that is not simulated, or does not end."""


@dataclass(frozen=True)
class Launch:
    """One work-group of a kernel whose arguments are all buffers. Sizes and ids have two dimensions."""

    buffers: Sequence[Lanes]
    size: tuple[int, ...]
    local: tuple[int, ...]
    group: tuple[int, ...] = (0, 0)
    asks_size: bool = False
    """Whether the kernel calls get_global_size."""

    def local_ids(self, lanes: int) -> tuple[Lanes, Lanes]:
        index = np.arange(lanes, dtype="u4")
        return index % self.local[0], index // self.local[0]

    @property
    def arguments(self) -> list[int]:
        """As words. Buffer k lies at (k + 1) 2^32."""
        return [word for index in range(len(self.buffers)) for word in (0, index + 1)]


class Memory:
    """Arrays of bytes, by the upper word of their addresses."""

    def __init__(self, buffers: Sequence[Lanes]) -> None:
        self.regions = {index + 1: buffer.view("u1") for index, buffer in enumerate(buffers)}

    def add(self, region: int, words: Sequence[int], size: int) -> None:
        self.regions[region] = np.array([*words, *[0] * (size // 4 - len(words))], "u4").view("u1")

    def places(self, addresses: Lanes, active: Lanes, size: int) -> tuple[Lanes, Lanes] | None:
        """The region of the active lanes, and the indices of their bytes."""
        chosen = addresses[active].astype("u8")
        region = self.regions.get(int(chosen[0]) >> 32) if len(chosen) else None
        return None if region is None else (region, (chosen.astype("u4")[:, None] + np.arange(size)) % len(region))

    def load(self, addresses: Lanes, active: Lanes, count: int) -> list[Lanes]:
        words = np.full((len(addresses), count), FILLER, "u4")
        if found := self.places(addresses, active, 4 * count):
            words[active] = found[0][found[1]].view("u4")
        return [words[:, index].copy() for index in range(count)]

    def store(self, addresses: Lanes, active: Lanes, words: list[Lanes], size: int) -> None:
        if found := self.places(addresses, active, size):
            found[0][found[1]] = np.stack(words, axis=1).view("u1")[active, :size]


def fma(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    """In float the sum is rounded twice, which differs once in 2^29 times."""
    if a.dtype.itemsize < 8:
        return (a.astype("f8") * b + c).astype(a.dtype)
    return np.array(list(map(C_FMA, a.tolist(), b.tolist(), c.tolist())))


def flushed(x: Lanes) -> Lanes:
    return np.where(abs(x) < np.finfo(x.dtype).tiny, np.copysign(0, x), x).astype(x.dtype)


def estimate(name: str, x: Lanes) -> Lanes:
    """What the unit for transcendental functions gives: a flushed float, or a double with 24 good bits."""
    functions: Operations = {
        "rcp": np.reciprocal,
        "sqrt": np.sqrt,
        "rsq": lambda a: 1 / np.sqrt(a),
        "exp": np.exp2,
        "log": np.log2,
    }
    if x.dtype.itemsize == 8:
        return (functions[name](x).view("u8") >> np.uint64(28) << np.uint64(28)).view("f8")
    return flushed(functions[name](flushed(x).astype("f8")).astype("f4"))


def to_integer(x: Lanes, kind: str) -> Lanes:
    """Truncates and saturates, and takes a NaN to 0."""
    limits = np.iinfo(TYPES[kind])
    return np.clip(np.nan_to_num(x.astype("f16")), limits.min, limits.max).astype(TYPES[kind])


def compare(relation: str, a: Lanes, b: Lanes) -> Lanes:
    """The ordered relations, and "o" for being ordered."""
    ordered = (a == a) & (b == b)
    relations: Operations = {
        "lt": np.less,
        "le": np.less_equal,
        "gt": np.greater,
        "ge": np.greater_equal,
        "eq": np.equal,
    }
    return ordered if relation == "o" else ordered & relations.get(relation, np.not_equal)(a, b)


def joined(low: Lanes, high: Lanes) -> Lanes:
    return low.astype("u8") | high.astype("u8") << np.uint64(32)


def halves(x: Lanes) -> tuple[Lanes, Lanes]:
    bits = x.view("u8")
    return bits.astype("u4"), (bits >> np.uint64(32)).astype("u4")


def leading_zeros(x: Lanes) -> Lanes:
    return 32 - np.frexp(x.astype("f8"))[1]
