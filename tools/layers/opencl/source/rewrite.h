// Makes what the driver is to compile in the place of a unit.
#ifndef CLCSPV_REWRITE_H
#define CLCSPV_REWRITE_H

#include "layers/opencl/building/executable.h"
#include "layers/opencl/building/units.h"

// `is_whole` says that it is to be built, and not only compiled. The build's flags count, not those of the unit's
// options. The caller releases the result, even after a failure, which the build's log explains.
bool rewrite_unit(cl_context context, struct build *build, const struct unit *unit, bool is_whole,
                  struct prepared *result);

// The same for the layer's own text, with builtins that the caller has chosen. Empty after a failure.
struct bytes rewrite_text(cl_device_id device, struct bytes text, const clcspv_library *library,
                          const clcspv_options *options);

// Has the driver compile a text for one device. The caller releases the result, which may be NULL.
cl_program compile_text(cl_context context, cl_device_id device, const struct prepared *source, struct bytes headers,
                        cl_int *status);

#endif
