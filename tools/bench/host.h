// Code of the host as a side of the benchmark: the C library's scalar functions, or a shared library's over arrays.
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include "measure/sample.h"

// Whether a side's name is "libm" or "host:FILE". Such a file defines, say, exp_float8(y, a, b, count).
bool names_host(const char *name);

// NULL if the side has no such function of one or two floating-point arguments.
void *find_on_host(const char *name, const struct form *form);

// The seconds that `repeats` passes over the samples take.
double time_on_host(const char *name, const struct form *form, const struct sample *samples, size_t count,
                    size_t repeats);

#endif
