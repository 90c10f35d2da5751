// A Vulkan device, whose loader is opened at run time.
#ifndef SUITE_VULKAN_DEVICE_H
#define SUITE_VULKAN_DEVICE_H

#include "base/basics.h"
#include "measure/device.h"

static inline bool names_vulkan(const char *wanted)
{
    return wanted && (!strcmp(wanted, "vulkan") || starts_with(wanted, "vulkan:"));
}

// vulkan/platform.c, or vulkan/absent.c in a build without Vulkan. `wanted` is a part of the device's name.
void open_vulkan(struct device *device, const char *wanted, bool is_for_timing);

#endif
