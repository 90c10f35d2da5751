// The ids by which records name devices and platforms.
#ifndef CLCSPV_TRACE_DEVICES_H
#define CLCSPV_TRACE_DEVICES_H

#include "layers/opencl/driver.h"
#include "layers/shared/trace.h"

// The first call for a device writes its record.
struct trace_id device_id(cl_device_id device);
struct trace_id platform_id(cl_platform_id platform);

#endif
