"""Reads the assembly of AMD's GPUs, as LLVM and Mesa print it. Scalar instructions do not count."""

import re

from utils.cost.listing import Listing

IDLE = ("s_waitcnt", "s_nop", "s_clause", "s_code_end", "s_inst_prefetch")


def read_assembly(text: str, registers: int, spills: int) -> Listing:
    """Mesa prints each instruction's words, but not always a branch's label. There the words give the target."""
    listing, position = Listing(registers, spills), 0
    for line in text.splitlines():
        line, _, comment = (part.strip() for part in line.partition(";"))
        words = comment.split() if re.fullmatch(r"([0-9A-Fa-f]{8} ?)+", comment) else []
        if words:
            listing.mark(f"word {position}")
            position += len(words)
        if label := re.fullmatch(r"([.\w]+):", line):
            listing.mark(label[1])
        elif re.match(r"[a-z]+[_ ]", line) and not line.startswith(IDLE):
            jump = re.fullmatch(r"s_(c?)branch\w* (\S+)", line)
            target = jump[2] if jump else None
            if jump and words:
                target = f"word {position + int.from_bytes(bytes.fromhex(words[0][4:]), signed=True)}"
            listing.uncounted |= {len(listing.lines)} if line.startswith("s_") else set()
            listing.add(line, target, bool(jump and not jump[1]))
    return listing


def figure(text: str, name: str) -> int:
    return int(re.findall(rf"{name}: (\d+)", text)[0])
