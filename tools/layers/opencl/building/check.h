// The check of an OpenCL device.
#ifndef CLCSPV_LAYER_CHECK_H
#define CLCSPV_LAYER_CHECK_H

#include "layers/check/findings.h"
#include "layers/opencl/building/choice.h"

// Checks the device once for each driver, road and string of options. If the check cannot run, each verdict is
// NOT_TRIED. `calls_intrinsics` is as in struct clcspv_options.
struct findings check_findings(const struct circumstances *given, bool calls_intrinsics);

#endif
