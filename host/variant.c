// Compiled once for each set of instructions, with VARIANT as the name of its table.
#include "host/variant.h"

#include "math_functions.h"

// A result may be the same array as an input, which a compiler's own test for overlap would take for a dependence.
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#pragma clang diagnostic ignored "-Wpass-failed"
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#define FUNCTION(name, type, parameters, arguments, array_parameters, array_arguments, elements)                       \
    static void name##_array array_parameters                                                                          \
    {                                                                                                                  \
        INDEPENDENT                                                                                                    \
        for (size_t i = 0; i < count; i++)                                                                             \
            result[i] = name elements;                                                                                 \
    }
#include "math_list.inc"
#undef FUNCTION

const struct variant VARIANT = {
#define FUNCTION(name, ...) name, name##_array,
#include "math_list.inc"
};
