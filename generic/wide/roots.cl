// Cube roots, inverse square roots and hypot.
#include "ties.h"

// With d = 1 - a y^3, 1 / cbrt a = y (1 - d)^(-1/3) and cbrt a = a y^2 (1 - d)^(-2/3). The binomial series of the first
// takes |d| from 0.11 to below 2^-14, and that of the second leaves 2^-58.
WIDE double wide_cbrt(double a, double guess)
{
    double d = madd(-a * guess, guess * guess, 1);
    double y = madd(guess * d, madd(madd(madd(d, 35.0 / 243, 14.0 / 81), d, 2.0 / 9), d, 1.0 / 3), guess);
    double near = a * (y * y);
    d = madd(-near, y, 1);
    return madd(near * d, madd(madd(d, 40.0 / 81, 5.0 / 9), d, 2.0 / 3), near);
}

WIDE double wide_rsqrt(double a)
{
    return quotient(1, root(a));
}

// The squares are exact, and so is that of the grid's point h. large^2 - h^2 is a multiple of the square of h's last
// bit, and below h^2, so it is exact too. Its sum with small^2 then has the sign of hypot - h.
WIDE double wide_hypot(double large, double small)
{
    double square = large * large, h = nearest_on_grid(root(madd(small, small, square)));
    return beside(h, madd(small, small, madd(-h, h, square)), 0);
}
