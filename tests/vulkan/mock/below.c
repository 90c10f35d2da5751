// A layer for the place below ours, which makes a driver look like another. It serves one instance and one device.
// These variables choose what it does:
//
//   BELOW_CONTROLS     the float controls on offer: the sets of widths (16 + 32 + 64) that have
//   SignedZeroInfNanPreserve,
//                      DenormPreserve, DenormFlushToZero and RoundingModeRTE, and then denormBehaviorIndependence and
//                      roundingModeIndependence. The driver may well ignore them.
//   BELOW_CONTRACTS    NoContraction is dropped from every shader
//   BELOW_CANNOT_DRAW  no queue family can draw
//   BELOW_LACKS_STORES there is no vertexPipelineStoresAndAtomics
//
// It writes the shaders that it gets to below-0.spv, below-1.spv and so on.
#include "spirv/module.h"
#include "vulkan/compute.h"

#include <stdio.h>
#include <stdlib.h>

static VkInstance the_instance;
static PFN_vkGetInstanceProcAddr find_below;
static PFN_vkGetDeviceProcAddr find_below_for_device;
static PFN_vkGetPhysicalDeviceFeatures features_below;
static PFN_vkGetPhysicalDeviceProperties2 properties_below;
static PFN_vkGetPhysicalDeviceQueueFamilyProperties families_below;

// The loader's two structures start alike.
static void *find_link(const void *chain, VkStructureType type)
{
    const VkLayerDeviceCreateInfo *info = chain;
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO)
        info = info->pNext;
    return (void *)info;
}

static VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                                           VkInstance *handle)
{
    VkLayerInstanceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    find_below = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    TRY(((PFN_vkCreateInstance)find_below(NULL, "vkCreateInstance"))(info, allocator, handle));
    the_instance = *handle;
#define FIND(name) (PFN_vk##name) find_below(the_instance, "vk" #name)
    features_below = FIND(GetPhysicalDeviceFeatures);
    properties_below = FIND(GetPhysicalDeviceProperties2);
    families_below = FIND(GetPhysicalDeviceQueueFamilyProperties);
    return VK_SUCCESS;
}

static VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                         const VkAllocationCallbacks *allocator, VkDevice *handle)
{
    VkLayerDeviceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    find_below_for_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    return (FIND(CreateDevice))(physical, info, allocator, handle);
}

static void VKAPI_CALL get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *features)
{
    features_below(physical, features);
    features->vertexPipelineStoresAndAtomics &= !getenv("BELOW_LACKS_STORES");
}

static void VKAPI_CALL get_families(VkPhysicalDevice physical, uint32_t *count, VkQueueFamilyProperties *families)
{
    families_below(physical, count, families);
    for (uint32_t i = 0; families && getenv("BELOW_CANNOT_DRAW") && i < *count; i++)
        families[i].queueFlags &= ~(VkQueueFlags)VK_QUEUE_GRAPHICS_BIT;
}

static void offer_controls(VkPhysicalDeviceFloatControlsProperties *p, char *text)
{
#define OFFER(mode)                                                                                                    \
    do {                                                                                                               \
        unsigned long widths = strtoul(text, &text, 10);                                                               \
        p->shader##mode##Float16 = (widths & 16) != 0;                                                                 \
        p->shader##mode##Float32 = (widths & 32) != 0;                                                                 \
        p->shader##mode##Float64 = (widths & 64) != 0;                                                                 \
    } while (0)
    OFFER(SignedZeroInfNanPreserve);
    OFFER(DenormPreserve);
    OFFER(DenormFlushToZero);
    OFFER(RoundingModeRTE);
    p->denormBehaviorIndependence = (VkShaderFloatControlsIndependence)strtoul(text, &text, 10);
    p->roundingModeIndependence = (VkShaderFloatControlsIndependence)strtoul(text, &text, 10);
}

static void VKAPI_CALL get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all)
{
    properties_below(physical, all);
    char *offer = getenv("BELOW_CONTROLS");
    for (VkBaseOutStructure *item = all->pNext; item && offer; item = item->pNext)
        if (item->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES)
            offer_controls((void *)item, offer);
}

static void write_shader(const VkShaderModuleCreateInfo *info)
{
    static unsigned count;
    char name[32];
    snprintf(name, sizeof name, "below-%u.spv", count++);
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(info->pCode, info->codeSize, 1, file) != 1 || fclose(file) != 0)
        abort();
}

static VkResult VKAPI_CALL create_module(VkDevice device, const VkShaderModuleCreateInfo *given,
                                         const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    write_shader(given);
    uint32_t *code = malloc(given->codeSize);
    if (!code)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    bool contracts = getenv("BELOW_CONTRACTS");
    uint32_t *end = mempcpy(code, given->pCode, HEADER_WORDS * sizeof *code);
    FOR_INSTRUCTIONS (inst, given->pCode + HEADER_WORDS, given->pCode + given->codeSize / sizeof *code)
        if (!contracts || opcode_of(inst) != SpvOpDecorate || inst[2] != SpvDecorationNoContraction)
            end = mempcpy(end, inst, length_of(inst) * sizeof *code);
    VkShaderModuleCreateInfo info = {given->sType, .codeSize = (size_t)(end - code) * sizeof *code, .pCode = code};
    PFN_vkCreateShaderModule create = (PFN_vkCreateShaderModule)find_below_for_device(device, "vkCreateShaderModule");
    VkResult result = create(device, &info, allocator, module);
    free(code);
    return result;
}

#define ANSWER(call, function)                                                                                         \
    if (strcmp(name, "vk" #call) == 0)                                                                                 \
    return (PFN_vkVoidFunction)(function)

static PFN_vkVoidFunction VKAPI_CALL find_for_device(VkDevice device, const char *name)
{
    ANSWER(GetDeviceProcAddr, find_for_device);
    ANSWER(CreateShaderModule, create_module);
    return find_below_for_device(device, name);
}

static PFN_vkVoidFunction VKAPI_CALL find_for_instance(VkInstance instance, const char *name)
{
    ANSWER(GetInstanceProcAddr, find_for_instance);
    ANSWER(CreateInstance, create_instance);
    ANSWER(CreateDevice, create_device);
    ANSWER(GetPhysicalDeviceFeatures, get_features);
    ANSWER(GetPhysicalDeviceProperties2, get_properties);
    ANSWER(GetPhysicalDeviceQueueFamilyProperties, get_families);
    return find_below ? find_below(instance, name) : NULL;
}

__attribute__((visibility("default"))) VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = find_for_instance;
    pVersionStruct->pfnGetDeviceProcAddr = find_for_device;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
