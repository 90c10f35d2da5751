// Finds and opens a Vulkan device. A failure ends the tool.
#ifndef SUITE_VULKAN_DRIVER_H
#define SUITE_VULKAN_DRIVER_H

#include "measure/vulkan_device.h"
#include "vulkan/compute.h"

struct vulkan_driver {
    struct compute compute;
    char version[2 * NAME_PART_SIZE];
    char spirv_versions[NAME_PART_SIZE];
    size_t largest_group;
    VkInstance instance;
    PFN_vkGetInstanceProcAddr find;
};

// Also describes it in `device`.
void open_driver(struct vulkan_driver *driver, struct device *device, const char *wanted);
void close_driver(const struct vulkan_driver *driver);
void check_vulkan(VkResult result, const char *step);

#endif
