// Looks for powers next to a tie, among seeded runs of consecutive bases. Usage: search-powers pow|pown|rootn
//
// Within a run, (x (1 + h))^p is x^p times the binomial series of (1 + h)^p, whose first six terms are within 2^-50 of
// it while |p h| < 2^-8. What that puts within 2^-46 of a tie goes to MPFR.
#include "search.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { RUN = 4096, RUNS = 1 << 21 };

static int exact_root(mpfr_ptr y, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding)
{
    return mpfr_rootn_si(y, x, mpfr_get_si(n, rounding), rounding);
}

static inline bool is_near_tie(const double *terms, int step)
{
    double h = step;
    double y = terms[0] + h * (terms[1] + h * (terms[2] + h * (terms[3] + h * (terms[4] + h * terms[5]))));
    uint64_t bits = 0;
    memcpy(&bits, &y, sizeof bits);
    return (((uint32_t)bits + (1U << 28) + 64) & ((1U << 29) - 1)) < 128;
}

static void try_run(struct finds *finds, float x, double second, bool is_root)
{
    double p = is_root ? 1 / second : second;
    double unit = nextafterf(x, INFINITY) - x;
    double terms[6] = {(double)powl(x, is_root ? 1.0L / second : second)};
    for (int i = 1; i < 6; i++)
        terms[i] = terms[i - 1] * (p - (i - 1)) / i * (unit / x);
    int length = (int)fmax(1, fmin(RUN, 0x1p15 / fabs(p)));
    int hits = 0;
    for (int step = 0; step < length; step++)
        hits += is_near_tie(terms, step);
    for (int step = 0; hits && step < length; step++)
        if (is_near_tie(terms, step) && (float)(x + step * unit) == x + step * unit)
            consider(finds, is_root ? exact_root : mpfr_pow, x + step * unit, second);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    bool is_root = strcmp(argv[1], "rootn") == 0;
    bool is_integer = strcmp(argv[1], "pow") != 0;
    unsigned short seed[3] = {1, 2, 3};
    // Each class has second arguments from 2^least to the next class, or to 2^30, and results all over the normal
    // range.
    for (int least = is_integer ? 1 : -15; least < 25; least += 8) {
        struct finds finds = {0};
        for (int run = 0; run < RUNS; run++) {
            double size = exp2(least + erand48(seed) * (least < 17 ? 8 : 13));
            double second = copysign(is_integer ? floor(size) : (float)size, erand48(seed) - 0.5);
            double reach = is_root ? 126 : 126 / fmax(1, fabs(second));
            try_run(&finds, (float)exp2((2 * erand48(seed) - 1) * reach), second, is_root);
        }
        print_finds(&finds, argv[1], is_integer);
    }
    return 0;
}
