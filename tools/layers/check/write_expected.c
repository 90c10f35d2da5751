// A program of the build, which prints the tables of expected.h: so the layer needs no arithmetic of its own, which
// the application could have set to flush. Every value is held as a double. That has over twice the digits of half and
// float, so rounding a sum, product, quotient or root again to those is harmless.
#include "layers/check/expected.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static const struct format {
    int digits, least_exponent, greatest_exponent;
} formats[CHECKED_TYPES] = {{11, -14, 15}, {24, -126, 127}, {53, -1022, 1023}};

struct trial {
    enum checked_type type;
    bool flushes; // as headers/clc/flushing.h says
    bool meets_subnormal;
};

static uint64_t bits_of(double x)
{
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

static double from_bits(uint64_t bits)
{
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// The exponent of the last bit of a finite x.
static int last_place(struct format f, double x)
{
    return (fabs(x) < ldexp(1, f.least_exponent) ? f.least_exponent : ilogb(x)) + 1 - f.digits;
}

static double rounded_by(double (*to_integer)(double), struct trial *t, enum checked_type type, double x)
{
    struct format f = formats[type];
    if (!isfinite(x) || x == 0)
        return x;
    t->meets_subnormal |= ilogb(x) < f.least_exponent;
    bool flushes = t->flushes && type == CHECKED_FLOAT;
    int place = flushes ? ilogb(x) + 1 - f.digits : last_place(f, x);
    double y = ldexp(to_integer(ldexp(x, -place)), place);
    if (flushes && ilogb(y) < f.least_exponent)
        return copysign(0, x);
    if (y == 0 || ilogb(y) <= f.greatest_exponent)
        return y;
    bool goes_inward = to_integer(copysign(0.75, x)) == 0;
    return copysign(goes_inward ? ldexp(2 - ldexp(1, 1 - f.digits), f.greatest_exponent) : INFINITY, x);
}

static double rounded(struct trial *t, enum checked_type type, double x)
{
    return rounded_by(rint, t, type, x);
}

static double saturated(double x, double least, double greatest)
{
    return isnan(x) || x == 0 ? 0 : x <= least ? least : fmin(x, greatest);
}

// C has no half, so there the exponent field counts the last places, and the implicit bit carries into it.
static uint64_t encode(enum checked_type type, double x)
{
    uint64_t slot = 0;
    float single = (float)x;
    int place = isfinite(x) ? last_place(formats[CHECKED_HALF], x) : 0;
    double size = isnan(x) ? 0x7e00 : isinf(x) ? 0x7c00 : (place + 24) * 0x400 + ldexp(fabs(x), -place);
    if (type == CHECKED_HALF)
        memcpy(&slot, &(uint16_t){(uint16_t)(size + (signbit(x) ? 0x8000 : 0))}, sizeof(uint16_t));
    else if (type == CHECKED_FLOAT)
        memcpy(&slot, &single, sizeof single);
    else
        slot = bits_of(x);
    return slot;
}

// Steele, Lea and Flood's SplitMix64, of a counter.
static uint64_t random_bits(uint64_t counter)
{
    uint64_t z = (counter + 1) * 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

// An odd integer of that many bits.
static uint64_t random_odd(uint64_t counter, int digits)
{
    return (random_bits(counter) | UINT64_C(1) << 63) >> (64 - digits) | 1;
}

// With q b = 1 modulo 2^(P + 1), the number nearest to b q / 2 over b is as near to the tie q / 2 as a quotient comes.
static double hard_dividend(uint64_t b, int digits)
{
    uint64_t q = b;
    for (int step = 0; step < 5; step++)
        q *= 2 - b * q;
    uint64_t below_tie = (q & ((UINT64_C(2) << digits) - 1)) >> 1;
    return fma((double)b, (double)below_tie, 0.5 * (double)b);
}

enum { SPECIALS = 16 };

// The special values in pairs, and then in turn: a quotient near a tie, a root near one, a sum that cancels the
// product, a product near the subnormals, and ordinary numbers.
static void choose_operands(struct format f, uint64_t i, double x[OPERANDS])
{
    double step = ldexp(1, 1 - f.digits);
    double least = ldexp(1, f.least_exponent);
    double largest = ldexp(2 - step, f.greatest_exponent);
    const double specials[SPECIALS] = {0,     -0.0,           INFINITY,     -INFINITY,    NAN,     1,
                                       -1,    0.5 - step / 4, -0.5,         2.5,          largest, -largest,
                                       least, least * 0.75,   least * step, -least * step};
    for (uint64_t k = 0; k < OPERANDS; k++) {
        uint64_t r = random_bits((i + CASES) * OPERANDS + k);
        x[k] = ldexp((double)random_odd(i * OPERANDS + k, f.digits) * step, (int)(r % 12) - 4) * (r >> 63 ? -1 : 1);
    }
    if (i < SPECIALS * SPECIALS) {
        x[0] = specials[i / SPECIALS];
        x[1] = specials[i % SPECIALS];
        x[2] = specials[random_bits(i) % SPECIALS];
    } else if (i % 5 == 0) {
        x[0] = hard_dividend(random_odd(i, f.digits), f.digits) * step * step;
        x[1] = (double)random_odd(i, f.digits) * step;
    } else if (i % 5 == 1) {
        x[0] = i % 2 ? 1 + (double)(i % 64) * step : 4 - (double)(i % 64 + 1) * 2 * step;
    } else if (i % 5 == 2) {
        x[2] = -x[0] * x[1];
    } else if ((i % 100 == 3 || i % 100 == 8) && f.digits < formats[CHECKED_DOUBLE].digits) {
        // The product rounds up to the least normal number, from a tie among the subnormals or from much nearer.
        x[0] = i % 100 == 3 ? least : least * (1 + step);
        x[1] = i % 100 == 3 ? 1 - step / 2 : 1 - step;
        x[2] = 0;
    } else if (i % 5 == 3) {
        x[0] *= least / 16;
        x[2] *= least / 16;
    } else if (f.digits == formats[CHECKED_DOUBLE].digits) {
        // As an integer this is just over a tie of float, by less than a double's last bit.
        x[2] = from_bits((random_odd(i, formats[CHECKED_FLOAT].digits + 1) << 38 | UINT64_C(1) << 61) + 1);
    }
}

static void find_operands(struct trial *t, uint64_t i, double x[OPERANDS])
{
    choose_operands(formats[t->type], i, x);
    for (size_t k = 0; k < OPERANDS; k++)
        x[k] = rounded(t, t->type, x[k]);
}

static void print_operands(enum checked_type type)
{
    printf("{\n");
    for (size_t k = 0; k < OPERANDS; k++) {
        printf("{\n");
        for (uint64_t i = 0; i < CASES; i++) {
            double x[OPERANDS];
            find_operands(&(struct trial){.type = type}, i, x);
            printf("0x%" PRIx64 ",\n", encode(type, x[k]));
        }
        printf("},\n");
    }
    printf("},\n");
}

static struct expected_row *record(struct expected_row *row, uint64_t i, enum fact fact, double result, struct trial *t)
{
    uint64_t slot = encode(t->type, result);
    row->fact = fact;
    if (!t->flushes)
        row->meets_subnormal[i / 8] |= (uint8_t)(t->meets_subnormal << i % 8);
    bool meets = row->meets_subnormal[i / 8] >> i % 8 & 1;
    uint64_t *digest = &row->digests[t->flushes ? WITH_FLUSHING : meets ? WITH_SUBNORMALS : WITHOUT_SUBNORMALS];
    if (meets || !t->flushes)
        *digest = digest_result(*digest, t->type, &slot);
    return row + 1;
}

// A sum near the subnormals is exact in double, and R() rounds it by the rule on trial.
static double fused(const struct trial *t, double a, double b, double c)
{
    double wide = fma(a, b, c);
    return t->type == CHECKED_FLOAT && fabs(wide) > FLT_MIN ? fmaf((float)a, (float)b, (float)c) : wide;
}

// A change of sign is no arithmetic, and flushes nothing.
static double operand(const struct trial *t, enum fact fact, double x)
{
    return t->flushes && t->type == CHECKED_FLOAT && fact != SIGNS && fact != ABSOLUTE && fabs(x) < FLT_MIN
               ? copysign(0, x)
               : x;
}

#define R(x) rounded(t, t->type, x)
#define EITHER(device, host) (host)
#define FUSED(a, b, c) R(fused(t, a, b, c))
#define RECORD(fact, expression)                                                                                       \
    *t = operands;                                                                                                     \
    a = operand(t, fact, x[0]), b = operand(t, fact, x[1]), c = operand(t, fact, x[2]);                                \
    row = record(row, i, fact, expression, t);

_Static_assert(OPERANDS FLOAT_TRIALS(ONE, ONE) HALF_VECTOR_TRIALS(ONE) <= ROWS, "ROWS is too small for float");
_Static_assert(OPERANDS DOUBLE_TRIALS(ONE, ONE) <= ROWS, "ROWS is too small for double");

// Adds a case to the type's rows, and returns where they end.
// NOLINTBEGIN(misc-redundant-expression): a - a and its like are among the trials
static struct expected_row *record_case(enum checked_type type, uint64_t i, bool flushes, struct expected_row *row)
{
    struct trial operands = {.type = type};
    double x[OPERANDS];
    find_operands(&operands, i, x);
    operands.flushes = flushes;
    double a = 0;
    double b = 0;
    double c = 0;
    struct trial *t = &(struct trial){0};
    const int rounds = ROUNDS;
    if (type == CHECKED_HALF) {
        HALF_TRIALS(RECORD, RECORD)
    } else if (type == CHECKED_FLOAT) {
        FLOAT_TRIALS(RECORD, RECORD)
        HALF_VECTOR_TRIALS(RECORD)
    } else {
        DOUBLE_TRIALS(RECORD, RECORD)
    }
    return row;
}
// NOLINTEND(misc-redundant-expression)

static void print_rows(enum checked_type type)
{
    struct expected_row rows[ROWS] = {0};
    const struct expected_row *end = rows;
    for (uint64_t i = 0; i < CASES; i++) {
        record_case(type, i, false, rows);
        end = record_case(type, i, true, rows);
    }
    for (const struct expected_row *row = rows; row < end; row++) {
        printf("{%d, %d, %td, {0x%" PRIx64 ", 0x%" PRIx64 ", 0x%" PRIx64 "}, {", type, row->fact,
               OPERANDS + (row - rows), row->digests[0], row->digests[1], row->digests[2]);
        for (size_t i = 0; i < sizeof row->meets_subnormal; i++)
            printf("%d,", row->meets_subnormal[i]);
        printf("}},\n");
    }
}

// Whether one rounding and two give other results for the constants of trials.h.
static bool can_tell_fusing(void)
{
    struct trial t = {0};
    const double halves[] = {2.5 * HALF_FACTOR, 2.5 + HALF_TERM};
    const double over_tie = 2.5 + 0x1p-23;
    bool tells =
        2.5 * FLOAT_FACTOR == over_tie && fma(2.5, FLOAT_FACTOR, -over_tie) > 0 && 2.5 + FLOAT_TERM == over_tie;
    for (size_t i = 0; i < 2; i++)
        tells &= rounded(&t, CHECKED_HALF, halves[i]) != rounded(&t, CHECKED_HALF, (float)halves[i]);
    return tells && FLOAT_TERM > 0x1p-23;
}

int main(void)
{
    if (!can_tell_fusing()) {
        fputs("write_expected: the constants of the narrowing trials cannot tell a fused conversion\n", stderr);
        return 1;
    }
    printf("#include \"layers/check/expected.h\"\nconst uint64_t check_operands[CHECKED_TYPES][OPERANDS][CASES] = {\n");
    for (enum checked_type type = 0; type < CHECKED_TYPES; type++)
        print_operands(type);
    printf("};\nconst struct expected_row expected_rows[] = {\n");
    for (enum checked_type type = 0; type < CHECKED_TYPES; type++)
        print_rows(type);
    printf("};\nconst size_t expected_row_count = sizeof expected_rows / sizeof *expected_rows;\n");
    return fflush(stdout) != 0;
}
