#include "measure/vulkan_device.h"

void open_vulkan(struct device *device, const char *wanted, bool is_for_timing)
{
    (void)device, (void)wanted, (void)is_for_timing;
    die("this build has no Vulkan: install libvulkan-dev, and configure again");
}
