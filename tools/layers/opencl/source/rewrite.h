// Makes the text that the driver compiles in the place of a unit's own.
#ifndef CLCSPV_REWRITE_H
#define CLCSPV_REWRITE_H

#include "layers/opencl/building/executable.h"
#include "layers/opencl/building/units.h"

// `is_whole` says that the unit is to be built, and not only compiled. The build's flags count, not the unit's options.
// The caller releases the result even after a failure, which the build's log explains.
bool rewrite_unit(cl_context context, struct build *build, const struct unit *unit, bool is_whole,
                  struct prepared *result);

// Puts the given library's builtins before a text of the layer's own, the device check. The result is empty after a
// failure.
struct bytes rewrite_text(cl_device_id device, struct bytes text, const clcspv_library *library,
                          const clcspv_options *options);

// Has the driver compile a text for one device. The caller releases the result, which may be NULL.
cl_program compile_text(cl_context context, cl_device_id device, const struct prepared *source, struct bytes headers,
                        cl_int *status);

#endif
