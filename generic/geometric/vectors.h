// Each geometric function is written once, for the first `lanes` of a real4. These make its overloads.
#pragma once

#include <clc/bits.h>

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
