// What cuda_platform.c and vulkan/platform.c share, as they put a device behind the OpenCL calls that the tools make.
// One object of theirs stands for the device, the context and every queue.
#ifndef CLCSPV_STAND_IN_H
#define CLCSPV_STAND_IN_H

#include "measure/device.h"

static inline void *succeed(void *object, cl_int *status)
{
    *status = CL_SUCCESS;
    return object;
}

static inline cl_command_queue new_queue(cl_context context, cl_device_id device,
                                         cl_command_queue_properties properties, cl_int *status)
{
    (void)device, (void)properties;
    return succeed(context, status);
}

static inline cl_int leave_queue(cl_command_queue queue)
{
    (void)queue;
    return CL_SUCCESS;
}

#endif
