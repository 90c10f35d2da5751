// Float's circular functions. trig-double.cl has the way for any argument, and trig_reduce.h the one in float for short
// angles.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sin: float 0.51 ULP at 0x1.f4fbfep-11, of all inputs.
//   cos: float 0.51 ULP at 0x1.1e1cdep-11, of all inputs.
//   sincos: float 0.51 ULP at 0x1.1e1cdep-11, of all inputs.
//   tan: float 0.51 ULP at 0x1.fc511ep-9, of all inputs.
#include "trig_reduce.h"
#include <clc/ordinary.h>

EXPORT float wide_sine(float x);
EXPORT float wide_cosine(float x);
EXPORT float wide_tangent(float x);

BUILTIN real __clc_sin(real x)
{
    return IF_ORDINARY(magnitude(x) < SHORT_ANGLE, xor_sign(sine_of(reduce_for_sine(magnitude(x))), sign_bit(x)),
                       wide_sine(x));
}

BUILTIN real __clc_cos(real x)
{
    return IF_ORDINARY(magnitude(x) < SHORT_ANGLE, sine_of(reduce_for_cosine(magnitude(x))), wide_cosine(x));
}

BUILTIN real __clc_sincos(real x, private real *cosine)
{
    *cosine = __clc_cos(x);
    return __clc_sin(x);
}

BUILTIN real __clc_tan(real x)
{
    return IF_ORDINARY(magnitude(x) < TRIG_MODERATE, xor_sign(tangent_of(cody_waite_reduce(magnitude(x))), sign_bit(x)),
                       wide_tangent(x));
}
