#include "ulp/promises.h"
#include "ulp/exact.h"

enum family family_of(const struct builtin *builtin)
{
    static const char *const names[] = {
        [EXPONENTIAL] = "exp,exp2,exp10",
        [LOGARITHM] = "log,log2,log10",
        [POWER] = "pow,powr",
        [WAVE] = "sin,cos,sincos",
        [TANGENT_WAVE] = "tan",
        [ROOT_OR_QUOTIENT] = "sqrt,rsqrt,recip,divide",
        [LENGTH] = "length,distance",
        [DIRECTION] = "normalize",
    };
    for (size_t i = EXPONENTIAL; i < COUNT_OF(names); i++)
        if (listed(names[i], full_precision_name(builtin)))
            return (enum family)i;
    return NO_PROMISES;
}

bool is_gpu_instruction(const char *target, const struct builtin *builtin)
{
    return listed("nvidia,amdgcn", target) &&
           listed("exp,exp2,log,log2,sqrt,rsqrt,recip", full_precision_name(builtin));
}

// The range of 2^t, from the sign of t.
static struct promise beside_one(double t)
{
    return (struct promise){.low = t >= 0 ? 1 : 0, .high = t <= 0 ? 1 : INFINITY};
}

struct promise promise_for(enum family family, double x, double y)
{
    const struct promise anything = {.low = -INFINITY, .high = INFINITY};
    bool is_large = isfinite(x) && fabs(x) > LARGE_ANGLE;
    switch (family) {
    case EXPONENTIAL:
        return beside_one(x);
    case LOGARITHM:
        return (struct promise){.low = x >= 1 ? 0 : -INFINITY, .high = x <= 1 ? 0 : INFINITY};
    case POWER: {
        struct promise size = beside_one((fabs(x) - 1) * y);
        if (x == 0)
            return anything; // pow and powr differ on -0
        return x < 0 && fabs(fmod(y, 2)) == 1 ? (struct promise){.low = -size.high, .high = -size.low} : size;
    }
    case WAVE:
        return (struct promise){-1, 1, is_large, false};
    case TANGENT_WAVE:
        return (struct promise){-INFINITY, INFINITY, is_large, true};
    case LENGTH:
        return (struct promise){.low = 0, .high = INFINITY};
    case DIRECTION:
        return (struct promise){.low = -1, .high = 1};
    default:
        return anything;
    }
}

// Whether a length is sure to be worked out with no rounding that counts: that of a vector along an axis, or one of
// integers whose squares add up exactly.
static bool has_exact_steps(const struct exact *e, bool difference, double length)
{
    int nonzero = 0;
    bool integers = length <= 0x1p12;
    for (int i = 0; i < e->width; i++) {
        double lane = arg(e, i) - (difference ? arg(e, e->width + i) : 0);
        nonzero += lane != 0;
        integers &= lane == rint(lane);
    }
    return nonzero <= 1 || integers;
}

static bool is_exact_case(const struct builtin *builtin, enum family family, const struct exact *e, int output)
{
    double wanted = mpfr_get_d(e->y[output], MPFR_RNDN);
    if (mpfr_min_prec(e->y[output]) > FLT_MANT_DIG || !(fabs(wanted) >= FLT_MIN && fabs(wanted) <= FLT_MAX))
        return mpfr_zero_p(e->y[output]);
    // A root or a quotient may take a subnormal argument as zero.
    if (family == ROOT_OR_QUOTIENT)
        return fabs(arg(e, 0)) >= FLT_MIN && (!builtin->arguments[1] || fabs(arg(e, 1)) >= FLT_MIN);
    return family == LENGTH ? has_exact_steps(e, builtin->arguments[1], wanted)
                            : family != DIRECTION || fabs(wanted) == 1;
}

bool keeps_promise(const struct builtin *builtin, enum family family, const struct exact *exact, int output, double got)
{
    struct promise promise = promise_for(family, arg(exact, 0), arg(exact, 1));
    double wanted = mpfr_get_d(exact->y[output], MPFR_RNDN);
    if (got < promise.low || got > promise.high)
        return false;
    if (promise.is_large_angle) {
        // tan(a - b) = (tan a - tan b) / (1 + tan a tan b).
        double scale = promise.is_tangent ? fabs(1 + got * wanted) : 1;
        return isfinite(got) && fabs(got - wanted) <= LARGE_ANGLE_ERROR * scale;
    }
    if ((family == WAVE || family == TANGENT_WAVE) && isinf(arg(exact, 0)))
        return isnan(got);
    return got == wanted || !is_exact_case(builtin, family, exact, output);
}
