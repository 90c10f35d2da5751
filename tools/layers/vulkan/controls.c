// Finds which float controls a device offers, and enables the extension that they need before Vulkan 1.2.
#include "layers/vulkan/layer.h"

#include <stdlib.h>

#define EXTENSION VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME

bool is_listed(const char *extension, const char *const *names, uint32_t count)
{
    while (count && strcmp(names[count - 1], extension) != 0)
        count--;
    return count;
}

static bool offers_extension(const struct instance *instance, VkPhysicalDevice physical)
{
    uint32_t count = 0;
    instance->EnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *all = calloc(count + 1, sizeof *all);
    if (!all || instance->EnumerateDeviceExtensionProperties(physical, NULL, &count, all) < VK_SUCCESS)
        count = 0;
    while (count && strcmp(all[count - 1].extensionName, EXTENSION) != 0)
        count--;
    free(all);
    return count;
}

static bool enable_extension(const struct instance *instance, VkPhysicalDevice physical, VkDeviceCreateInfo *info,
                             const char ***names)
{
    uint32_t count = info->enabledExtensionCount;
    if (is_listed(EXTENSION, info->ppEnabledExtensionNames, count))
        return true;
    *names = offers_extension(instance, physical) ? calloc(count + 1, sizeof **names) : NULL;
    if (!*names)
        return false;
    for (uint32_t i = 0; i < count; i++)
        (*names)[i] = info->ppEnabledExtensionNames[i];
    (*names)[info->enabledExtensionCount++] = EXTENSION;
    info->ppEnabledExtensionNames = *names;
    return true;
}

static uint8_t widths(VkBool32 for_16, VkBool32 for_32, VkBool32 for_64)
{
    return (for_16 ? 16 : 0) | (for_32 ? 32 : 0) | (for_64 ? 64 : 0);
}

static uint8_t tied_widths(VkShaderFloatControlsIndependence independence)
{
    bool ties = independence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;
    return widths(ties, independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE, ties);
}

struct float_controls request_controls(const struct instance *instance, VkPhysicalDevice physical,
                                       VkDeviceCreateInfo *info, const char ***names)
{
    VkPhysicalDeviceFloatControlsProperties p = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &p};
    instance->GetPhysicalDeviceProperties(physical, &all.properties);
    uint32_t version = instance->version < all.properties.apiVersion ? instance->version : all.properties.apiVersion;
    PFN_vkGetPhysicalDeviceProperties2 get = version >= VK_API_VERSION_1_1 ? instance->GetPhysicalDeviceProperties2
                                             : instance->has_properties_2  ? instance->GetPhysicalDeviceProperties2KHR
                                                                           : NULL;
    if (!get || session()->fault ||
        (version < VK_API_VERSION_1_2 && !enable_extension(instance, physical, info, names)))
        return (struct float_controls){0};
    get(physical, &all);
    struct float_controls controls = {
        widths(p.shaderSignedZeroInfNanPreserveFloat16, p.shaderSignedZeroInfNanPreserveFloat32,
               p.shaderSignedZeroInfNanPreserveFloat64),
        widths(p.shaderRoundingModeRTEFloat16, p.shaderRoundingModeRTEFloat32, p.shaderRoundingModeRTEFloat64),
        .tied = tied_widths(p.roundingModeIndependence)};
    if (controls.tied & ~controls.rounding)
        controls.rounding &= (uint8_t)~controls.tied;
    controls.tied_subnormals = tied_widths(p.denormBehaviorIndependence);
    bool flushes = is_flushing(session()->options, true) && !(controls.tied_subnormals & 32);
    controls.flush = flushes && p.shaderDenormFlushToZeroFloat32 ? 32 : 0;
    controls.keep =
        widths(p.shaderDenormPreserveFloat16, p.shaderDenormPreserveFloat32 && !flushes, p.shaderDenormPreserveFloat64);
    if (controls.tied_subnormals & ~controls.keep)
        controls.keep &= (uint8_t)~controls.tied_subnormals;
    return controls;
}
