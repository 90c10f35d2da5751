// The sweep of a half function of two arguments, screened by the C library in double. The first argument runs fastest.
#include "ulp/sweep.h"

#include <math.h>
#include <string.h>

// From an integer of this size on, a power of any half rounds as with an infinite one, and a root to 1: the last to
// get there is the root of 2^-24, at 68,131.
enum { HALVES = 1 << 16, INTEGER_REACH = 17 << 12 };

static bool takes_integer(const struct form *form)
{
    return form->builtin->arguments[1] == 'i';
}

static uint64_t count_pairs(const struct form *form)
{
    return (uint64_t)HALVES * (takes_integer(form) ? 2 * INTEGER_REACH : HALVES);
}

static uint32_t second_argument(const struct form *form, uint64_t number)
{
    return (uint32_t)(number / HALVES) - (takes_integer(form) ? INTEGER_REACH : 0);
}

static void put_pairs(const struct launch *launch, uint64_t first)
{
    uint16_t *x = map_buffer(launch, 0);
    void *y = map_buffer(launch, 1);
    for (uint32_t row = 0; row < CHUNK; row += HALVES) {
        uint32_t second = second_argument(&launch->form, first + row);
        for (uint32_t i = 0; i < HALVES; i++)
            x[row + i] = (uint16_t)i;
        for (uint32_t i = 0; takes_integer(&launch->form) && i < HALVES; i++)
            ((uint32_t *)y)[row + i] = second;
        for (uint32_t i = 0; !takes_integer(&launch->form) && i < HALVES; i++)
            ((uint16_t *)y)[row + i] = (uint16_t)second;
    }
    unmap_buffer(launch, 0, x);
    unmap_buffer(launch, 1, y);
}

// Each gives the results for a > 0 and for -a, with a finite, nonzero y. a may be infinite or a NaN.
typedef void both_signs(double a, double y, double results[2]);

// The library is slow to report a range error.
static double power(double a, double y)
{
    // |a - 1| / max(a, 1) is at most |log a|.
    double least = isfinite(a) ? y * (a - 1) / (a > 1 ? a : 1) : 0;
    return least > 30 ? 0x1p40 : least < -30 ? 0x1p-40 : pow(a, y);
}

static void screen_pow(double a, double y, double results[2])
{
    results[0] = power(a, y);
    bool is_odd = y == rint(y) && y / 2 != rint(y / 2);
    results[1] = is_odd ? -results[0] : y == rint(y) || isinf(a) ? results[0] : NAN;
}

static void screen_powr(double a, double y, double results[2])
{
    results[0] = power(a, y);
    results[1] = NAN;
}

static void screen_rootn(double a, double n, double results[2])
{
    results[0] = pow(a, 1 / n);
    results[1] = n / 2 != rint(n / 2) ? -results[0] : NAN;
}

static void screen_atan2(double a, double x, double results[2])
{
    results[0] = atan2(a, x);
    results[1] = -results[0];
}

static void screen_atan2pi(double a, double x, double results[2])
{
    results[0] = atan2(a, x) / M_PI;
    results[1] = -results[0];
}

static void screen_hypot(double a, double y, double results[2])
{
    results[0] = results[1] = sqrt(a * a + y * y);
}

static both_signs *find_pair_screen(const struct builtin *builtin)
{
    static const struct {
        const char *names;
        both_signs *screen;
    } screens[] = {{"pow,pown", screen_pow}, {"powr", screen_powr},       {"rootn", screen_rootn},
                   {"atan2", screen_atan2},  {"atan2pi", screen_atan2pi}, {"hypot", screen_hypot}};
    for (size_t i = 0; i < COUNT_OF(screens); i++)
        if (listed(screens[i].names, builtin->name))
            return screens[i].screen;
    die("%s has no screen in tools/ulp/all_half_pairs.c", builtin->name);
}

// The nearest half, with all NaNs as one. A value within 2^-29 ULP of a tie gives no half.
static inline uint32_t sure_half(double value)
{
    double size = fabs(value) < 0x1p16 ? fabs(value) : 0x1p16;
    double normal = size < 0x1p-14 ? size + 0x1p-14 : size;
    uint64_t bits = 0;
    memcpy(&bits, &normal, sizeof bits);
    const uint64_t tie = UINT64_C(1) << 41;
    const uint64_t reach = 1 << 13;
    uint32_t nearest = (uint32_t)((bits + tie) >> 42) - ((1023 - 15 + (size < 0x1p-14)) << 10);
    nearest |= signbit(value) ? 0x8000 : 0;
    return isnan(value) ? 0x7e00 : ((bits + tie + reach) & (2 * tie - 1)) < 2 * reach ? UINT32_MAX : nearest;
}

// MPFR decides wherever an argument is zero, or the second is infinite. So it does where a NaN may not be the result.
static void screen_row(const struct form *form, const double *values, double y, uint32_t *wanted)
{
    both_signs *screen = find_pair_screen(form->builtin);
    for (uint32_t i = 0; i < HALVES / 2; i++) {
        double results[2] = {NAN, NAN};
        bool is_open = values[i] == 0 || y == 0 || isinf(y) || (isnan(y) && (values[i] == 1 || isinf(values[i])));
        if (!is_open && !isnan(y))
            screen(values[i], y, results);
        wanted[i] = is_open ? UINT32_MAX : sure_half(results[0]);
        wanted[HALVES / 2 + i] = is_open ? UINT32_MAX : sure_half(results[1]);
    }
}

static void check_pairs(struct lane *lanes, int count, uint64_t first)
{
    const struct form *form = &lanes->judge.form;
    double values[HALVES / 2];
    uint32_t wanted[HALVES];
    for (uint32_t i = 0; i < HALVES / 2; i++)
        values[i] = to_double(HALF, i);
    for (uint32_t row = 0; row < CHUNK; row += HALVES) {
        uint32_t second = second_argument(form, first + row);
        screen_row(form, values, takes_integer(form) ? (int32_t)second : to_double(HALF, second), wanted);
        for (struct lane *lane = lanes; lane < lanes + count; lane++) {
            const uint16_t *got = (const uint16_t *)lane->results[0] + row;
            for (uint32_t i = 0; i < HALVES && !lane->worst.verdict.failed; i++)
                if (((got[i] & 0x7fff) > 0x7c00 ? 0x7e00U : got[i]) != wanted[i])
                    confirm(lane, &(struct sample){{i, second}}, &(struct outcome){{got[i]}});
        }
    }
}

const struct sweep all_half_pairs = {count_pairs, 0, put_pairs, check_pairs};
