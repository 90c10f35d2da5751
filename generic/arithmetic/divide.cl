// Correctly rounded division, for strict arithmetic and for a profile that asks for it.
#include "divide.h"
#include <clc/stored.h>

// Float has over twice half's digits, so rounding the quotient twice is harmless.
EXPORT stored __clc_OpFDiv(stored x, stored y)
{
#if CLC_HALF
    return to_half(divide_rounding_once(from_half(x), from_half(y)));
#else
    return divide_rounding_once(x, y);
#endif
}
