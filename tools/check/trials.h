// What the check of a device tries. The kernel and the host both evaluate these expressions, on operands a, b and c.
// R() rounds to the type under test, and EITHER() gives the kernel's and the host's spelling where they differ.
#ifndef CLCSPV_TRIALS_H
#define CLCSPV_TRIALS_H

enum checked_type { CHECKED_HALF, CHECKED_FLOAT, CHECKED_DOUBLE, CHECKED_TYPES };

// Each operand and result has a slot of 8 bytes. For each type there are ROWS rows of CASES slots: the operands first.
enum { CASES = 768, OPERANDS = 3, ROWS = 48 };

// clang-format off
#define OPERATOR_TRIALS(X)                                                                                             \
    X(ROUNDING, R(a + b)) X(ROUNDING, R(a - b)) X(ROUNDING, R(a * b)) X(ROUNDING, R(-a))                               \
    X(ORDER, R(R(b * c) + a)) X(ORDER, R(R(a * b) + c)) X(ORDER, R(R(a + c) - a))                                      \
    X(ZEROS, R(a * 0)) X(ZEROS, R(a + 0)) X(ZEROS, R(0 - a)) X(ZEROS, R(a - a))                                        \
    X(COMPARISONS, R((a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a > c) + 32 * (a >= c)))             \
    X(COMPARISONS, R((a == a) + 2 * (a == 0) + 4 * !(a < 0)))                                                          \
    X(DIVISION, R(a / b)) X(DIVISION, R(a / 3)) X(DIVISION, R(1 / a)) X(DIVISION, R(0 / a)) X(DIVISION, R(a / a))

#define BUILTIN_TRIALS(X)                                                                                              \
    X(FMA, FUSED(a, b, c)) X(FMA, FUSED(a, R(0), c)) X(FMA, FUSED(a, c, R(0)))                                         \
    X(ROOTS, R(sqrt(a)))                                                                                               \
    X(INTEGERS, R(rint(a))) X(INTEGERS, R(floor(a))) X(INTEGERS, R(ceil(a))) X(INTEGERS, R(trunc(a)))                  \
    X(INTEGERS, R(round(a))) X(SIGNS, R(fabs(a))) X(SIGNS, R(copysign(a, isnan(b) ? a : b)))                           \
    X(EXTREMES, EITHER(fmin(a, b), b < a || isnan(a) ? b : a))                                                         \
    X(EXTREMES, EITHER(fmax(a, b), a < b || isnan(a) ? b : a))

#define CONVERSION_TRIALS(X)                                                                                           \
    X(CONVERSIONS, R(EITHER(convert_int_sat_rte(a), saturated(rint(a), INT32_MIN, INT32_MAX))))                        \
    X(CONVERSIONS, R(EITHER(convert_uint_sat_rtp(a), saturated(ceil(a), 0, UINT32_MAX))))                              \
    X(CONVERSIONS, R(EITHER(convert_uchar_sat(a), saturated(trunc(a), 0, UINT8_MAX))))                                 \
    X(CONVERSIONS, R(EITHER(through_half(a, slot), rounded(t, CHECKED_HALF, a))))

#define HALF_VECTOR_TRIALS(X)                                                                                          \
    X(HALF_VECTORS, R(EITHER(through_half4(, a), rounded_by(rint, t, CHECKED_HALF, a))))                               \
    X(HALF_VECTORS, R(EITHER(through_half4(_rte, TINY), rounded_by(rint, t, CHECKED_HALF, TINY))))                     \
    X(HALF_VECTORS, R(EITHER(through_half4(_rtz, TINY), rounded_by(trunc, t, CHECKED_HALF, TINY))))                    \
    X(HALF_VECTORS, R(EITHER(through_half4(_rtp, TINY), rounded_by(ceil, t, CHECKED_HALF, TINY))))                     \
    X(HALF_VECTORS, R(EITHER(through_half4(_rtn, TINY), rounded_by(floor, t, CHECKED_HALF, TINY))))
#define TINY R(a * 0x1p-14F)

// A device may reach float through double, and so round twice.
#define NARROWING_TRIALS(X)                                                                                            \
    X(NARROWING, R(EITHER((float)a, rounded(t, CHECKED_FLOAT, a))))                                                    \
    X(LONG_CONVERSIONS, R((float)EITHER(as_long(c), (int64_t)bits_of(c))))                                             \
    X(LONG_CONVERSIONS, R((float)EITHER(as_ulong(c), bits_of(c))))
// clang-format on

#define HALF_TRIALS(X) OPERATOR_TRIALS(X)
#define FLOAT_SHADER_TRIALS(X) OPERATOR_TRIALS(X) BUILTIN_TRIALS(X)
#define DOUBLE_SHADER_TRIALS(X) OPERATOR_TRIALS(X) BUILTIN_TRIALS(X) NARROWING_TRIALS(X)
#define FLOAT_TRIALS(X) FLOAT_SHADER_TRIALS(X) CONVERSION_TRIALS(X)
#define DOUBLE_TRIALS(X) DOUBLE_SHADER_TRIALS(X) CONVERSION_TRIALS(X)

// `0 TRIALS(ONE)` is their number.
#define ONE(fact, expression) +1

#endif
