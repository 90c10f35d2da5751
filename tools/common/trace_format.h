// What the layers, which write traces, and `clcspv diff` agree on. docs/reference/traces.md describes the records.
#ifndef CLCSPV_TRACE_FORMAT_H
#define CLCSPV_TRACE_FORMAT_H

#include <stddef.h>

enum { TRACE_FORMAT = 1 };

#define TRACE_START "{\"record\": \"process\""

// The value of "builtins" for a program or a shader that went to the driver as it was.
#define DRIVERS_BUILTINS "the driver's"
// What a kernel leaves to the driver only in a launch that gives no local size.
#define GROUP_SIZE_LEFTOVER "the work-group size"

// A layout describes one element of a buffer with a letter for each byte. A float3 is "f...f...f...xxxx".
enum layout_letter {
    LAYOUT_CHAR = 'c',
    LAYOUT_SHORT = 's',
    LAYOUT_INT = 'i',
    LAYOUT_LONG = 'l',
    LAYOUT_HALF = 'h',
    LAYOUT_FLOAT = 'f',
    LAYOUT_DOUBLE = 'd',
    LAYOUT_MORE = '.',    // a later byte of one of those
    LAYOUT_IGNORED = 'x', // padding, or a pointer
};

// The size of the number that starts at a letter; 1 for any other letter.
static inline size_t number_size(char letter)
{
    return letter == LAYOUT_LONG || letter == LAYOUT_DOUBLE  ? 8
           : letter == LAYOUT_INT || letter == LAYOUT_FLOAT  ? 4
           : letter == LAYOUT_SHORT || letter == LAYOUT_HALF ? 2
                                                             : 1;
}

// The bits in the fraction of the number that starts at a letter; zero unless that is a floating-point number.
static inline int fraction_bits(char letter)
{
    return letter == LAYOUT_DOUBLE ? 52 : letter == LAYOUT_FLOAT ? 23 : letter == LAYOUT_HALF ? 10 : 0;
}

#endif
