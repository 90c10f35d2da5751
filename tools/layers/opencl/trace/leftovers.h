// Finds what each kernel leaves to the driver, and so may make its results differ between devices.
#ifndef CLCSPV_TRACE_LEFTOVERS_H
#define CLCSPV_TRACE_LEFTOVERS_H

#include "layers/opencl/building/build.h"

// Adds an object with a list of names for each kernel of the build's executable.
void write_leftovers(struct json *j, const char *key, const struct build *build);

#endif
