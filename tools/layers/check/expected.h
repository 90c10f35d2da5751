// The operands of the check and digests of the right results, as write_expected.c works them out for the build.
#ifndef CLCSPV_EXPECTED_H
#define CLCSPV_EXPECTED_H

#include "layers/check/trials.h"

#include <stdint.h>
#include <string.h>

enum fact {
    ROUNDING,
    ORDER,
    ZEROS,
    COMPARISONS,
    DIVISION,
    FMA,
    ROOTS,
    INTEGERS,
    SIGNS,
    NARROWING,
    LONG_CONVERSIONS,
    EXTREMES,
    CONVERSIONS,
    HALF_VECTORS, // from here on, no code of ieee's rests on them
    LOOPS,
    ROUND_TRIP,
    ABSOLUTE,
    ORDERED_EXTREMES,
    STEP,
    FACT_COUNT
};

// Sets of facts, by their bits.
enum {
    ONLY_IN_KERNELS = 1 << EXTREMES | 1 << CONVERSIONS | 1 << HALF_VECTORS,
    ONLY_IN_SHADERS = 1 << ABSOLUTE | 1 << ORDERED_EXTREMES | 1 << STEP,
};

enum subnormal_rule { WITHOUT_SUBNORMALS, WITH_SUBNORMALS, WITH_FLUSHING, DIGEST_COUNT };

// One row of results. Those that meet a subnormal on their way have a bit in the mask, and a digest of their own for
// each rule on subnormals. Only float flushes.
struct expected_row {
    enum checked_type type;
    enum fact fact;
    uint32_t row;
    uint64_t digests[DIGEST_COUNT];
    uint8_t meets_subnormal[CASES / 8];
};

extern const uint64_t check_operands[CHECKED_TYPES][OPERANDS][CASES];
extern const struct expected_row expected_rows[];
extern const size_t expected_row_count;

// Adds the number at the start of a slot to a digest. All NaNs count as one.
static inline uint64_t digest_result(uint64_t digest, enum checked_type type, const uint64_t *slot)
{
    static const uint64_t infinities[CHECKED_TYPES] = {0x7c00, 0x7f800000, 0x7ff0000000000000};
    uint16_t half = 0;
    uint32_t single = 0;
    memcpy(&half, slot, sizeof half);
    memcpy(&single, slot, sizeof single);
    uint64_t bits = type == CHECKED_HALF ? half : type == CHECKED_FLOAT ? single : *slot;
    uint64_t below_sign = infinities[type] | (infinities[type] - 1);
    digest = (digest ^ ((bits & below_sign) > infinities[type] ? below_sign : bits)) * 0x9e3779b97f4a7c15U;
    return digest ^ digest >> 32;
}

#endif
