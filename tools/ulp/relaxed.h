// OpenCL's limits for float functions under -cl-unsafe-math-optimizations and -cl-fast-relaxed-math.
#ifndef ULP_RELAXED_H
#define ULP_RELAXED_H

#include "measure/builtins.h"

// How far one result may be off: in ULP or, if that is zero, absolutely. Both are zero where anything will do.
struct allowance {
    double ulps;
    double absolute;
};

// Other forms keep their full limits.
bool has_relaxed_limit(const struct form *form);

// `y` is the second argument, if there is one.
struct allowance relaxed_allowance(const struct builtin *builtin, double x, double y);

#endif
