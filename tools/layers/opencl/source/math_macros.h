// The driver does not get the options that loosen math, and so does not define __FAST_MATH__ and its like. The prelude
// does that instead.
#ifndef CLCSPV_MATH_MACROS_H
#define CLCSPV_MATH_MACROS_H

#include "layers/opencl/source/prelude.h"

// The directives that define the macros as the driver would have, or NULL if the program needs none.
const char *find_math_macros(cl_context context, const struct prelude *p);

#endif
