// The host's C library as a peer: one call of its scalar function for each element.
#ifndef BENCH_LIBM_H
#define BENCH_LIBM_H

#include "measure/sample.h"

// NULL if it has no function with that builtin's name and one or two floating-point arguments.
void *find_in_libm(const struct form *form);

// The seconds that `repeats` passes over the samples take.
double time_in_libm(const struct form *form, const struct sample *samples, size_t count, size_t repeats);

#endif
