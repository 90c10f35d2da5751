"""One warp of NVIDIA's SASS for sm_90, with the instructions that the measured kernels have.

Directed roundings are taken to nearest: only CUDA's own functions have them, and no branch depends on them.
"""

import re
from collections import defaultdict
from functools import cache

import numpy as np

from utils.cost.listing import Listing
from utils.cost.simulator import sass_operations
from utils.cost.simulator.wave import MOST_STEPS, TYPES, Lanes, Launch, Memory, SimulatorError, halves, joined

LANES = 32
CONSTANTS, SHARED, STACK = 100, 101, 102
"""Regions of memory."""
STACK_SIZE = 256
ENDED = 1 << 30


@cache
def parse(line: str) -> tuple[str, str, list[str], list[str]]:
    """The guard, the opcode, its suffixes and the operands."""
    guard, opcode, operands = re.findall(r"(?:@(\S+) +)?(\S+) *(.*)", line)[0]
    name, *suffixes = opcode.split(".")
    return guard or "PT", name, suffixes, [operand.strip() for operand in operands.split(",")]


@cache
def following(register: str, offset: int) -> str:
    return re.sub(r"\d+$", lambda number: str(int(number[0]) + offset), register)


class Warp:
    def __init__(self, listing: Listing, launch: Launch) -> None:
        self.listing = listing
        self.registers: dict[str, Lanes] = defaultdict(lambda: np.zeros(LANES, "u4"))
        self.registers["SR_TID.X"], self.registers["SR_TID.Y"] = launch.local_ids(LANES)
        for name, group in zip("XY", launch.group, strict=True):
            self.registers[f"SR_CTAID.{name}"] = np.full(LANES, group, "u4")
        self.memory = Memory(launch.buffers)
        groups = [size // local for size, local in zip(launch.size, launch.local, strict=True)]
        bank = [*launch.local, 1, *groups, 1, 0, 0, 0, 0, STACK_SIZE]
        self.memory.add(CONSTANTS, [*bank, *[0] * (0x210 // 4 - len(bank)), *launch.arguments], 1024)
        self.memory.add(SHARED, [], 1 << 16)
        self.memory.add(STACK, [], LANES * STACK_SIZE)
        self.active = np.ones(LANES, bool)
        self.next = np.zeros(LANES, "i8")
        """Each lane's line."""

    def truth(self, text: str) -> Lanes:
        return (np.ones(LANES, bool) if text.endswith("PT") else self.registers[text.lstrip("!")] != 0) ^ (
            text[0] == "!"
        )

    def read(self, text: str, kind: str = "u32") -> Lanes:
        if re.match(r"[-~]\|?(U?R|c)", text):
            return -self.read(text[1:], kind) if text[0] == "-" else ~self.read(text[1:], kind)
        if text.startswith("|"):
            return abs(self.read(text[1:-1], kind))
        if text.startswith("c["):
            words = self.load(text, 2)
        elif re.match(r"[US]?R", text):
            words = [self.registers[text], self.registers[following(text, 1)]]
        elif "0x" in text:
            value = np.full(LANES, int(text, 0) << (32 if kind == "f64" else 0) & (1 << 64) - 1, "u8")
            words = list(halves(value))
        else:
            return np.full(LANES, float(text), TYPES[kind])
        return (joined(*words) if kind.endswith("64") else words[0]).view(TYPES[kind])

    def write(self, register: str, value: Lanes) -> None:
        size = value.dtype.itemsize
        words = halves(value) if size == 8 else [value.view(f"u{size}").astype("u4")]
        for index, word in enumerate(words if not register.endswith(("Z", "T")) else []):
            name = following(register, index)
            # A uniform register has one value for the warp.
            is_uniform = name[0] == "U" and self.active.any()
            chosen = word[self.active.argmax()] if is_uniform else word
            self.registers[name] = np.where(self.active | is_uniform, chosen, self.registers[name]).astype("u4")

    def addresses(self, text: str, region: int) -> Lanes:
        terms = text.rpartition("[")[2].rstrip("]").split("+")
        total = sum(self.read(term.split(".")[0], "i64" if ".64" in term else "i32").astype("i8") for term in terms)
        return total + (region << 32) + (np.arange(LANES) * STACK_SIZE if region == STACK else 0)

    def load(self, text: str, count: int, region: int = 0) -> list[Lanes]:
        region = CONSTANTS if text.startswith("c[0x0]") else region
        return self.memory.load(self.addresses(text, region), self.active, count)

    def access(self, name: str, suffixes: list[str], operands: list[str]) -> None:
        size = next((int(suffix.lstrip("U")) // 8 for suffix in suffixes if suffix[-1].isdigit()), 4)
        count, region = max(size // 4, 1), {"S": SHARED, "L": STACK}.get(name[-1], 0)
        if "LD" in name:
            for index, word in enumerate(self.load(operands[1], count, region)):
                self.write(following(operands[0], index), word)
        else:
            words = [self.read(following(operands[1], index)) for index in range(count)]
            self.memory.store(self.addresses(operands[0], region), self.active, words, size)

    def step(self, at: int) -> None:
        guard, name, suffixes, operands = parse(self.listing.lines[at])
        self.active = self.next == at
        self.next[self.active] += 1
        self.active &= self.truth(guard)
        if name in ("BRA", "CALL"):
            self.active &= self.truth(operands[0]) if len(operands) > 1 else True
            self.next[self.active] = self.listing.labels[operands[-1].strip("`()")]
        elif name == "RET":
            places = self.read(operands[0].split()[0])[self.active]
            self.next[self.active] = [self.listing.labels[str(place)] for place in places]
        elif name == "EXIT":
            self.next[self.active] = ENDED
        elif re.fullmatch("U?(LD|ST)[CGLS]", name):
            self.access(name, suffixes, operands)
        elif name not in ("BSSY", "BSYNC", "BREAK", "BAR", "WARPSYNC"):
            sass_operations.OPERATIONS[name.removeprefix("U")](self, suffixes, operands)

    def run(self) -> int:
        """The number of instructions that the warp executes. Lanes that have parted wait for each other at BSYNC."""
        for steps in range(MOST_STEPS):
            places = sorted(set(self.next.tolist()) - {ENDED})
            if not places:
                return steps
            at = next((at for at in places if not self.listing.lines[at].startswith("BSYNC")), places[0])
            try:
                self.step(at)
            except (KeyError, ValueError) as error:
                raise SimulatorError(f"`{self.listing.lines[at]}` is not simulated") from error
        raise SimulatorError("the kernel does not end")


def run_warp(listing: Listing, launch: Launch) -> tuple[int, int]:
    """The number of instructions, and of work-items."""
    return Warp(listing, launch).run(), LANES
