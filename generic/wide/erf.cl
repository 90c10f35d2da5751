// The error function and its complement, each by one formula for its whole range.
#include "erf.coef.h"
#include "steps.h"

// erf a = 1 - e^(-a p(a)). The fit is loose where erfc is small.
WIDE double wide_erf(double a)
{
    return -wide_expm1(-a * HORNER(a, ERF_EXPONENT));
}

// erfc a = e^(-a^2) v p(a v), with v = 3 / (a + 3). The square is exact. erfc(-a) = 2 - erfc a.
WIDE double wide_erfc(double a, bool of_negative)
{
    double v = quotient(3, a + 3), y = wide_exp(-a * a) * v * HORNER(a * v, ERFC_FACTOR);
    return pick(of_negative, 2 - y, y);
}
