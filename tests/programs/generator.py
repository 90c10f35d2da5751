"""Writes small programs as users do, from a seed, and works out their results on the host.

A program has literal operands, values that are used twice, sums that are carried round loops of every form,
conversions that feed those loops, and an odd launch size. Each piece is its text beside a function that does the same
to NumPy arrays, for all work-items at once.
"""

import random
from dataclasses import dataclass

import numpy as np

from tests.programs import operations
from tests.programs.host import Arithmetic
from tests.programs.ways import Program

LITERALS = [0.0, 0.0, 0.0, -0.0, -0.0, 1.0, 1.0, np.inf, -np.inf, 0.3, 0.3, -1.0, 0.5, 2.0, 0.25, 3.0, 1e10]
LITERALS += [2.0**-70, 2.0**-140]
LAUNCHES = [(1, 1), (7, 1), (1, 7), (3, 8), (2, 13), (1, 17), (1, 37), (1, 64), (1, 100)]
"""The number of work-groups and their size."""
SPAN = 80
"""How far past its own index a work-item reads."""

# What a program may have, and some way cannot run.
ROUND_TRIP = "a float that is converted to an integer and back"
LEAVES_APART = "a loop that tests at its end, and that work-items leave at different times"


@dataclass(frozen=True)
class Piece:
    text: str
    run: object
    """An expression takes the variables and gives its value. A statement also takes the work-items that reach it."""
    is_literal: bool = False


def assign(variables, name, value, active):
    old = variables.get(name, value)
    variables[name] = np.where(active.reshape(-1, *[1] * (value.ndim - 1)), value, old)


def block(statements):
    def run(variables, active):
        for statement in statements:
            statement.run(variables, active)

    return Piece("".join(statement.text for statement in statements), run)


class Writer:
    def __init__(self, seed, is_glsl, flushes):
        self.arithmetic = Arithmetic(flushes)
        self.traits = set()
        self.random = random.Random(seed)
        self.is_glsl = is_glsl
        self.scalar = self.pick("float", "float", "float", "double")
        self.real = np.float32 if self.scalar == "float" else np.float64
        self.lanes = self.pick(1, 1, 1, 1, 1, 2, 3, 4)
        vector = ("vec" if self.scalar == "float" else "dvec") if is_glsl else self.scalar
        self.type = self.scalar if self.lanes == 1 else f"{vector}{self.lanes}"
        self.groups, self.group_size = self.pick(*LAUNCHES)
        self.items = self.groups * self.group_size
        self.reals, self.integers, self.counters, self.names = [], [], [], 0

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def new_name(self, letter):
        self.names += 1
        return f"{letter}{self.names}"

    def cast(self, text):
        return f"{self.type}({text})" if self.is_glsl else f"({self.type})({text})"

    def spread(self, values):
        return np.broadcast_to(np.reshape(values, (-1, 1)), (self.items, self.lanes)).astype(self.real)

    def pattern(self, operation):
        return operation.glsl if self.is_glsl else operation.opencl

    def spell(self, operation, texts):
        return self.pattern(operation).format(*texts, T=self.type, S=self.scalar)

    # Expressions

    def literal(self):
        number = self.pick(*LITERALS)
        suffix = ("" if self.scalar == "float" else "lf") if self.is_glsl else "f" * (self.scalar == "float")
        infinity = "-" * (number < 0) + ("uintBitsToFloat(0x7f800000u)" if self.is_glsl else "INFINITY")
        return Piece(
            self.cast(infinity if np.isinf(number) else f"{number}{suffix}"), lambda _: self.spread(number), True
        )

    def load(self):
        """The index may be the same for all work-items, and steps with the innermost loop."""
        terms = ["i"] * self.chance(0.7) + self.counters[-1:] * self.chance(0.9)
        offset = self.random.randrange(8)

        def run(variables):
            index = sum((variables[term] for term in terms), np.full(self.items, offset))
            return variables["a"][index]

        return Piece(f"a[{' + '.join([*terms, str(offset)])}]", run)

    def leaf(self):
        if self.chance(0.3):
            return self.literal()
        if not self.reals or self.chance(0.35):
            return self.load()
        if self.integers + self.counters and self.chance(0.15):
            number = self.pick(*self.integers, *self.counters)
            self.traits |= {ROUND_TRIP} if number in self.integers else set()
            return Piece(self.cast(number), lambda variables: self.spread(variables[number]))
        name = self.pick(*self.reals)
        return Piece(name, lambda variables: variables[name])

    def not_literal(self):
        while (piece := self.leaf()).is_literal:
            pass
        return piece

    def expression(self, depth):
        if depth == 0:
            return self.leaf()
        fit = [each for each in operations.REAL if self.pattern(each) and self.lanes in each.lanes]
        fit = [each for each in fit if each.glsl_has_double or not self.is_glsl or self.scalar == "float"]
        operation = self.random.choices(fit, [each.weight for each in fit])[0]
        operands = [self.expression(self.pick(0, 0, depth - 1)) for _ in range(operation.operand_count)]
        if len(operands) > 1 and self.chance(0.15):
            operands[1] = operands[0]
        # glslang works out an operation on literals itself, and in double. A variable that holds one gets past it.
        if self.is_glsl and all(operand.is_literal for operand in operands[:2]):
            operands[self.random.randrange(len(operands[:2]))] = self.not_literal()
        text = self.spell(operation, [operand.text for operand in operands])
        return Piece(
            text, lambda variables: operation.value(self.arithmetic, *(each.run(variables) for each in operands))
        )

    def conversion(self):
        operation = self.pick(*(each for each in operations.TO_INTEGER if self.pattern(each)))
        operand = self.expression(1) if self.chance(0.3) else self.not_literal()
        text = self.spell(operation, [self.first(operand)])
        return Piece(text, lambda variables: operation.value(self.arithmetic, operand.run(variables)))

    def first(self, piece):
        return f"({piece.text}).x" if self.lanes > 1 else piece.text

    # Statements

    def set(self, text, name, value):
        return Piece(f"{text}\n", lambda variables, active: assign(variables, name, value(variables), active))

    def declare_real(self, value):
        name = self.new_name("x")
        self.reals.append(name)
        return self.set(f"{self.type} {name} = {value.text};", name, value.run)

    def declare_integer(self):
        name, value = self.new_name("n"), self.conversion() if self.chance(0.6) else Piece("0", lambda v: 0 * v["i"])
        self.integers.append(name)
        return self.set(f"int {name} = {value.text};", name, value.run)

    def carry(self):
        """A variable takes in a new term: in place, through a function, or through a pointer."""
        name, term = self.pick(*self.reals), self.expression(self.pick(0, 0, 0, 1))
        m = self.arithmetic

        def larger(old, new):
            return np.where(m.exactly(np.greater, new, old), new, old)

        forms = [
            *[("{0} += {1};", m.add)] * 4,
            ("{0} -= {1};", m.subtract),
            ("{0} *= {1};", m.multiply),
            ("{0} = sum({0}, {1});", m.add),
            ("add_to({0}, {1});" if self.is_glsl else "add_to(&{0}, {1});", m.add),
            *[("{0} = {1} > {0} ? {1} : {0};", larger)] * (self.lanes == 1),
        ]
        text, combine = self.pick(*forms)
        return self.set(text.format(name, term.text), name, lambda v: combine(v[name], term.run(v)))

    def change(self):
        if self.integers and self.chance(0.2):
            name, value = self.pick(*self.integers), self.conversion()
        elif self.chance(0.75):
            return self.carry()
        else:
            name, value = self.pick(*self.reals), self.expression(1)
        return self.set(f"{name} = {value.text};", name, value.run)

    def branch(self):
        a, b, body = self.not_literal(), self.leaf(), self.change()

        def run(variables, active):
            holds = self.arithmetic.exactly(np.less, a.run(variables), b.run(variables))
            body.run(variables, active & holds[:, 0])

        return Piece(f"if ({self.first(a)} < {self.first(b)})\n    {body.text}", run)

    def rounds(self):
        """From 1 to 64: a literal, a number that all work-items share, or one that each converts for itself."""
        if self.chance(0.3):
            count = self.pick(3, 16, 37, 64)
            return Piece(str(count), lambda variables: np.full(self.items, count))
        if self.chance(0.6):
            index = self.items + SPAN - 1
            text = ("int({})" if self.is_glsl else "(int){}").format(self.first(Piece(f"a[{index}]", None)))
            return Piece(text, lambda variables: np.full(self.items, int(variables["a"][index, 0])))
        number = self.conversion()
        return Piece(f"({number.text} & 63) + 1", lambda variables: (number.run(variables) & 63) + 1)

    def loop(self):
        rounds, limit, counter = self.rounds(), self.new_name("m"), self.new_name("j")
        self.counters.append(counter)
        body = block([self.branch() if self.chance(0.1) else self.change() for _ in range(self.pick(1, 1, 2))])
        self.counters.pop()
        forms = [
            *["for (int {j} = 0; {j} < {m}; {j}++) {{\n{body}}}\n"] * 3,
            "int {j} = 0;\nwhile ({j} < {m}) {{\n{body}    {j}++;\n}}\n",
            "int {j} = 0;\ndo {{\n{body}}} while (++{j} < {m});\n",
            *["int {j} = 0;\nat_{j}:\n{body}if (++{j} < {m})\n    goto at_{j};\n"] * (not self.is_glsl),
        ]
        form = self.pick(*forms)
        indented = "".join(f"    {line}\n" for line in body.text.splitlines())

        def run(variables, active):
            count = rounds.run(variables)
            self.traits |= {LEAVES_APART} if count.min() < count.max() and "++{j} <" in form else set()
            for turn in range(count.max()):
                variables[counter] = np.full(self.items, turn)
                body.run(variables, active & (turn < count))

        return Piece(f"int {limit} = {rounds.text};\n" + form.format(j=counter, m=limit, body=indented), run)

    def statements(self):
        pieces = [self.declare_real(self.pick(self.literal, self.load)()) for _ in range(2)]
        pieces += [self.declare_integer()] if self.chance(0.5) else []
        for _ in range(self.pick(2, 3)):
            kind = self.pick("declare", "declare", "declare", "loop", "loop", "branch")
            pieces.append(self.declare_real(self.expression(2)) if kind == "declare" else getattr(self, kind)())
        return block(pieces)

    # The whole

    def results(self):
        """An integer is stored as a real, and most often with 0.5 added, which makes the sign of a zero moot."""
        pieces = [Piece(name, lambda variables, name=name: variables[name]) for name in self.reals]
        for name in self.integers:
            if self.chance(0.3):
                self.traits.add(ROUND_TRIP)
                pieces.append(Piece(self.cast(name), lambda variables, name=name: self.spread(variables[name])))
            else:
                text = f"{self.cast(name)} + {self.cast('0.5f')}"
                pieces.append(Piece(text, lambda variables, name=name: self.spread(variables[name]) + self.real(0.5)))
        return pieces

    def inputs(self):
        """Ordinary numbers of many sizes, so that the order of a sum shows, and in some programs special ones."""
        numbers, info = np.random.default_rng(self.random.getrandbits(32)), np.finfo(self.real)
        shape = (self.items + SPAN, self.lanes)
        a = (numbers.normal(0, 1, shape) * 2.0 ** numbers.integers(-6, 7, shape)).astype(self.real)
        special = [0, -0.0, 1, -1, 0.5, 2.5, np.inf, -np.inf, np.nan, info.max, 3e9, 2.0**-70, 1 - info.epsneg]
        special += [info.tiny, -1.5 * info.tiny, -info.tiny / 8, info.tiny / 3]
        a = np.where(numbers.random(shape) < self.pick(0, 0, 0.05, 0.5), numbers.choice(special, shape), a)
        a[-1] = self.pick(5, 33, 64)
        return a.astype(self.real)

    def source(self, body, results):
        t = self.type
        stores = "".join(f"o[i * {len(results)} + {k}] = {result.text};\n" for k, result in enumerate(results))
        inside = "".join(f"    {line}\n" for line in (body + stores).splitlines())
        helpers = f"{t} sum({t} s, {t} x) {{ return s + x; }}\n"
        if not self.is_glsl:
            helpers += f"void add_to({t} *s, {t} x) {{ *s += x; }}\n"
            # Without the pragma, OpenCL C 1.1 takes 0.3 for a float.
            pragma = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" * (t == "double")
            head = f"kernel void k(global {t} *o, global const {t} *a)"
            return f"{pragma}{helpers}{head}\n{{\n    int i = get_global_id(0);\n{inside}}}\n"
        return (
            f"#version 450\nlayout(local_size_x = {self.group_size}) in;\n"
            f"layout(std430, binding = 0) readonly buffer In {{ {t} a[]; }};\n"
            f"layout(std430, binding = 1) buffer Out {{ {t} o[]; }};\n"
            f"{helpers}void add_to(inout {t} s, {t} x) {{ s += x; }}\n"
            f"void main()\n{{\n    int i = int(gl_GlobalInvocationID.x);\n{inside}}}\n"
        )


@dataclass(frozen=True)
class Generated:
    program: Program
    scalar: str
    expected: np.ndarray
    """By work-item, result and lane. The output has a fourth lane after three."""
    traits: set[str]


def padded(array):
    return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, int(array.shape[-1] == 3))])


def generate(seed, is_glsl, flushes=False):
    w = Writer(seed, is_glsl, flushes)
    body, results, inputs = w.statements(), w.results(), w.inputs()
    variables = {"a": inputs, "i": np.arange(w.items)}
    with np.errstate(all="ignore"):
        body.run(variables, np.ones(w.items, bool))
    expected = np.stack([result.run(variables) for result in results], axis=1)
    source = w.source(body.text, results)
    outputs = np.full_like(padded(expected), 77)
    return Generated(Program(source, padded(inputs), outputs, w.groups, w.group_size), w.scalar, expected, w.traits)
