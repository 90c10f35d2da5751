// Rounding to a narrower floating format in any mode, by integer arithmetic: once, and with subnormal results.
#pragma once

#include <clc/element.h>

// SPIR-V's numbers for the modes. The linker passes a constant, so a driver keeps the code of only one.
enum { TO_NEAREST_EVEN, TOWARD_ZERO, TOWARD_POSITIVE, TOWARD_NEGATIVE };

HELPER bool rounds_away(int mode, bool negative)
{
    return mode == pick(negative, TOWARD_NEGATIVE, TOWARD_POSITIVE);
}

typedef struct {
    int width, fraction_bits;
} format;

#define HALF_FORMAT ((format){16, 10})
#define FLOAT_FORMAT ((format){32, 23})
#define DOUBLE_FORMAT ((format){64, 52})

HELPER uword sign_in(format f, bool negative)
{
    return pick(negative, (uword)1 << (f.width - 1), 0);
}

HELPER uword infinity_in(format f)
{
    return sign_in(f, true) - ((uword)1 << f.fraction_bits);
}

// The bits, without a sign, of m * 2^e rounded to the format, where m's top bit is worth 1.
// That bit is set, unless the number is below the format's normal range.
HELPER uword round_to(format f, uword m, int e, bool negative, int mode)
{
    // The exponent field of infinity is 2 bias + 1.
    const int top_field = infinity_in(f) >> f.fraction_bits;
    int field = e + top_field / 2;

    // The top bit moves down by 2, so that the increment can carry and a shift of less than a word can leave nothing;
    // the bits shifted out stay as a sticky bit. It is then at ELEMENT_BITS - 3, and must come to fraction_bits, or for
    // a subnormal 1 - field lower.
    uword sticky = m >> 2 | pick((m & 3) != 0, 1, 0);
    int wanted = ELEMENT_BITS - 3 - f.fraction_bits + pick(field < 1, 1 - field, 0);
    uword shift = pick(wanted < ELEMENT_BITS, wanted, ELEMENT_BITS - 1);
    uword dropped = ((uword)1 << shift) - 1;
    bool nearest = mode == TO_NEAREST_EVEN, away = rounds_away(mode, negative);
    uword kept = (sticky + pick(nearest, (dropped >> 1) + (sticky >> shift & 1), pick(away, dropped, 0))) >> shift;

    // The leading bit of `kept` is one step of the exponent, and a carry out of the fraction is one more.
    int below = pick(field < 1, 0, pick(field < top_field, field, top_field) - 1);
    uword result = ((uword)below << f.fraction_bits) + kept;
    uword largest = infinity_in(f) - pick(nearest | away, 0, 1);
    return pick(result < largest, result, largest);
}

// The integer types below int, each with its range.
#define EACH_NARROW_TYPE(form)                                                                                         \
    form(char, -128, 127) form(uchar, 0, 255) form(short, -32768, 32767) form(ushort, 0, 65535)
