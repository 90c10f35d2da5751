#include "common/numbers.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

static double half_value(uint64_t bits)
{
    uint64_t exponent = bits >> 10 & 31;
    uint64_t fraction = bits & 1023;
    double size = exponent == 31 ? INFINITY
                  : exponent     ? (double)((1024 + fraction) << (exponent - 1)) * 0x1p-24
                                 : (double)fraction * 0x1p-24;
    return bits & sign_bit(LAYOUT_HALF) ? -size : size;
}

// A traced program may have chosen a locale with a decimal comma.
static void print_real(int digits, double value, char text[NUMBER_TEXT_SIZE])
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t own = uselocale(plain);
    snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, value);
    uselocale(own);
    if (plain)
        freelocale(plain);
}

void print_number(char letter, uint64_t bits, char text[NUMBER_TEXT_SIZE])
{
    if (is_nan(letter, bits))
        snprintf(text, NUMBER_TEXT_SIZE, "nan");
    else if (letter == LAYOUT_DOUBLE)
        print_real(17, (union number){.u64 = bits}.f64, text);
    else if (letter == LAYOUT_FLOAT)
        print_real(9, (union number){.u32 = (uint32_t)bits}.f32, text);
    else if (letter == LAYOUT_HALF)
        print_real(5, half_value(bits), text);
    else
        snprintf(text, NUMBER_TEXT_SIZE, "%" PRId64, (int64_t)((bits ^ sign_bit(letter)) - sign_bit(letter)));
}
