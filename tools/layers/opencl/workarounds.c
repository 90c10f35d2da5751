#include "layers/opencl/workarounds.h"

#include "layers/opencl/device.h"

static bool is_on_platform(cl_device_id device, const char *name)
{
    char found[64] = "";
    return next.clGetPlatformInfo(platform_of(device), CL_PLATFORM_NAME, sizeof found, found, NULL) == CL_SUCCESS &&
           strcmp(found, name) == 0;
}

bool needs_workaround(cl_device_id device, enum workaround workaround)
{
    switch (workaround) {
    case AVOID_NATIVE_ROUNDING:
    case HIDE_LOOP_COUNTERS:
    case KEEP_SINES_APART:
        return is_on_platform(device, "Portable Computing Language");
    case OUTLINE_AND_CALL_INTRINSICS:
        // Intel's GPUs share the platform's name, but lack this extension.
        return device_has_extension(device, "cl_intel_vec_len_hint");
    case AVOID_POINTER_BUILTINS:
        return is_on_platform(device, "Clover");
    }
    return false;
}
