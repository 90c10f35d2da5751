// Draws hard operands, by integers alone, and adds what an operation makes of them to a digest.

typedef struct {
    ulong a, b, c;
} operands;

// Steele, Lea and Flood's SplitMix64.
static ulong draw(ulong *state)
{
    ulong z = *state += 0x9e3779b97f4a7c15UL;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9UL;
    z = (z ^ z >> 27) * 0x94d049bb133111ebUL;
    return z ^ z >> 31;
}

// Any bits, or bits that end in a run of zeros or of ones, or two runs alone. Those make exact results and ties.
static ulong fraction(ulong *state)
{
    ulong any = draw(state), r = draw(state), low = (1UL << (r >> 8) % 53) - 1,
          runs = low ^ ((1UL << (r >> 16) % 53) - 1);
    uint kind = r & 7;
    return (kind < 3    ? any
            : kind < 5  ? any & ~low
            : kind == 5 ? any | low
            : kind == 6 ? runs
                        : ~low) &
           ((1UL << 52) - 1);
}

// With an exponent's field near the one given; or at times any, or one at either end.
static ulong near(ulong *state, int field)
{
    ulong r = draw(state);
    int reach = r & 16 ? 2 : 66, kind = r & 15, step = r >> 8 & 1;
    field += (int)((r >> 16 & 0xffff) % (2 * reach + 1)) - reach;
    field = kind == 0 ? (int)(r >> 32 & 2047) : kind == 1 ? step : kind == 2 ? 2047 - step : field;
    return (r & 1UL << 63) | (ulong)(field < 0 ? 0 : field > 2047 ? 2046 : field) << 52 | fraction(state);
}

static int field_of(ulong x)
{
    return x >> 52 & 2047;
}

// A result's field: by the subnormals, by overflow, at the ends of float and of half, or among the integers.
static int aim(ulong *state)
{
    int kind = draw(state) & 7;
    return kind < 2 ? -20 * kind : kind == 2 ? 2046 : kind == 3 ? 897 : kind == 4 ? 1150 : 1023 + 31 * (kind - 5);
}

static ulong nudged(ulong *state, ulong x)
{
    return x + draw(state) % 5 - 2;
}

static operands any_operands(ulong *state)
{
    ulong a = near(state, aim(state)), kind = draw(state);
    return (operands){a, kind & 3 ? near(state, field_of(a)) : nudged(state, a) ^ (kind & 4) << 61, 0};
}

// c is often the product's opposite, or nearly.
static operands factors(ulong *state)
{
    int field = aim(state);
    ulong a = near(state, draw(state) & 2047), b = near(state, field + 1023 - field_of(a)), kind = draw(state) & 3;
    ulong opposite = as_ulong(-(as_double(a) * as_double(b)));
    bool is_number = field_of(opposite) < 2047;
    return (operands){a, b, kind == 0 && is_number ? nudged(state, opposite) : near(state, field - (kind == 1) * 53)};
}

// a is often b times a number, and for a root the square of one, or nearly.
static operands quotients(ulong *state, bool is_root)
{
    ulong b = near(state, draw(state) & 2047), q = is_root ? b : near(state, aim(state)),
          any = near(state, field_of(b));
    ulong product = as_ulong(as_double(q) * as_double(b));
    return (operands){draw(state) & 3 && field_of(product) < 2047 ? nudged(state, product) : any, b, 0};
}

// An integer of any length, and a float of any kind.
static operands others(ulong *state)
{
    ulong r = draw(state),
          size = (1UL << 63 | fraction(state) << 11 | (r & 1 ? r >> 53 : (r & 2) << 9)) >> (r >> 8 & 63);
    return (operands){nudged(state, r & 4 ? -size : size),
                      r & 24 ? r >> 32 : (r >> 32 & 0x80000000) | (size & 0x7fffff), 0};
}

static ulong one_nan(double y)
{
    return (as_ulong(y) & ~(1UL << 63)) > 2047UL << 52 ? 1 : as_ulong(y);
}

static ulong one_float_nan(float y)
{
    return (as_uint(y) & 0x7fffffff) > 0x7f800000 ? 1 : as_uint(y);
}

#define COMPARE(name, drawn, result)                                                                                   \
    kernel void name(global ulong *digests, ulong first)                                                               \
    {                                                                                                                  \
        ulong seed = first + get_global_id(0), *state = &seed;                                                         \
        seed = draw(state);                                                                                            \
        operands x = drawn;                                                                                            \
        double a = as_double(x.a), b = as_double(x.b), c = as_double(x.c);                                             \
        ushort half_bits;                                                                                              \
        digests[get_global_id(0)] += (ulong)(result) * (2 * first + 1);                                                \
    }
