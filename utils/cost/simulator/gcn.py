"""One wave of AMD's GCN or RDNA, with the instructions that the measured kernels have."""

import re
from collections import defaultdict
from functools import cache

import numpy as np

from utils.cost.listing import Listing
from utils.cost.simulator.gcn_operations import INTEGER_OPERANDS, QUIET_SCALAR, SCALAR, VECTOR, classify
from utils.cost.simulator.wave import (
    MOST_STEPS,
    TYPES,
    Lanes,
    Launch,
    Memory,
    SimulatorError,
    compare,
    flushed,
    halves,
    joined,
    to_integer,
)

NAMED = {"vcc": ("s", 106), "vcc_lo": ("s", 106), "vcc_hi": ("s", 107), "null": ("s", 200)}
NAMED |= {"exec": ("s", 126), "exec_lo": ("s", 126)}
ARGUMENTS, PACKET, LOCAL, SCRATCH = range(100, 104)
"""Regions of memory."""
SCRATCH_SIZE = 1024
Register = tuple[str, int]


@cache
def parse(line: str) -> tuple[str, list[str], dict[str, str]]:
    """The opcode, the operands and the modifiers."""
    opcode, _, rest = line.partition(" ")
    *operands, last = rest.split(", ")
    last, *modifiers = last.split() or [""]
    return re.sub("_(e32|e64|sdwa)$", "", opcode), [*operands, last], dict(m.partition(":")[::2] for m in modifiers)


@cache
def register_of(text: str) -> Register | None:
    found = re.match(r"([sv])\[?(\d+)", text)
    return (found[1], int(found[2])) if found else NAMED.get(text)


def constant(text: str, kind: str) -> int:
    """A literal's bits. Those of a double have no lower word. A symbol's address counts as 0."""
    if "." in text:
        return int(np.array(text, f"f{int(kind[1:]) // 8}").view(TYPES[f"u{kind[1:]}"]))
    value = 0 if "@" in text or text.startswith("SCRATCH_") else int(text, 0)
    return (value << 32 if kind == "f64" and "x" in text else value) % (1 << int(kind[1:]))


def part(word: Lanes, selector: str) -> tuple[Lanes, int]:
    """The mask and the shift of a selector such as BYTE_1."""
    width = {"BYTE": 8, "WORD": 16}.get(selector[:4], 32)
    return word.dtype.type((1 << width) - 1), width * int(selector[5:] or 0)


class Wave:
    def __init__(self, listing: Listing, launch: Launch, flushes: bool) -> None:
        self.listing, self.flushes = listing, flushes
        self.lanes = 32 if any("exec_lo" in line or "vcc_lo" in line for line in listing.lines) else 64
        self.mask_kind = f"b{self.lanes}"
        self.scalars: dict[int, int] = defaultdict(int)
        self.vectors: dict[int, Lanes] = defaultdict(lambda: np.zeros(self.lanes, "u4"))
        self.vectors[0], self.vectors[1] = launch.local_ids(self.lanes)
        self.scc = False
        self.memory = Memory(launch.buffers)
        # Only one wave runs, so the inputs stand for what the others would have stored.
        self.memory.add(LOCAL, launch.buffers[-1].view("u1")[: 1 << 16].view("u4").tolist(), 1 << 16)
        self.memory.add(SCRATCH, [], self.lanes * SCRATCH_SIZE)
        self.set_scalar("exec", self.mask_kind, -1)

    def scalar(self, text: str, kind: str) -> int:
        bits, register = int(kind[1:]), register_of(text)
        value = self.scalars[register[1]] | self.scalars[register[1] + 1] << 32 if register else constant(text, kind)
        value %= 1 << bits
        return value - (value >> bits - 1 << bits) if kind[0] == "i" else value

    def set_scalar(self, text: str, kind: str, value: int) -> None:
        _, first = register_of(text) or NAMED["null"]
        for index in range(int(kind[1:]) // 32):
            self.scalars[first + index] = value >> 32 * index & 0xFFFFFFFF
        if text.startswith("exec"):
            self.active = self.mask("exec")

    def mask(self, text: str) -> Lanes:
        return np.unpackbits(np.array([self.scalar(text, self.mask_kind)], "u8").view("u1"), bitorder="little")[
            : self.lanes
        ].astype(bool)

    def set_mask(self, text: str, truths: Lanes) -> None:
        bits = np.packbits(truths & self.active, bitorder="little").tobytes()
        self.set_scalar(text, self.mask_kind, int.from_bytes(bits, "little"))

    def read(self, text: str, kind: str, selector: str = "DWORD", flushes: bool = False) -> Lanes:
        if text.startswith(("-v", "-s", "-|", "neg(")):
            return -self.read(text[4:-1] if text[0] == "n" else text[1:], kind, selector, flushes)
        if text.startswith("|"):
            return abs(self.read(text[1:-1], kind, selector, flushes))
        register, unsigned = register_of(text), TYPES[f"u{kind[1:]}"]
        if not register or register[0] == "s":
            bits = np.full(self.lanes, self.scalar(text, kind.replace("i", "u")), unsigned)
        elif kind.endswith("64"):
            bits = joined(self.vectors[register[1]], self.vectors[register[1] + 1])
        else:
            bits = self.vectors[register[1]]
        if selector != "DWORD":
            mask, shift = part(bits, selector)
            bits = bits >> shift & mask
        value = bits.astype(unsigned).view(TYPES[kind])
        return flushed(value) if flushes and kind == "f32" else value

    def write(self, text: str, value: Lanes, offset: int = 0) -> None:
        size = value.dtype.itemsize
        words = halves(value) if size == 8 else [value.view(f"u{size}").astype("u4")]
        for index, word in enumerate(words, (register_of(text) or NAMED["null"])[1] + offset):
            self.vectors[index] = np.where(self.active, word, self.vectors[index])

    def run_scalar(self, name: str, kind: str, operands: list[str]) -> None:
        target, *sources = operands
        if name.startswith("cmp"):
            a, b = (self.scalar(text, kind) for text in operands)
            b = int(np.int16(np.uint16(b))) if name.startswith("cmpk") and kind == "i32" else b
            self.scc = bool(compare(name[-2:], np.array(a), np.array(b)))
            return None
        if name in ("movk", "addk", "mulk"):
            literal = str(np.array(int(sources[0], 0) & 0xFFFF, "u2").view("i2"))
            name, sources = name[:-1], [literal] if name == "movk" else [target, literal]
        if name.startswith("bitset"):
            name, sources = "or" if name == "bitset1" else "andn2", [target, str(1 << int(sources[0]))]
            return self.set_scalar(target, kind, SCALAR[name](*(self.scalar(text, kind) for text in sources)))
        values = [self.scalar(text, kind) for text in sources]
        if name.endswith("_saveexec"):
            before = self.scalar("exec", kind)
            self.set_scalar("exec", kind, SCALAR[name.removesuffix("_saveexec")](values[0], before))
            result, self.scc = before, bool(self.active.any())
        elif name in ("add", "addc", "sub", "subb"):
            result = values[0] + (values[1] + self.scc * (len(name) == 4)) * (1 if name[0] == "a" else -1)
            self.scc = not 0 <= result < 1 << 32
        elif name == "cselect":
            result = values[0 if self.scc else 1]
        elif name == "getpc":
            result = 0
        elif name in SCALAR:
            result = SCALAR[name](*values)
            self.scc = result % (1 << int(kind[1:])) != 0
        else:
            result = QUIET_SCALAR[name](*values)
        return self.set_scalar(target, "b32" if name.endswith("_i32") else kind, result)

    def run_comparison(self, name: str, kind: str, operands: list[str]) -> None:
        relation = name.partition("_")[2]
        a = self.read(operands[-2], kind, flushes=self.flushes and relation != "class")
        if relation == "class":
            truths = classify(a, self.read(operands[-1], "u32"))
        else:
            b = self.read(operands[-1], kind, flushes=self.flushes)
            negated = relation == "u" or (relation[0] == "n" and relation != "ne")
            truths = compare(relation[negated:] or "o", a, b) ^ negated
        self.set_mask("exec" if name.startswith("cmpx") else operands[0], truths)

    def run_with_carry(self, name: str, operands: list[str]) -> None:
        a, b = (self.read(text, "u32").astype("i8") for text in operands[2:4])
        a, b = (b, a) if "rev" in name else (a, b)
        b += self.mask(operands[4]) if len(operands) > 4 else 0
        total = a + b if name.startswith("add") else a - b
        self.write(operands[0], total.astype("u4"))
        self.set_mask(operands[1], total >> 32 != 0)

    def vector_result(self, name: str, kind: str, operands: list[str], modifiers: dict[str, str]) -> Lanes:
        def read(index: int, kind: str) -> Lanes:
            return self.read(operands[index + 1], kind, modifiers.get(f"src{index}_sel", "DWORD"), self.flushes)

        if name == "cndmask":
            false, true = (self.read(text, "f32") for text in operands[1:3])
            return np.where(self.mask(operands[3]), true.view("u4"), false.view("u4"))
        if name.startswith("cvt"):
            to, x = name[4:], read(0, kind)
            return x.astype(TYPES[to]) if to[0] == "f" else to_integer(x, to)
        if name == "div_scale":
            return read(1, kind)
        if name in ("mad_u64", "mad_i64"):
            wide = TYPES[name[4:]]
            return read(1, kind).astype(wide) * read(2, kind).astype(wide) + read(3, name[4:])
        if name == "fma_mixlo":
            return VECTOR["fma"](*(read(index, "f32") for index in range(3))).astype("f2")
        if name == "frexp_exp_i32":
            return VECTOR["frexp_exp"](read(0, kind)).astype("i4")
        values = [read(i, "i32" if INTEGER_OPERANDS.get(name) == i else kind) for i in range(len(operands) - 1)]
        values += [read(-1, kind)] if name == "fmac" else []
        return VECTOR[name](*values).astype(TYPES[kind])

    def run_vector(self, name: str, kind: str, operands: list[str], modifiers: dict[str, str]) -> None:
        if name.startswith("cmp"):
            return self.run_comparison(name, kind, operands)
        if "_co" in name:
            return self.run_with_carry(name, operands)
        if name == "readfirstlane":
            return self.set_scalar(operands[0], kind, int(self.read(operands[1], kind)[self.active.argmax()]))
        y = self.vector_result(name, kind, operands, modifiers)
        if y.dtype.kind == "f":
            y = y * y.dtype.type(int(modifiers.get("mul", 1)) / int(modifiers.get("div", 1)))
            y = np.clip(np.nan_to_num(y), 0, 1) if "clamp" in modifiers else y
            y = flushed(y) if self.flushes and y.dtype.itemsize == 4 else y
        if modifiers.get("dst_sel", "DWORD") != "DWORD":
            y = y.view(f"u{y.dtype.itemsize}").astype("u4")
            mask, shift = part(y, modifiers["dst_sel"])
            y = (y & mask) << shift
        return self.write(operands[0], y)

    def run_access(self, opcode: str, operands: list[str], modifiers: dict[str, str]) -> None:
        size = re.findall(r"dword(?:x(\d+))?$|_b(\d+)$|$", opcode)[0]
        count = int(size[0] or 1) if not size[1] else int(size[1]) // 32
        if opcode.startswith("s_"):
            start = ARGUMENTS << 32 if "buffer" in opcode else self.scalar(operands[1], "u64")
            address = np.array([start + self.scalar(operands[2], "i32")], "u8")
            words = self.memory.load(address, np.array([True]), count)
            value = sum(int(word[0]) << 32 * index for index, word in enumerate(words))
            return self.set_scalar(operands[0], f"b{32 * count}", value)
        loads = "load" in opcode or "read" in opcode
        place, data = (operands[1], operands[:1]) if loads else (operands[0], operands[1:])
        if opcode.startswith("buffer_"):
            base, data = np.arange(self.lanes) * SCRATCH_SIZE + (SCRATCH << 32), operands[:1]
        elif opcode.startswith("ds_"):
            base = self.read(place, "u32").astype("i8") + (LOCAL << 32)
        elif operands[2] == "off":
            base = self.read(place, "i64")
        else:
            base = self.read(place, "u32") + self.read(operands[2], "i64")
        is_pair = opcode.startswith(("ds_read2", "ds_write2"))
        offsets = [4 * count * int(modifiers.get(f"offset{i}", 0)) for i in (0, 1)]
        for turn, offset in enumerate(offsets if is_pair else [int(modifiers.get("offset", 0))]):
            if loads:
                for index, word in enumerate(self.memory.load(base + offset, self.active, count), turn * count):
                    self.write(data[0], word, index)
            else:
                first = (register_of(data[turn]) or NAMED["null"])[1]
                words = [self.vectors[first + index] for index in range(count)]
                self.memory.store(base + offset, self.active, words, 2 if "short" in opcode else 4 * count)
        return None

    def branches(self, opcode: str) -> bool:
        condition = opcode.rpartition("_")[2]
        if condition.startswith("scc"):
            return self.scc == (condition == "scc1")
        if condition == "branch":
            return True
        return bool(self.mask(condition.removesuffix("z").removesuffix("n")).any()) == condition.endswith("nz")

    def step(self, line: str) -> None:
        opcode, operands, modifiers = parse(line)
        if opcode.startswith(("global_", "ds_", "s_load", "s_buffer", "buffer_load", "buffer_store")):
            return self.run_access(opcode, operands, modifiers)
        if opcode == "s_barrier" or opcode.startswith(("buffer_wbinv", "buffer_gl")):
            return None
        if byte := re.fullmatch(r"v_cvt_f32_ubyte(\d)", opcode):
            opcode, modifiers = "v_cvt_f32_u32", {"src0_sel": f"BYTE_{byte[1]}"}
        name, _, kind = re.sub(r"_([iu])32_[iu]24$", r"_24_\g<1>32", opcode[2:]).rpartition("_")
        if opcode.startswith("s_"):
            return self.run_scalar(name, kind, operands if name != "getpc" else operands[:1])
        return self.run_vector(name, kind, operands, modifiers)

    def run(self) -> int:
        """The number of instructions that the wave executes, of those that count."""
        at = steps = 0
        for _ in range(MOST_STEPS):
            steps += at not in self.listing.uncounted
            line, at = self.listing.lines[at], at + 1
            if line == "s_endpgm":
                return steps
            if at - 1 in self.listing.jumps:
                at = self.listing.labels[self.listing.jumps[at - 1][0]] if self.branches(parse(line)[0]) else at
                continue
            try:
                self.step(line)
            except (KeyError, ValueError) as error:
                raise SimulatorError(f"`{line}` is not simulated") from error
        raise SimulatorError("the kernel does not end")


def run_under_hsa(listing: Listing, launch: Launch) -> tuple[int, int]:
    """The number of instructions, and of work-items."""
    wave = Wave(listing, launch, flushes=False)
    wave.memory.add(ARGUMENTS, launch.arguments, 256)
    wave.memory.add(PACKET, [2 << 16, launch.local[0] | launch.local[1] << 16, 1, *launch.size, 1], 64)
    has_packet = any(re.match(r"s_load.*s\[6:7\], 0x0$", line) for line in listing.lines)
    first = [0, PACKET] * has_packet + [0, ARGUMENTS, *launch.group]
    wave.scalars.update(enumerate(first, 4))
    return wave.run(), wave.lanes


def run_under_rusticl(listing: Listing, launch: Launch) -> tuple[int, int]:
    """The same with radeonsi's registers. The arguments are followed by the launch's offset and size, at 32 and 64."""
    wave = Wave(listing, launch, flushes=True)
    size = [launch.size[0], 0, launch.size[1], 0] * launch.asks_size
    wave.memory.add(ARGUMENTS, [*launch.arguments, *[0] * (16 - len(launch.arguments)), *size], 256)
    wave.scalars.update(enumerate([launch.local[0] | launch.local[1] << 10 | 1 << 20, *launch.group], 4))
    return wave.run(), wave.lanes
