#include "measure/number.h"

#include <math.h>

const struct format formats[TYPE_COUNT] = {{"half", 16, 11, 15}, {"float", 32, 24, 127}, {"double", 64, 53, 1023}};

union single {
    float value;
    uint32_t bits;
};

union wide {
    double value;
    uint64_t bits;
};

static double half_magnitude(uint64_t bits)
{
    if (bits >= infinity(HALF))
        return bits == infinity(HALF) ? INFINITY : NAN;
    int exponent = (int)(bits >> 10);
    return exponent ? ldexp((double)(bits % 1024 + 1024), exponent - 25) : ldexp((double)bits, -24);
}

static uint64_t half_bits(double size)
{
    if (isnan(size))
        return quiet_nan(HALF);
    if (size >= 0x1p16)
        return infinity(HALF);
    // A significand that rounds up to 2048 carries into the exponent by itself.
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    return ((uint64_t)(exponent + 14) << 10) + (uint64_t)rint(ldexp(size, 10 - exponent));
}

double to_double(enum type type, uint64_t bits)
{
    if (type == HALF)
        return copysign(half_magnitude(magnitude(HALF, bits)), bits & sign_bit(HALF) ? -1 : 1);
    return type == FLOAT ? (union single){.bits = (uint32_t)bits}.value : (union wide){.bits = bits}.value;
}

uint64_t from_double(enum type type, double value)
{
    if (type == HALF)
        return half_bits(fabs(value)) | (signbit(value) ? sign_bit(HALF) : 0);
    return type == FLOAT ? (union single){.value = (float)value}.bits : (union wide){.value = value}.bits;
}
