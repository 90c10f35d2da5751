"""A kernel's assembly, whichever compiler made it."""

from dataclasses import dataclass, field


@dataclass
class Listing:
    """One kernel's assembly. It leaves out what does no work: padding, and waits for memory."""

    registers: int = 0
    spills: int = 0
    """In the compiler's own unit."""
    lines: list[str] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    """The line that each label stands before."""
    jumps: dict[int, tuple[str, bool]] = field(default_factory=dict)
    """For a line that branches, its label and whether it always does."""
    uncounted: set[int] = field(default_factory=set)
    """The lines that run beside the others, on a unit of their own."""
    count: int | None = None
    """The number of instructions, from a compiler that prints no lines."""

    @property
    def size(self) -> int:
        return len(self.lines) - len(self.uncounted) if self.count is None else self.count

    def __str__(self) -> str:
        labels = {self.labels[label]: f"{label}:\n" for label, _ in self.jumps.values()}
        return "".join(f"{labels.get(index, '')}    {line}\n" for index, line in enumerate(self.lines))

    def add(self, line: str, label: str | None = None, always: bool = False) -> None:
        if label:
            self.jumps[len(self.lines)] = label, always
        self.lines.append(line)

    def mark(self, label: str) -> None:
        self.labels[label] = len(self.lines)

    def shortest_path(self) -> int:
        """The fewest instructions from the start to the end, with one round of every loop."""
        targets = {line: (self.labels[label], always) for line, (label, always) in self.jumps.items()}
        loop_ends = [line for line, (target, _) in targets.items() if target <= line]
        rest = [0] * (len(self.lines) + 1)
        for line in reversed(range(len(self.lines))):
            target, always = targets.get(line, (line + 1, False))
            skips = target > line and not any(line < end < target for end in loop_ends)
            after = rest[line + 1] if not skips else rest[target] if always else min(rest[target], rest[line + 1])
            rest[line] = after + (line not in self.uncounted)
        return rest[0]
