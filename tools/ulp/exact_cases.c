// Inputs whose results are floats, for the functions that promise to give those exactly. The special inputs have such
// cases for the exponentials and logarithms already.
#include "ulp/inputs.h"

#include <math.h>

static void add_pair(struct samples *list, double x, double y)
{
    add_sample(list, (struct sample){{from_double(FLOAT, x), from_double(FLOAT, y)}});
}

// x^y is a float only if x is a power of two, or x = s^d 2^(d e) and y = n / d, for an odd s, a power of two d, and s^d
// and s^n below 2^24. These are all such s > 1, n > 1 and d, and all roots, each with three values of e.
static void add_powers(struct samples *list)
{
    for (int d = 1; d <= 8; d *= 2) {
        for (int s = 3; s < 1 << 12 && pow(s, d) < 0x1p24; s += 2) {
            for (int n = 1; pow(s, n) < 0x1p24; n += d == 1 ? 1 : 2) {
                int far = 100 / (n > d ? n : d);
                add_pair(list, pow(s, d), (double)n / d);
                add_pair(list, ldexp(pow(s, d), d * far), (double)n / d);
                add_pair(list, ldexp(pow(d == 1 ? -s : s, d), -d * (s % far + 1)), (double)n / d);
            }
        }
    }
    for (int n = -149; n <= 127; n++) {
        add_pair(list, -2, n);
        add_pair(list, 0.5, -n);
        add_pair(list, 16, n / 4.0);
        add_pair(list, ldexp(1, n), 1);
        add_pair(list, ldexp(1, n), -0.5);
        add_pair(list, ldexp(0x1p24 - 257 * (n + 150), n - 24), 1);
    }
}

// s^2 has an exact root, and an exact quotient by s.
static void add_squares(struct samples *list)
{
    for (int s = 1; s < 1 << 12; s++)
        add_pair(list, ldexp(s * s, 2 * (s % 100 - 60)), s);
}

// Vectors along an axis, and (p^2 - q^2, 2 p q), whose length is p^2 + q^2.
static void add_vectors(struct samples *list, int width)
{
    for (int p = 1; p < 45; p++) {
        for (int q = 0; q < p; q++) {
            struct sample axis = {{0}};
            axis.x[q % width] = from_double(FLOAT, ldexp(q % 2 ? -p : p + q / 7.0, 2 * q - p));
            add_sample(list, axis);
            add_pair(list, p * p - q * q, 2 * p * q);
        }
    }
}

void add_exact_cases(struct samples *list, const struct form *form, enum family family)
{
    if (family == POWER)
        add_powers(list);
    else if (family == ROOT_OR_QUOTIENT)
        add_squares(list);
    else if (family == LENGTH || family == DIRECTION)
        add_vectors(list, form->width);
}
