// What our half_, native_ and fast_ functions and relaxed math promise beyond their limits: exact cases, the range of
// the function, and an absolute error at large angles. docs/own-code/functions.md states these promises.
#ifndef ULP_PROMISES_H
#define ULP_PROMISES_H

#include "ulp/reference.h"

#include <float.h>
#include <math.h>

// Functions that make the same promises.
enum family { NO_PROMISES, EXPONENTIAL, LOGARITHM, POWER, WAVE, TANGENT_WAVE, ROOT_OR_QUOTIENT, LENGTH, DIRECTION };

// Beyond this angle, an absolute error takes the place of the limit in ULP.
#define LARGE_ANGLE 0x1p16
#define LARGE_ANGLE_ERROR 0x1p-12

// What is promised for one input.
struct promise {
    double low, high; // the range of the result
    bool is_large_angle;
    bool is_tangent; // the error at a large angle is that of the angle whose tangent the result is
};

// NO_PROMISES for a builtin that has no cheap form.
enum family family_of(const struct builtin *builtin);

// Whether a GPU target takes the function from the hardware's instruction, which then answers for its exact cases.
bool is_gpu_instruction(const char *target, const struct builtin *builtin);

// `y` is the second argument, if there is one.
struct promise promise_for(enum family family, double x, double y);

// Tells the outcomes that keeps_promise() must see, by a `wanted` that is good to 2^-38. Compilers vectorise it.
static inline bool may_break_promise(struct promise promise, double wanted, double got)
{
    double nearest = (float)wanted;
    bool misses_exact = (fabs(nearest - wanted) <= 0x1p-36 * fabs(wanted)) & (got != nearest);
    double allowed = 0.999 * LARGE_ANGLE_ERROR * (promise.is_tangent ? fabs(1 + got * wanted) : 1);
    bool is_near = (fabs(got - wanted) <= allowed) & (fabs(got) <= FLT_MAX);
    return (got < promise.low) | (got > promise.high) | (promise.is_large_angle ? !is_near : misses_exact);
}

// Judges result number `output`.
bool keeps_promise(const struct builtin *builtin, enum family family, const struct exact *exact, int output,
                   double got);

#endif
