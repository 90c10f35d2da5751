// The check of an OpenCL device.
#ifndef CLCSPV_LAYER_CHECK_H
#define CLCSPV_LAYER_CHECK_H

#include "check/findings.h"
#include "layer/layer.h"

// Checks the device once for each driver, road and string of options. Nothing has been tried if the check cannot run.
// `calls_intrinsics` is the option of a link.
struct findings check_findings(const struct question *question, bool calls_intrinsics);

#endif
