// The public functions, which call the variant that suits the processor.
#pragma GCC visibility push(default)
#include "clcspv-math.h"
#pragma GCC visibility pop

#include "host/variant.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A constructor that runs before choose_variant() gets the same results from the base.
static const struct variant *chosen = &base_variant;

#if defined(__x86_64__) || defined(__i386__)

static const char *chosen_name = "sse2";

__attribute__((constructor)) static void choose_variant(void)
{
    __builtin_cpu_init();
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
    const struct {
        const char *name;
        const struct variant *variant;
        bool is_there;
    } variants[] = {
        {"sse2", &base_variant, true}, {"avx2", &avx2_variant, has_avx2}, {"avx512", &avx512_variant, has_avx512}};

    const char *widest = secure_getenv("CLCSPV_MATH_ISA");
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        if (variants[i].is_there) {
            chosen = variants[i].variant;
            chosen_name = variants[i].name;
        }
        if (widest && strcmp(widest, variants[i].name) == 0)
            return;
    }
    if (widest && *widest)
        fprintf(stderr, "clcspv: warning: CLCSPV_MATH_ISA is none of sse2, avx2 and avx512, so %s is used\n",
                chosen_name);
}

#else

static const char *const chosen_name = "base";

#endif

const char *clc_math_isa(void)
{
    return chosen_name;
}

#define FUNCTION(name, type, parameters, arguments, array_parameters, array_arguments, elements)                       \
    type name parameters                                                                                               \
    {                                                                                                                  \
        return chosen->name arguments;                                                                                 \
    }                                                                                                                  \
    void name##_array array_parameters                                                                                 \
    {                                                                                                                  \
        chosen->name##_array array_arguments;                                                                          \
    }
#include "math_list.inc"

float clc_lgammaf_r(float a, int *b)
{
    return clc_lgamma_rf(a, b);
}
