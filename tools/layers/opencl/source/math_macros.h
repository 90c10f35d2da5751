// The options that loosen math are kept from the driver, which so does not define their macros.
#ifndef CLCSPV_MATH_MACROS_H
#define CLCSPV_MATH_MACROS_H

#include "layers/opencl/source/prelude.h"

// The directives that define the macros as the driver would have, or NULL if the program needs none.
const char *find_math_macros(cl_context context, const struct prelude *p);

#endif
