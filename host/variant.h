// The functions as compiled for one set of instructions. math_list.inc has a FUNCTION for each, with its name, its
// result's type, its parameters and arguments, those of its form over arrays, and its arguments for the element i.
#ifndef CLCSPV_VARIANT_H
#define CLCSPV_VARIANT_H

#include <stddef.h>

struct variant {
#define FUNCTION(name, type, parameters, arguments, array_parameters, array_arguments, elements)                       \
    type(*name) parameters;                                                                                            \
    void(*name##_array) array_parameters;
#include "math_list.inc"
#undef FUNCTION
};

// On x86 the base is SSE2.
extern const struct variant base_variant, avx2_variant, avx512_variant;

#endif
