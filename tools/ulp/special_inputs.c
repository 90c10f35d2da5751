// The inputs that every run tries.
#include "ulp/inputs.h"

#include <math.h>
#include <mpfr.h>

void add_sample(struct samples *list, struct sample sample)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->count + 1024;
        list->data = checked_realloc(list->data, list->capacity, sizeof sample);
    }
    list->data[list->count++] = sample;
}

static void mark(struct landmarks *marks, uint64_t bits)
{
    marks->bits[marks->count++] = bits;
}

static void find_landmarks(struct landmarks *marks, enum type type)
{
    int precision = formats[type].precision;
    int top = formats[type].max_exponent;
    uint64_t one = from_double(type, 1);
    uint64_t whole = from_double(type, ldexp(1, precision));
    const uint64_t basic[] = {0,
                              infinity(type),
                              quiet_nan(type),
                              1,
                              smallest_normal(type) - 1,
                              smallest_normal(type),
                              infinity(type) - 1,
                              one,
                              one - 1,
                              one + 1,
                              from_double(type, 0.5),
                              from_double(type, 2),
                              from_double(type, 3),
                              whole - 1,
                              whole};
    for (size_t i = 0; i < COUNT_OF(basic); i++)
        mark(marks, basic[i]);
    marks->basic = marks->count;

    // Where a result overflows, turns subnormal, vanishes or stops differing from 1, as powers of two.
    const int ends[] = {
        top + 1,       top + 2,       top,       top - 1,       top + precision - 2, top + precision - 1,
        precision - 2, precision - 1, precision, precision + 1, precision + 2};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const double n = ends[i];
        const double places[] = {n,
                                 n * M_LN2,
                                 n * M_LN2 / 2,
                                 n * M_LN2 / M_LN10,
                                 sqrt(n * M_LN2),
                                 ldexp(1, ends[i] / 2),
                                 ldexp(1, -ends[i] / 2),
                                 ldexp(1, ends[i]),
                                 ldexp(1, -ends[i])};
        for (size_t j = 0; j < COUNT_OF(places); j++)
            mark(marks, from_double(type, places[j]));
    }

    // Where tgamma and lgamma overflow and erfc vanishes; lgamma's least value and first negative zeros.
    static const double special[TYPE_COUNT][3] = {
        {9.2243, 8180, 3.92}, {35.0401, 4.08500e36, 10.0542}, {171.624376956302, 2.55998332785163e305, 27.2260171111}};
    // clang-format off
    static const double plain[] = {
        1.4616321449683623, 2.4570247382208006, 2.7476826467274127, 3.1435808883499801, 3.9552942848585979, 0.25,
        0.75, 1.5, 2.5, 4, 8, 10, 27, 100, 1000, 65536, 0x1p31, 0x1p32, 0x1p63, M_SQRT2, M_SQRT1_2, M_SQRT2 - 1, M_E,
        M_LN2, M_LN2 / 2, M_PI_4, M_PI_2, 3 * M_PI_4, M_PI, 2 * M_PI,
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(special[type]); i++)
        mark(marks, from_double(type, special[type][i]));
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        mark(marks, from_double(type, plain[i]));
}

const struct landmarks *landmarks_of(enum type type)
{
    static struct landmarks marks[TYPE_COUNT];
    if (!marks[type].count)
        find_landmarks(&marks[type], type);
    return &marks[type];
}

// For each exponent, the number closest to a multiple of pi/2: its significand is the last denominator that fits in
// the continued fraction of 2^exponent / (pi/2).
static void add_hardest_angles(struct samples *list, enum type type)
{
    int precision = formats[type].precision;
    MPFR_DECL_INIT(inverse, 1400);
    MPFR_DECL_INIT(rest, 256);
    mpfr_const_pi(inverse, MPFR_RNDN);
    mpfr_ui_div(inverse, 1, inverse, MPFR_RNDN);
    mpfr_mul_2si(inverse, inverse, 1 - precision, MPFR_RNDN);
    for (int exponent = 1 - precision; exponent <= formats[type].max_exponent + 1 - precision; exponent++) {
        mpfr_mul_2si(inverse, inverse, 1, MPFR_RNDN);
        mpfr_frac(rest, inverse, MPFR_RNDN);
        double before = 0;
        double last = 1;
        for (;;) {
            mpfr_ui_div(rest, 1, rest, MPFR_RNDN);
            double next = floor(mpfr_get_d(rest, MPFR_RNDZ)) * last + before;
            if (next >= ldexp(1, precision))
                break;
            mpfr_frac(rest, rest, MPFR_RNDN);
            before = last;
            last = next;
        }
        add_sample(list, (struct sample){{from_double(type, ldexp(exponent % 2 ? -last : last, exponent))}});
    }
}

static void add_both_signs(struct samples *list, enum type type, uint64_t bits)
{
    add_sample(list, (struct sample){{magnitude(type, bits)}});
    add_sample(list, (struct sample){{magnitude(type, bits) | sign_bit(type)}});
}

static void add_single_arguments(struct samples *list, const struct form *form)
{
    enum type type = form->type;
    if (type == HALF) {
        for (uint64_t bits = 0; bits < sign_bit(HALF); bits++)
            add_both_signs(list, HALF, bits);
        return;
    }
    const struct landmarks *marks = landmarks_of(type);
    for (int i = 0; i < marks->count; i++)
        for (int step = -3; step <= 3; step++)
            add_both_signs(list, type, marks->bits[i] + (uint64_t)step);
    int top = formats[type].max_exponent;
    for (int exponent = 2 - top - formats[type].precision; exponent <= top; exponent++)
        add_both_signs(list, type, from_double(type, ldexp(1, exponent)));
    for (int halves = 1; halves <= 400; halves++)
        add_both_signs(list, type, from_double(type, halves / 2.0));
    double power = 1;
    for (int exponent = 0; exponent <= 22; exponent++) {
        add_both_signs(list, type, from_double(type, power));
        power *= 10;
    }
    if (listed("sin,cos,tan,sincos", full_precision_name(form->builtin)))
        add_hardest_angles(list, type);
}

void add_special_samples(struct samples *list, const struct form *form)
{
    // clang-format off
    static const int32_t integers[] = {
        0, 1, -1, 2, -2, 3, -3, 4, 5, -5, 24, -25, 127, -149, 277, -278, 1023, -1074, 2098, -2099, 16777217,
        -16777217, INT32_MAX - 1, INT32_MAX, -INT32_MAX, INT32_MIN,
    };
    // clang-format on
    struct layout layout = layout_of(form);
    if (!layout.inputs[1]) {
        add_single_arguments(list, form);
        return;
    }
    // Every combination where there are few enough; else a fixed draw from them.
    enum { MOST = 30000 };
    const struct landmarks *marks = landmarks_of(form->type);
    uint64_t choices[MAX_INPUTS] = {0};
    uint64_t total = 1;
    for (int i = 0; layout.inputs[i]; i++) {
        choices[i] = layout.inputs[i] == 'i' ? COUNT_OF(integers) : 2 * (uint64_t)marks->basic;
        total *= choices[i];
    }
    struct random random = {0};
    for (uint64_t n = 0; n < (total <= MOST ? total : MOST / 8); n++) {
        // The draw begins with the vectors that hold only zeros.
        bool zeros = total > MOST && n < 16;
        uint64_t digits = total <= MOST ? n : random_bits(&random);
        struct sample sample = {{0}};
        for (int i = 0; layout.inputs[i]; digits /= choices[i++]) {
            uint64_t digit = digits % (zeros ? 2 : choices[i]);
            sample.x[i] = layout.inputs[i] == 'i' ? (uint32_t)integers[digit]
                                                  : marks->bits[digit / 2] | digit % 2 * sign_bit(form->type);
        }
        add_sample(list, sample);
    }
}
