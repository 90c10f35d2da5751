"""Seeded random kernels with tangled control flow. Each ends, and none has undefined behaviour."""

import random

HINTS = ["", "", "#pragma unroll\n", "#pragma nounroll\n", "#pragma unroll 2\n"]
LABELS = 3


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *makers):
        return self.random.choice(makers)()

    def variable(self):
        return self.random.choice("abc")

    def value(self, depth=2):
        def inner():
            return self.value(depth - 1)

        leaves = (self.variable, lambda: f"{self.random.randrange(9)}u", lambda: f"in[{self.variable()} % 8]")
        if not depth:
            return self.pick(*leaves)
        return self.pick(
            *leaves,
            lambda: f"({inner()} {self.random.choice(['+', '*', '^', '<', '&&', '||'])} {inner()})",
            lambda: f"({inner()} ? {inner()} : {inner()})",
            lambda: f"{self.random.choice(['rotate', 'mul_hi', 'max'])}((uint){inner()}, (uint){inner()})",
        )

    def loop(self, depth):
        body, test = self.block(depth - 1, True), f"fuel++ < 40 && {self.value(1)}"
        forms = [f"while ({test}) {body}", f"do {body} while ({test});", f"for (; {test}; c++) {body}"]
        return f"\n{self.random.choice(HINTS)}{self.random.choice(forms)}"

    def switch(self, depth, in_loop):
        cases = (f"case {n}: {self.statement(depth - 1, in_loop) * self.random.randrange(2)}" for n in range(4))
        return f"switch ((uint){self.value(1)} % 5) {{ {' '.join(cases)}; }}"

    def statement(self, depth, in_loop):
        makers = [
            lambda: f"{self.variable()} += {self.value()};",
            lambda: f"if (fuel++ < 40) goto l{self.random.randrange(LABELS)};",
            lambda: f"if ({self.value(1)}) {self.random.choice(['break', 'continue']) if in_loop else 'b++'};",
        ]
        if depth:
            makers += [
                lambda: self.loop(depth),
                lambda: f"if ({self.value()}) {self.block(depth - 1, in_loop)} else {self.block(depth - 1, in_loop)}",
                lambda: self.switch(depth, in_loop),
            ]
        return self.pick(*makers)

    def block(self, depth, in_loop):
        return f"{{ {' '.join(self.statement(depth, in_loop) for _ in range(self.random.randint(1, 3)))} }}"


def kernel(seed):
    writer = Writer(seed)
    parts = "".join(f"l{n}: {writer.block(2, False)}\n" for n in range(LABELS))
    return f"""kernel void k{seed}(global uint *out, global const uint *in) {{
    uint a = get_global_id(0), b = in[a % 8], c = 1, fuel = 0;
    goto l{seed % LABELS};
    {parts}
    out[get_global_id(0)] = a + 3 * b + 5 * c;
}}
"""
