// Correctly rounded roots by Markstein's method. A double's stay those of generic/: the method rounds rightly in
// all trials of float, but no run can try all doubles.
#include "generic/arithmetic/fused.h"
#include <clc/ordinary.h>

PRIMITIVE float nearest_root(float x)
{
    return scaled_fused_root(x);
}

// Within these limits no residual is subnormal.
HELPER bool has_plain_root(float x)
{
    return is_within(x, 0x1p-78f, 0x1p78f);
}

BUILTIN float __clc_sqrt(float x)
{
    return RARELY(!has_plain_root(x)) ? any_fused_root(x) : fused_root(x);
}

BUILTIN float __clc_rsqrt(float x)
{
    return RARELY(!has_plain_root(x)) ? any_fused_inverse_root(x) : fused_root(fused_reciprocal(x));
}
