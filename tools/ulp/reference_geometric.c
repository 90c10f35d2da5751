// The exact values of the functions that take whole vectors.
#include "ulp/exact.h"

#include <float.h>

void exact_cross(struct exact *e)
{
    mpfr_t *a = e->x;
    mpfr_t *b = e->x + e->width;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        bool finite = mpfr_number_p(a[j]) && mpfr_number_p(a[k]) && mpfr_number_p(b[j]) && mpfr_number_p(b[k]);
        EXACT(e->y[i], mpfr_fmms, a[j], b[k], a[k], b[j]);
        e->notes[i] = finite ? ANY_ZERO : UNSPECIFIED;
    }
    set(e->y[3], 0);
}

// The sum of the squares of x, or of its difference from a second vector. True if it has both infinities and NaNs.
static bool sum_squares(mpfr_ptr sum, const struct exact *e, bool difference)
{
    MPFR_DECL_INIT(term, WIDE_BITS / 2);
    bool infinite = false;
    set(sum, 0);
    for (int i = 0; i < e->width; i++) {
        mpfr_set(term, e->x[i], MPFR_RNDN);
        if (difference)
            mpfr_sub(term, term, e->x[e->width + i], MPFR_RNDN);
        infinite |= mpfr_inf_p(term);
        mpfr_fma(sum, term, term, sum, MPFR_RNDN);
    }
    return infinite && mpfr_nan_p(sum);
}

static void measure(struct exact *e, bool difference)
{
    MPFR_DECL_INIT(sum, WIDE_BITS);
    e->notes[0] = sum_squares(sum, e, difference) ? UNSPECIFIED : 0;
    EXACT(e->y[0], mpfr_sqrt, sum);
}

void exact_length(struct exact *e)
{
    measure(e, false);
}

void exact_distance(struct exact *e)
{
    measure(e, true);
}

void exact_normalize(struct exact *e)
{
    MPFR_DECL_INIT(length, WIDE_BITS);
    sum_squares(length, e, false);
    // Infinite lanes count as 1 and the others as 0.
    int infinite = 0;
    for (int i = 0; mpfr_inf_p(length) && i < e->width; i++)
        infinite += !!mpfr_inf_p(e->x[i]);
    if (infinite || mpfr_zero_p(length))
        set(length, infinite ? infinite : 1);
    mpfr_sqrt(length, length, MPFR_RNDN);
    for (int i = 0; i < e->width; i++) {
        double x = arg(e, i);
        set(e->y[i], infinite ? copysign(isinf(x) ? 1 : 0, x) : x);
        EXACT(e->y[i], mpfr_div, e->y[i], length);
    }
}

bool has_normal_square(const struct exact *e, bool difference)
{
    MPFR_DECL_INIT(sum, WIDE_BITS);
    sum_squares(sum, e, difference);
    // The margin keeps a sum that only its roundings carry over the top out of the domain.
    double size = mpfr_get_d(sum, MPFR_RNDN);
    return mpfr_zero_p(sum) || (size >= FLT_MIN && size <= FLT_MAX * (1 - 0x1p-21));
}
