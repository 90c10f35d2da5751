// The SPIR-V road: our Clang compiles the source, and the driver gets the module with our builtins linked in.
#ifndef CLCSPV_SPIRV_ROAD_H
#define CLCSPV_SPIRV_ROAD_H

#include "layers/opencl/building/call.h"

// An attempt of attempts.c.
cl_int take_spirv_road(struct call *call);

#endif
