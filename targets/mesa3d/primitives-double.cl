// Double keeps the generic reciprocals and roots, since Mesa's own are software of no stated accuracy on many GPUs.
#include "primitives.h"

HOOK(fp64_subnormals_supported)
HOOK(denormals_are_zero_fp64)

// The generic scaling, under another name.
#undef PRIMITIVE
#define PRIMITIVE HELPER
#define scale scale_by_bits
#include "generic/primitives/scale.cl"
#undef scale

SHARED real scale(real x, sbits n)
{
    // Two products do, where the device keeps subnormals or has been asked to flush them.
    bool by_products = __clc_fp64_subnormals_supported() | __clc_denormals_are_zero_fp64();
    return pick(by_products, x * power_of_two(n >> 1) * power_of_two(n - (n >> 1)), scale_by_bits(x, n));
}
