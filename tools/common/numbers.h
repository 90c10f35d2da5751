// The numbers in a traced buffer, each of a type that a layout's letter names.
#ifndef CLCSPV_NUMBERS_H
#define CLCSPV_NUMBERS_H

#include "common/trace_format.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { NUMBER_TEXT_SIZE = 32 };

union number {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
};

// `data` need not be aligned.
static inline uint64_t load_number(char letter, const void *data)
{
    union number n;
    switch (number_size(letter)) {
    case 8:
        return *(uint64_t *)memcpy(&n.u64, data, 8);
    case 4:
        return *(uint32_t *)memcpy(&n.u32, data, 4);
    case 2:
        return *(uint16_t *)memcpy(&n.u16, data, 2);
    default:
        return *(const uint8_t *)data;
    }
}

static inline void store_number(char letter, uint64_t bits, void *data)
{
    size_t size = number_size(letter);
    union number n = size == 8   ? (union number){.u64 = bits}
                     : size == 4 ? (union number){.u32 = (uint32_t)bits}
                     : size == 2 ? (union number){.u16 = (uint16_t)bits}
                                 : (union number){.u8 = (uint8_t)bits};
    memcpy(data, &n, size);
}

static inline uint64_t sign_bit(char letter)
{
    return UINT64_C(1) << (8 * number_size(letter) - 1);
}

static inline uint64_t infinity_bits(char letter)
{
    return sign_bit(letter) - (UINT64_C(1) << fraction_bits(letter));
}

static inline bool is_nan(char letter, uint64_t bits)
{
    return fraction_bits(letter) && (bits & ~sign_bit(letter)) > infinity_bits(letter);
}

// An integer as signed, and a floating-point number with enough digits to tell it from any other.
void print_number(char letter, uint64_t bits, char text[NUMBER_TEXT_SIZE]);

#endif
