"""Whole expressions keep their subnormals on a device that flushes, although few of their steps are tested."""

import operator
import random
from pathlib import Path

import numpy as np
import pytest

from tests.conftest import need_runtime
from tests.linking import CLCSPV, disassemble, link, run, validate
from tests.programs.host import IEEE, Arithmetic
from tests.programs.ways import unequal
from tests.remote_device import RemoteDevice

PROFILE = Path(__file__).parent / "flushing.ini"
REALS = {"float": np.float32, "double": np.float64}
RELATIONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
ITEMS, OPERANDS, EXPRESSIONS = 1024, 4, 40


def hard_numbers(real, generator, count):
    """Of few digits, so that ties and cancellations abound, and of the sizes at which a test's limit lies."""
    info = np.finfo(real)
    digits, least = info.nmant + 1, info.minexp
    sizes = [least - digits // 2, least, least, least + digits, least + 2 * digits, least // 2, -digits, 0, 0, -least]
    exponents = generator.choice(sizes, count) + generator.integers(-3, 4, count)
    places = generator.choice([1, 2, digits // 2, digits - 2, digits - 1], (2, count))
    significands = 1 + (generator.integers(-1, 2, (2, count)) * 2.0**-places).sum(axis=0)
    with np.errstate(all="ignore"):
        numbers = np.ldexp(significands * generator.choice([-1, 1], count), exponents).astype(real)
    special = generator.choice(np.array([0, -0.0, 0, np.inf, np.nan, info.smallest_subnormal], real), count)
    return np.where(generator.random(count) < 0.06, special, numbers)


class Writer:
    """Each method gives the text of an expression and its right values."""

    def __init__(self, name, seed, own):
        self.name, self.own, self.random = name, own, random.Random(seed)
        generator = np.random.default_rng(seed)
        self.inputs = hard_numbers(REALS[name], generator, OPERANDS * ITEMS).reshape(OPERANDS, ITEMS)
        self.literals = [x for x in hard_numbers(REALS[name], generator, 60) if np.isfinite(x)]

    def leaf(self):
        if self.random.random() < 0.3:
            x = self.random.choice(self.literals)
            return f"({float(x).hex()}{'f' * (self.name == 'float')})", np.full(ITEMS, x)
        index = self.random.randrange(OPERANDS)
        return f"x{index}", self.inputs[index]

    def real(self, depth):
        if not depth or self.random.random() < 0.15:
            return self.leaf()
        (a, x), (b, y), (c, z) = (self.real(depth - 1) for _ in range(3))
        vector = f"({self.name}3)"
        # Clang works out an expression of literals by itself.
        form = self.random.choice("++--***sfnd") if "x" in (a + b).replace("0x", "") else "f"
        if form == "f":
            return f"fma({a}, {b}, {c})", IEEE.fma(x, y, z)
        if form == "n":
            return f"(-{a})", -x
        if form == "d":
            lanes = np.stack([x, y, z], axis=1), np.stack([y, x, x], axis=1)
            return f"dot({vector}({a}, {b}, {c}), {vector}({b}, {a}, {a}))", IEEE.dot(*lanes)[:, 0]
        if form == "s":
            return f"({{ {self.name} t = {a}; t * t; }})", self.own.multiply(x, x)
        return f"({a} {form} {b})", {"+": self.own.add, "-": self.own.subtract, "*": self.own.multiply}[form](x, y)

    def expression(self):
        text, x = self.real(self.random.choice([1, 2, 2, 3]))
        if self.random.random() < 0.8 or "x" not in text.replace("0x", ""):
            return text, x
        (other, y), relation = self.real(1), self.random.choice(list(RELATIONS))
        return f"{text} {relation} {other}", RELATIONS[relation](self.own.operand(x), self.own.operand(y))


def kernel(name, texts):
    source = f"#pragma OPENCL EXTENSION cl_khr_fp64 : enable\nkernel void k(global {name} *out, global {name} *in) {{\n"
    source += "".join(f"{name} x{k} = in[{k * ITEMS} + get_global_id(0)];\n" for k in range(OPERANDS))
    return source + "".join(f"out[{k * ITEMS} + get_global_id(0)] = {text};\n" for k, text in enumerate(texts)) + "}"


def compiled(source, *switches):
    return validate(run(CLCSPV, "compile", "-w", *switches, "-", "-o", "-", data=source.encode()).stdout)


@pytest.fixture(scope="module")
def device():
    opened = RemoteDevice(need_runtime("intel"))
    yield opened
    opened.close()


def wrong_results(device, name, seed, own, *switches):
    writer = Writer(name, seed, own)
    with np.errstate(all="ignore"):
        texts, values = zip(*(writer.expression() for _ in range(EXPRESSIONS)), strict=True)
    wanted = np.array(values, REALS[name])
    device.load(compiled(kernel(name, texts), *switches), ["-cl-denorms-are-zero"])
    got = device.run("k", ITEMS, np.zeros_like(wanted), writer.inputs)[0]
    return [(texts[k], writer.inputs[:, i], got[k, i], wanted[k, i]) for k, i in np.argwhere(unequal(got, wanted))]


@pytest.mark.parametrize("name, seed", [("float", 1), ("float", 2), ("float", 3), ("double", 4)])
def test_subnormals_are_kept(device, name, seed):
    assert wrong_results(device, name, seed, IEEE, f"--target={PROFILE}")[:3] == []


def test_fma_and_dot_keep_them_beside_operators_that_flush(device):
    switches = [f"--target={PROFILE}", "--flush-subnormals"]
    assert wrong_results(device, "float", 5, Arithmetic(flushes=True), *switches)[:3] == []


def test_a_choice_takes_the_devices_comparison_only_where_no_operand_is_subnormal(device):
    def larger(x, y):
        return np.where((x < y) | np.isnan(x), y, x)

    def smaller(x, y):
        return np.where((y < x) | np.isnan(x), y, x)

    x, own = Writer("float", 7, None).inputs, Arithmetic(flushes=True)
    with np.errstate(all="ignore"):
        total, product = own.add(x[0], x[1]), own.multiply(x[2], x[3])
        cases = {
            "fmin(x0 + x1, x2 * x3)": smaller(total, product),
            "clamp(x0 + x1, -0.0f, fabs(x2 * x3))": smaller(larger(total, np.float32(-0.0)), abs(product)),
            "fmax(x0, x2 * x3)": larger(x[0], product),
            "fmax(fmin(x0, x1), x2 * x3)": larger(smaller(x[0], x[1]), product),
            "fmin(fmax(x0, 0.0f), 1.0f) * x1": own.multiply(smaller(larger(x[0], np.float32(0)), np.float32(1)), x[1]),
        }
    wanted, switches = np.array([*cases.values()]), [f"--target={PROFILE}", "--flush-subnormals"]
    device.load(compiled(kernel("float", cases), *switches), ["-cl-denorms-are-zero"])
    assert not unequal(device.run("k", ITEMS, np.zeros_like(wanted), x)[0], wanted).any()
    first, _, third, *_ = (disassemble(compiled(kernel("float", [text]), *switches)) for text in cases)
    assert "device_compared" in first and "device_compared" not in third


@pytest.mark.parametrize("name", REALS)
@pytest.mark.parametrize("target", [PROFILE, "fma"], ids=["tested", "software"])
def test_an_fma_is_rounded_once_at_both_ends(device, name, target):
    """Subnormal results, with and without cancellation, and products on a tie that only a subnormal term breaks."""
    real, generator, count = REALS[name], np.random.default_rng(6), 4 * ITEMS
    info = np.finfo(real)
    a, b = generator.uniform(1, 2, (2, count)).astype(real) * generator.choice(np.array([-1, 1], real), (2, count))
    a, b = np.ldexp(a, info.minexp // 2), np.ldexp(b, info.minexp // 2 + generator.integers(-4, info.nmant + 4, count))
    c = (generator.integers(-(1 << info.nmant), 1 << info.nmant, count) * info.smallest_subnormal).astype(real)
    c[::2] -= a[::2] * b[::2]
    a[:ITEMS], b[:ITEMS] = 1.5, 1 + info.eps * (2 * generator.integers(0, 999, ITEMS) + 1)
    source = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
    source += f"kernel void k(global {name} *y, global {name} *x) {{ size_t i = get_global_id(0);"
    source += f" y[i] = fma(x[i], x[{count} + i], x[{2 * count} + i]); }}"
    c[:ITEMS] = info.smallest_subnormal * generator.choice([-1, 1], ITEMS)
    device.load(compiled(source, f"--target={target}"), ["-cl-denorms-are-zero"])
    assert not unequal(device.run("k", count, np.zeros_like(a), np.array([a, b, c]))[0], IEEE.fma(a, b, c)).any()


def test_the_device_alone_gets_them_wrong(device):
    assert len(wrong_results(device, "float", 1, IEEE, "--target=ieee", "--strict-arithmetic")) > ITEMS


@pytest.mark.parametrize(
    "text, tests",
    [
        ("x0 * x1 + x2", 2),
        ("x0 * x1 * x2 * x3", 1),
        ("0.25f * x0 + 0.5f * x1 + x2", 1),
        ("x0 * x0 + x1 * x1 < 16.0f", 0),
        ("2.0f * x0 - 1.0f", 0),
    ],
)
def test_an_expression_has_one_rare_path_and_few_tests(text, tests):
    linked = compiled(kernel("float", [text]), f"--target={PROFILE}")
    functions = disassemble(linked).split("OpFunctionEnd")
    (own,) = (part for part in functions if "%__clc_device_expression" in part.partition("= OpFunction ")[0][-60:])
    assert (own.count("OpFOrdGreaterThan"), own.count("OpBranchConditional")) == (tests, tests > 0)
    assert link(linked, PROFILE) == linked
