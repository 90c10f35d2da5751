// What the searches for results next to a tie share. Each prints rows of tests/data/near-ties-found.tsv.
#ifndef ROUNDED_SEARCH_H
#define ROUNDED_SEARCH_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

enum { EXACT_BITS = 400, KEPT = 6 };

typedef int exact_function(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

struct find {
    double a, b;
    float nearest;
    double distance; // from the tie, as a fraction of the result
};

// The nearest that are not ties themselves, in order.
struct finds {
    struct find items[KEPT + 1];
    int count;
};

static inline void consider(struct finds *finds, exact_function *function, double a, double b)
{
    MPFR_DECL_INIT(first, 53);
    MPFR_DECL_INIT(second, 53);
    MPFR_DECL_INIT(y, EXACT_BITS);
    mpfr_set_d(first, a, MPFR_RNDN);
    mpfr_set_d(second, b, MPFR_RNDN);
    function(y, first, second, MPFR_RNDN);
    double tie = ((double)mpfr_get_flt(y, MPFR_RNDD) + mpfr_get_flt(y, MPFR_RNDU)) / 2;
    struct find find = {a, b, mpfr_get_flt(y, MPFR_RNDN), 0};
    mpfr_sub_d(y, y, tie, MPFR_RNDN);
    find.distance = fabs(mpfr_get_d(y, MPFR_RNDN) / tie);
    if (!(find.distance > 0 && find.distance < 0x1p-40))
        return;
    int at = finds->count;
    for (; at && finds->items[at - 1].distance > find.distance; at--)
        finds->items[at] = finds->items[at - 1];
    finds->items[at] = find;
    finds->count += finds->count < KEPT;
}

static inline void print_finds(const struct finds *finds, const char *name, int second_is_integer)
{
    for (const struct find *f = finds->items; f < finds->items + finds->count; f++) {
        printf(second_is_integer ? "%s\t%a %.0f" : "%s\t%a %a", name, f->a, f->b);
        printf("\t%a\t%.1f\n", f->nearest, log2(f->distance));
    }
    fflush(stdout);
}

#endif
