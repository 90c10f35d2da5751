// Each geometric function is written once, for the first `lanes` of a real4. These make its overloads.
#pragma once

#include <clc/exponent.h>

HELPER real4 padded(real v)
{
    return (real4){v, 0, 0, 0};
}

HELPER real4 padded(real2 v)
{
    return (real4){v.x, v.y, 0, 0};
}

HELPER real4 padded(real3 v)
{
    return (real4){v.x, v.y, v.z, 0};
}

HELPER real4 padded(real4 v)
{
    return v;
}

#define EACH_WIDTH(form, name, body)                                                                                   \
    form(name, body, real, 1, x) form(name, body, real2, 2, xy) form(name, body, real3, 3, xyz)                        \
        form(name, body, real4, 4, xyzw)

#define SCALAR_OF_VECTOR(name, body, type, lanes, part)                                                                \
    BUILTIN real name(type v)                                                                                          \
    {                                                                                                                  \
        return body(padded(v), lanes);                                                                                 \
    }

#define SCALAR_OF_VECTORS(name, body, type, lanes, part)                                                               \
    BUILTIN real name(type p, type q)                                                                                  \
    {                                                                                                                  \
        return body(padded(p), padded(q), lanes);                                                                      \
    }

#define VECTOR_OF_VECTOR(name, body, type, lanes, part)                                                                \
    BUILTIN type name(type v)                                                                                          \
    {                                                                                                                  \
        return body(padded(v), lanes).part;                                                                            \
    }

// The largest |v[i]|: a NaN if there is one, else an infinity if there is one.
HELPER real max_abs(real4 v, int lanes)
{
    sbits largest_bits = 0;
    FOR_LANES (i, lanes)
        largest_bits = maximum(largest_bits, abs_bits(v[i]));
    return from_bits(largest_bits);
}

// Where there is an infinity, normalize takes each as +-1 and the other lanes as +-0.
HELPER real4 infinities_as_ones(real4 v, int lanes)
{
    bool infinite = is_infinite(max_abs(v, lanes));
    FOR_LANES (i, lanes)
        v[i] = pick(infinite, copy_sign(pick(is_infinite(v[i]), 1.0, 0.0), sign_bit(v[i])), v[i]);
    return v;
}

// The rest are the scalar helpers of the same names, for whole vectors. A driver that does not vectorise across
// work-items then still uses vector instructions, and any other drops the lanes that are not read.

HELPER real4 magnitude(real4 v)
{
    return __builtin_astype(__builtin_astype(v, bits4) & ~SIGN_BIT, real4);
}

// |v| with the signs of `signs`.
HELPER real4 copy_sign(real4 v, real4 signs)
{
    return __builtin_astype(__builtin_astype(magnitude(v), bits4) | (__builtin_astype(signs, bits4) & SIGN_BIT), real4);
}

#define SCALE_LANES(name)                                                                                              \
    HELPER real4 name(real4 v, sbits n, int lanes)                                                                     \
    {                                                                                                                  \
        if (GRADUAL_UNDERFLOW)                                                                                         \
            return v * power_of_two(n);                                                                                \
        FOR_LANES (i, lanes)                                                                                           \
            v[i] = name(v[i], n);                                                                                      \
        return v;                                                                                                      \
    }
SCALE_LANES(scale_operand)
SCALE_LANES(scale_result)

typedef struct {
    real4 hi, lo;
} pair4;

HELPER pair4 two_sum(real4 a, real4 b)
{
    real4 sum = a + b, b_part = sum - a;
    return (pair4){sum, (a - (sum - b_part)) + (b - b_part)};
}

#if CLC_HAS_FMA && !CLC_HALF
NATIVE real4 fma(real4 a, real4 b, real4 c);
#endif

HELPER pair4 two_product(real4 a, real4 b, int lanes)
{
    real4 product = a * b, error = 0;
#if CLC_HAS_FMA && !CLC_HALF
    (void)lanes;
    error = fma(a, b, -product);
#else
    FOR_LANES (i, lanes)
        error[i] = product_error(a[i], b[i], product[i]);
#endif
    return (pair4){product, error};
}
