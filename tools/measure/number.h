// The three floating-point types. A number travels as its bits, in the low end of a uint64_t.
#ifndef SUITE_NUMBER_H
#define SUITE_NUMBER_H

#include <stdint.h>

enum type { HALF, FLOAT, DOUBLE, TYPE_COUNT };

struct format {
    const char *name;
    int bits;
    int precision;    // significant bits
    int max_exponent; // of the largest binade; the smallest normal number is 2^(1 - max_exponent)
};

extern const struct format formats[TYPE_COUNT];

static inline uint64_t sign_bit(enum type type)
{
    return UINT64_C(1) << (formats[type].bits - 1);
}

static inline uint64_t magnitude(enum type type, uint64_t bits)
{
    return bits & (sign_bit(type) - 1);
}

static inline uint64_t smallest_normal(enum type type)
{
    return UINT64_C(1) << (formats[type].precision - 1);
}

static inline uint64_t infinity(enum type type)
{
    return sign_bit(type) - smallest_normal(type);
}

static inline uint64_t quiet_nan(enum type type)
{
    return infinity(type) | smallest_normal(type) >> 1;
}

double to_double(enum type type, uint64_t bits);

// Rounds to nearest, ties to even.
uint64_t from_double(enum type type, double value);

#endif
