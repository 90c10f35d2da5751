// Links the builtins into a device's module, and says which options the driver is to build that module with.
#ifndef CLCSPV_LAYER_LINKING_H
#define CLCSPV_LAYER_LINKING_H

#include "layers/opencl/building/executable.h"

// `vendor` is as in struct build_options. `is_whole` says that the driver links the module with no other.
bool link_module_for_device(cl_context context, struct build *build, struct bytes module, const char *vendor,
                            bool is_whole, struct prepared *result);

#endif
