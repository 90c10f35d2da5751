// What the check of a device tries. The kernel and the host both evaluate these expressions, on operands a, b and c.
// R() rounds to the type under test, and EITHER() gives the kernel's and the host's spelling where they differ.
// LOOP(start, step) is s after ROUNDS rounds of s = step, which i counts.
#ifndef CLCSPV_TRIALS_H
#define CLCSPV_TRIALS_H

enum checked_type { CHECKED_HALF, CHECKED_FLOAT, CHECKED_DOUBLE, CHECKED_TYPES };

// Each operand and result has a slot of 8 bytes. For each type there are ROWS rows of CASES slots: the operands first.
enum { CASES = 768, OPERANDS = 3, ROWS = 77, ROUNDS = 64 };

// clang-format off
#define OPERATOR_TRIALS(X)                                                                                             \
    X(ROUNDING, R(a + b)) X(ROUNDING, R(a - b)) X(ROUNDING, R(a * b))                               \
    X(ORDER, R(R(b * c) + a)) X(ORDER, R(R(a * b) + c)) X(ORDER, R(R(a + c) - a))                                      \
    X(ORDER, R(R(a + 1536) - 1536)) X(ORDER, R(R(a * 3) * 5)) X(ORDER, R(R(R(a + b) + c) - b))                          \
    X(ORDER, R(R(a * b) + R(a * c))) X(ORDER, R(b - R(R(a + b) - a)))                                                  \
    X(ZEROS, R(a * 0)) X(ZEROS, R(a + 0)) X(ZEROS, R(0 - a)) X(ZEROS, R(a - a)) X(ZEROS, R(a * 1)) \
    X(SIGNS, -a)                                        \
    X(COMPARISONS, R((a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a > c) + 32 * (a >= c)))             \
    X(COMPARISONS, R((a == a) + 2 * (a == 0) + 4 * !(a < 0)))                                                          \
    X(DIVISION, R(a / b)) X(DIVISION, R(a / 3)) X(DIVISION, R(1 / a)) X(DIVISION, R(0 / a)) X(DIVISION, R(a / a))

#define BUILTIN_TRIALS(X)                                                                                              \
    X(FMA, FUSED(a, b, c)) X(FMA, FUSED(a, R(0), c)) X(FMA, FUSED(a, c, R(0)))                                         \
    X(ROOTS, R(sqrt(a)))                                                                                               \
    X(INTEGERS, R(rint(a))) X(INTEGERS, R(floor(a))) X(INTEGERS, R(ceil(a))) X(INTEGERS, R(trunc(a)))                  \
    X(INTEGERS, R(round(a))) X(SIGNS, copysign(a, isnan(b) ? a : b)) X(ABSOLUTE, fabs(a))                           \
    X(ABSOLUTE, copysign(R(1), fabs(R(sqrt(a))))) \
    X(EXTREMES, EITHER(fmin(a, b), b < a || isnan(a) ? b : a))                                                         \
    X(EXTREMES, EITHER(fmax(a, b), a < b || isnan(a) ? b : a)) \
    X(ORDERED_EXTREMES, EITHER(fmin(a, b), b < a || isnan(a) || (a == b && signbit(b)) ? b : a)) \
    X(ORDERED_EXTREMES, EITHER(fmax(a, b), a < b || isnan(a) || (a == b && signbit(a)) ? b : a)) \
    X(ORDERED_EXTREMES, EITHER(fmax(a, R(-0.0F)), a > 0 || (a == 0 && !signbit(a)) ? a : R(-0.0F))) \
    X(ORDERED_EXTREMES, EITHER(fmin(a, R(0)), a < 0 || (a == 0 && signbit(a)) ? a : 0)) \
    X(ORDERED_EXTREMES, EITHER(fmin(fmax(a, R(0)), R(1)), a > 1 ? 1 : a > 0 ? a : 0)) \
    X(STEP, EITHER(step(a, b), b < a ? 0 : 1))

// An optimiser may treat these otherwise in the work-items that are left over from its vectors.
#define LEFTOVER_TRIALS(X)                                                                                             \
    X(LOOPS, LOOP(a, s + c)) X(LOOPS, LOOP(a, s + R(c * (float)i))) X(LOOPS, LOOP(a, s * R(1 + R(0x1p-8F * (float)i)))) \
    X(ROUND_TRIP, R((int)(a > -99 && a < 99 ? a : -0.5F))) X(ROUND_TRIP, R((int)ceil(a > -99 && a < 99 ? a : -0.5F))) \
    X(ROUND_TRIP, R((unsigned)(a > -1 && a < 99 ? a : -0.5F)))

// AMD's compilers fuse a product or a sum with its conversion to half. For a = 2.5 each of these constants gives a
// result that is just over a tie of the narrow type, and that the wide type rounds to the tie.
#define HALF_FACTOR 0x1.00199ap0F
#define HALF_TERM 0x1.00001p-10F
#define FLOAT_FACTOR 0x1.000000ccccccdp0
#define FLOAT_TERM 0x1.0000000001p-23
#define AS_FLOAT(x) EITHER((float)(x), rounded(t, CHECKED_FLOAT, x))

#define CONVERSION_TRIALS(X)                                                                                           \
    X(CONVERSIONS, R(EITHER(convert_int_sat_rte(a), saturated(rint(a), INT32_MIN, INT32_MAX))))                        \
    X(CONVERSIONS, R(EITHER(convert_uint_sat_rtp(a), saturated(ceil(a), 0, UINT32_MAX))))                              \
    X(CONVERSIONS, R(EITHER(convert_uchar_sat(a), saturated(trunc(a), 0, UINT8_MAX))))                                 \
    X(CONVERSIONS, R(EITHER(through_half(a, slot), rounded(t, CHECKED_HALF, a))))                                      \
    X(CONVERSIONS, R(EITHER(through_half(PRODUCT, slot), rounded(t, CHECKED_HALF, PRODUCT))))

#define HALF_VECTOR_TRIALS(X)                                                                                          \
    X(HALF_VECTORS, R(EITHER(through_half4(, a), rounded_by(rint, t, CHECKED_HALF, a))))                               \
    X(HALF_VECTORS, R(EITHER(through_half4(, PRODUCT), rounded(t, CHECKED_HALF, PRODUCT))))                            \
    X(HALF_VECTORS, R(EITHER(through_half4(_rte, TINY), rounded_by(rint, t, CHECKED_HALF, TINY))))                     \
    X(HALF_VECTORS, R(EITHER(through_half4(_rtz, TINY), rounded_by(trunc, t, CHECKED_HALF, TINY))))                    \
    X(HALF_VECTORS, R(EITHER(through_half4(_rtp, TINY), rounded_by(ceil, t, CHECKED_HALF, TINY))))                     \
    X(HALF_VECTORS, R(EITHER(through_half4(_rtn, TINY), rounded_by(floor, t, CHECKED_HALF, TINY))))
#define TINY R(a * 0x1p-14F)
#define PRODUCT R(a * HALF_FACTOR)

// A device may reach float through double, and so round twice. The last narrowing gives a subnormal float.
#define NARROWING_TRIALS(X)                                                                                            \
    X(NARROWING, R(AS_FLOAT(a))) X(NARROWING, R(AS_FLOAT(R(a * FLOAT_FACTOR))))                                        \
    X(NARROWING, R(AS_FLOAT(R(a + FLOAT_TERM)))) X(NARROWING, R(AS_FLOAT(R(a * 0x1p-130))))                            \
    X(LONG_CONVERSIONS, R((float)EITHER(as_long(c), (int64_t)bits_of(c))))                                             \
    X(LONG_CONVERSIONS, R((float)EITHER(as_ulong(c), bits_of(c))))

#define HALF_NARROWING_TRIALS(X) X(NARROWING, R(AS_FLOAT(a * HALF_FACTOR))) X(NARROWING, R(AS_FLOAT(a + HALF_TERM)))
// clang-format on

// In the order of their rows. A kernel has the leftover trials in a launch of their own, so they take a macro, Y.
#define HALF_TRIALS(X, Y) OPERATOR_TRIALS(X) HALF_NARROWING_TRIALS(X)
#define FLOAT_SHADER_TRIALS(X, Y) OPERATOR_TRIALS(X) BUILTIN_TRIALS(X) LEFTOVER_TRIALS(Y)
#define DOUBLE_SHADER_TRIALS(X, Y) FLOAT_SHADER_TRIALS(X, Y) NARROWING_TRIALS(X)
#define FLOAT_TRIALS(X, Y) FLOAT_SHADER_TRIALS(X, Y) CONVERSION_TRIALS(X)
#define DOUBLE_TRIALS(X, Y) DOUBLE_SHADER_TRIALS(X, Y) CONVERSION_TRIALS(X)

// `0 TRIALS(ONE)` is their number.
#define ONE(fact, expression) +1

// A statement expression, which Clang and gcc have. `rounds` is ROUNDS, but no constant on a device.
#define LOOP(start, step)                                                                                              \
    __extension__({                                                                                                    \
        __typeof__(R(0)) s = (start);                                                                                  \
        for (int i = 0; i < rounds; i++)                                                                               \
            s = R(step);                                                                                               \
        s;                                                                                                             \
    })

#endif
