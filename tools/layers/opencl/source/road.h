// Has the driver compile each unit's own text: behind our builtins on the source road, and as it is in the fallback.
#ifndef CLCSPV_SOURCE_ROAD_H
#define CLCSPV_SOURCE_ROAD_H

#include "layers/opencl/building/call.h"

// An attempt of attempts.c. The fallback also takes a build that has a module and no units.
cl_int build_from_units(struct call *call, bool with_builtins);

#endif
