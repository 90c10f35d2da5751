// Records each program that is built. Without a trace these do nothing.
#ifndef CLCSPV_TRACE_PROGRAMS_H
#define CLCSPV_TRACE_PROGRAMS_H

#include "layers/opencl/objects/program.h"

// At the end of a build, a compilation or a link. Gives the build its id.
void trace_build(const struct program *program, struct build *build);
// For binaries that the layer did not make, and so passes on.
void trace_foreign_binaries(cl_uint count, const cl_device_id *devices, const clcspv_log *losses);

#endif
