// Finds how near atan2 and atan2pi can come to a tie, by trying every tie. Usage: search-angles atan2|atan2pi
//
// For a tie m with |tan m| = T 2^k, a pair of floats has |y / x| = (p / q) 2^k with p and q below 2^24. With T in
// [1/2, 1), or else with both inverted, a fraction within 2^-50 of T is the last convergent of T whose q is that small.
// Any other fraction has an angle that is at least 2^-50 s from m, relatively, where s = |sin 2m| / 2m > 2^-27.
// The last convergent goes to MPFR unless it is sure to be 2^-68 away. So no angle is nearer than 2^-77, or than the
// nearest row that is printed.
//
// Below 2^-26, atan(y / x) is y / x within 2^-53.5, while a quotient that is no tie is 2^-49 from one. Below 2^-46,
// atan2pi is y / (pi x) within 2^-90, so the last binade and the subnormal ties stand for all smaller ones.
#include "search.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "the search needs a long double with 64 digits");

static const long double pi = 3.14159265358979323846264338327950288L;

static long double tangent_of_half_turns(double m)
{
    double near = m > 0.5 ? 1 - m : m;
    return near > 0.25 ? 1 / tanl(pi * (0.5 - near)) : tanl(pi * near);
}

// Euclid's algorithm on 2^53 and t 2^53.
static void last_convergent(double t, uint64_t *p, uint64_t *q)
{
    uint64_t large = UINT64_C(1) << 53;
    uint64_t small = (uint64_t)(t * 0x1p53);
    uint64_t old_p = 1;
    uint64_t old_q = 0;
    for (*p = 0, *q = 1; small;) {
        uint64_t times = large / small;
        uint64_t rest = large % small;
        if (times >> 24 || (times * *q + old_q) >> 24)
            return;
        uint64_t new_p = times * *p + old_p;
        uint64_t new_q = times * *q + old_q;
        old_p = *p, old_q = *q, *p = new_p, *q = new_q, large = small, small = rest;
    }
}

static void try_tie(struct finds *finds, double m, bool in_radians)
{
    long double tangent = in_radians ? fabsl(tanl(m)) : tangent_of_half_turns(m);
    double angle = in_radians ? m : m * (double)pi;
    double slope = (double)(tangent / (1 + tangent * tangent)) / angle;
    for (int inverted = 0; inverted < 2; inverted++) {
        int k = 0;
        long double t = frexpl(inverted ? 1 / tangent : tangent, &k);
        uint64_t p = 0;
        uint64_t q = 0;
        last_convergent((double)t, &p, &q);
        if (((double)fabsl(t * q / p - 1) - 0x1p-61) * slope >= 0x1p-68)
            continue;
        double y = inverted ? ldexp((double)q, -k / 2) : ldexp((double)p, k / 2);
        double x = inverted ? ldexp((double)p, k - k / 2) : ldexp((double)q, k / 2 - k);
        consider(finds, in_radians ? mpfr_atan2 : mpfr_atan2pi, y, angle > pi / 2 ? -x : x);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    bool in_radians = strcmp(argv[1], "atan2") == 0;
    // The ties next to pi / 2 and pi, where the slope is least, are listed apart from the others.
    struct finds finds[2] = {0};
    for (int e = in_radians ? -26 : -47; e < (in_radians ? 2 : 0); e++) {
        double unit = ldexp(1, e - 24);
        for (int32_t odd = (1 << 24) + 1; odd < 1 << 25 && (!in_radians || odd * unit < pi); odd += 2)
            try_tie(&finds[e >= (in_radians ? 0 : -2)], odd * unit, in_radians);
    }
    print_finds(&finds[1], argv[1], 0);
    print_finds(&finds[0], argv[1], 0);
    struct finds tiny = {0};
    for (int32_t odd = 1; !in_radians && odd < 1 << 24; odd += 2)
        try_tie(&tiny, odd * 0x1p-150, false);
    print_finds(&tiny, argv[1], 0);
    return 0;
}
