"""Inputs: all of them where they have up to 16 bits in all, else edges and seeded random values."""

import itertools

import numpy as np

RANDOM_COUNT = 4000


def integer_edges(bits):
    powers = {0, 1, bits // 2 - 1, bits // 2, bits - 2, bits - 1}
    return sorted(
        {(sign * (1 << power) + step) % (1 << bits) for power in powers for sign in (1, -1) for step in (-1, 0, 1)}
    )


def random_integers(bits, generator, count=RANDOM_COUNT):
    """Of every size and both signs, many with long runs of equal bits."""
    dtype = f"u{bits // 8}"

    def draw(limit=1 << bits):
        return generator.integers(0, limit, count, dtype)

    values = np.where(draw(2), draw(), (draw() >> draw(bits)) << draw(bits))
    return np.where(draw(2), values >> draw(bits), values) ^ (draw(2) * np.array(-1).astype(dtype))


def integers(bits, count=1):
    """`count` arrays of unsigned integers."""
    dtype = f"u{bits // 8}"
    if bits * count <= 16:
        return list(np.indices([1 << bits] * count).reshape(count, -1).astype(dtype))
    edges = np.array(list(itertools.product(integer_edges(bits), repeat=count)), dtype)
    generator = np.random.default_rng([bits, count])
    return [np.concatenate([edges[:, i], random_integers(bits, generator)]) for i in range(count)]


def near_ties(bits):
    """Integers at and next to the points where rounding to 11, 24 or 53 digits changes."""
    values = {
        sign * ((1 << top) + odd * (1 << top - digits) + step)
        for digits in (11, 24, 53)
        for top in range(digits, bits)
        for odd in (0, 1, 2, 3, (1 << digits) - 1, (1 << digits) - 2)
        for step in (-1, 0, 1)
        for sign in (1, -1)
    }
    return np.array([value % (1 << bits) for value in sorted(values)], f"u{bits // 8}")


def float_edges(dtype):
    info = np.finfo(dtype)
    sizes = [0, info.smallest_subnormal, info.tiny - info.smallest_subnormal, info.tiny, 0.5, 1, 1.5, 3, info.max]
    sizes = np.array([*sizes, np.inf, np.nan], dtype)
    # The NaN that is next to infinity.
    sizes = np.append(sizes, (sizes[-2:-1].view(f"u{sizes.itemsize}") + 1).view(dtype))
    return np.concatenate([sizes, -sizes])


def floats(bits):
    """One array, rich in the values at which a conversion to a narrower type changes."""
    dtype = np.dtype(f"f{bits // 8}")
    if bits == 16:
        return integers(16)[0].view(dtype)
    generator = np.random.default_rng(bits)
    powers = 2.0 ** np.array([*range(-152, -122), *range(-27, 66), 126, 127, 128])
    fractions = [1 + k * 2.0**-digits for digits in (2, 11, 24) for k in (0, 1, 2, 3, -0.5, -1)]
    near_limits = [2.0**power + step for power in (2, 7, 8, 15, 16, 31, 32) for step in (-1.5, -1, -0.5, 0.5, 1)]
    spread = generator.random(RANDOM_COUNT) * generator.choice(powers, RANDOM_COUNT)
    with np.errstate(over="ignore"):
        sizes = np.concatenate([np.outer(powers, fractions).ravel(), near_limits]).astype(dtype)
        sizes = np.concatenate([sizes, np.nextafter(sizes, 0, dtype=dtype), np.nextafter(sizes, np.inf, dtype=dtype)])
        sizes = np.concatenate([sizes, spread.astype(dtype)])
    return np.concatenate([float_edges(dtype), sizes, -sizes, random_integers(bits, generator).view(dtype)])


def float_pairs(bits, count=4 * RANDOM_COUNT):
    dtype = np.dtype(f"f{bits // 8}")
    generator = np.random.default_rng([bits, 2])
    edges = np.array(list(itertools.product(float_edges(dtype), repeat=2)), dtype)
    anything = generator.integers(0, 1 << bits, (count, 2), f"u{bits // 8}").view(dtype)
    close = generator.normal(0, 30, (count, 2)).astype(dtype)
    whole = generator.integers(-40, 40, (count // 4, 2)).astype(dtype)
    tiny = (whole * np.finfo(dtype).smallest_subnormal).astype(dtype)
    mixed = np.stack([tiny[:, 0], whole[:, 1]], axis=1)
    return [np.ascontiguousarray(column) for column in np.concatenate([edges, anything, close, whole, tiny, mixed]).T]
