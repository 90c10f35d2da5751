// What the loader calls: the making and the end of instances and devices, and the finding of functions.
#include "layers/vulkan/layer.h"

#include <stdlib.h>

enum { MAX_FAMILIES = 32 };

// VkLayerInstanceCreateInfo and VkLayerDeviceCreateInfo start alike, so this finds either.
static void *find_loader_info(const void *chain, VkStructureType type, VkLayerFunction function)
{
    VkLayerDeviceCreateInfo *info = find_in_chain(chain, type);
    while (info && info->function != function)
        info = find_in_chain(info->pNext, type);
    return info;
}

static VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                                           VkInstance *handle)
{
    VkLayerInstanceCreateInfo *link =
        find_loader_info(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
    struct instance *instance = link ? calloc(1, sizeof *instance) : NULL;
    if (!instance)
        return link ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_ERROR_INITIALIZATION_FAILED;
    instance->find = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    instance->version = info->pApplicationInfo ? info->pApplicationInfo->apiVersion : 0;
    instance->has_properties_2 = is_listed(VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME,
                                           info->ppEnabledExtensionNames, info->enabledExtensionCount);
    note_float_mode();
    VkResult result = ((PFN_vkCreateInstance)instance->find(NULL, "vkCreateInstance"))(info, allocator, handle);
    if (result != VK_SUCCESS) {
        free(instance);
        return result;
    }
    instance->handle = *handle;
#define FIND_FOR_INSTANCE(name) instance->name = (PFN_vk##name)instance->find(*handle, "vk" #name);
    INSTANCE_CALLS(FIND_FOR_INSTANCE)
    add_record(&instance->record, *handle);
    note_arrival();
    return VK_SUCCESS;
}

static void VKAPI_CALL destroy_instance(VkInstance handle, const VkAllocationCallbacks *allocator)
{
    struct instance *instance = remove_record(handle);
    if (instance)
        instance->DestroyInstance(handle, allocator);
    free(instance);
}

// Lavapipe 22.3 starts its threads here, and they inherit the caller's floating-point mode
// (test_a_process_that_flushes_has_an_answer_of_its_own).
static VkResult VKAPI_CALL enumerate_devices(VkInstance handle, uint32_t *count, VkPhysicalDevice *devices)
{
    note_float_mode();
    return ((const struct instance *)find_record(handle))->EnumeratePhysicalDevices(handle, count, devices);
}

// The family of the first queue that the program asks for and that has the `ability`, or NO_FAMILY.
static uint32_t find_family(const struct instance *instance, VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                            VkQueueFlagBits ability)
{
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = 0;
    instance->GetPhysicalDeviceQueueFamilyProperties(physical, &count, NULL);
    count = count < MAX_FAMILIES ? count : MAX_FAMILIES;
    instance->GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < info->queueCreateInfoCount; i++) {
        uint32_t family = info->pQueueCreateInfos[i].queueFamilyIndex;
        if (!info->pQueueCreateInfos[i].flags && family < count && families[family].queueFlags & ability)
            return family;
    }
    return NO_FAMILY;
}

static void prepare_device(struct device *device, const struct instance *instance, VkPhysicalDevice physical,
                           const VkDeviceCreateInfo *info)
{
#define FIND_FOR_DEVICE(name) device->name = (__typeof__(device->name))device->find(device->handle, "vk" #name);
    DEVICE_CALLS(FIND_FOR_DEVICE)
    FIND_FOR_DEVICE(CreateShadersEXT)
    FIND_FOR_DEVICE(GetShaderBinaryDataEXT)
    FIND_FOR_DEVICE(GetPipelineKeyKHR)
    FIND_FOR_DEVICE(CreatePipelineBinariesKHR)
    instance->GetPhysicalDeviceProperties(physical, &device->properties);
    device->has_half = enables_half(info);

    const VkLayerDeviceCreateInfo *loader =
        find_loader_info(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LOADER_DATA_CALLBACK);
    struct queues queues = {{device->handle, .preferred_memory = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                             .adopt = loader ? loader->u.pfnSetDeviceLoaderData : NULL},
                            loader ? find_family(instance, physical, info, VK_QUEUE_COMPUTE_BIT) : NO_FAMILY,
                            loader ? find_family(instance, physical, info, VK_QUEUE_GRAPHICS_BIT) : NO_FAMILY};
    instance->GetPhysicalDeviceMemoryProperties(physical, &queues.compute.memory);
    choose_code(device, &queues);
    trace_device(device);
}

static VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                         const VkAllocationCallbacks *allocator, VkDevice *handle)
{
    const struct instance *instance = find_record(physical);
    VkLayerDeviceCreateInfo *link =
        find_loader_info(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LAYER_LINK_INFO);
    if (!instance || !link)
        return VK_ERROR_INITIALIZATION_FAILED;
    struct device *device = calloc(1, sizeof *device);
    if (!device)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(instance->handle, "vkCreateDevice");
    device->find = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    struct device_request request;
    request_features(instance, physical, info, &request);
    const char **extensions = NULL;
    device->controls = request_controls(instance, physical, &request.info, &extensions);
    VkResult result = create(physical, &request.info, allocator, handle);
    free(extensions);
    free(request.copies);
    if (result != VK_SUCCESS) {
        free(device);
        return result;
    }
    device->handle = *handle;
    device->features = request.features;
    device->emulates_double = request.emulates_double;
    prepare_device(device, instance, physical, info);
    add_record(&device->record, *handle);
    return VK_SUCCESS;
}

static void VKAPI_CALL destroy_device(VkDevice handle, const VkAllocationCallbacks *allocator)
{
    struct device *device = remove_record(handle);
    if (!device)
        return;
    device->DestroyDevice(handle, allocator);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        clcspv_options_destroy(device->choices[stage].options);
    free(device->losses.text);
    free(device);
}

// The layer offers no function that those below it lack.
static PFN_vkVoidFunction hooked(const char *name, PFN_vkVoidFunction below)
{
    PFN_vkVoidFunction own = find_shader_hook(name);
    own = own ? own : find_cache_hook(name);
    own = own ? own : find_feature_hook(name);
    return below && own ? own : below;
}

static PFN_vkVoidFunction VKAPI_CALL find_for_device(VkDevice handle, const char *name)
{
    static const struct hook hooks[] = {HOOK(GetDeviceProcAddr, find_for_device), HOOK(DestroyDevice, destroy_device)};
    PFN_vkVoidFunction own = find_hook(hooks, COUNT_OF(hooks), name);
    const struct device *device = find_record(handle);
    return own || !device ? own : hooked(name, device->find(handle, name));
}

static PFN_vkVoidFunction VKAPI_CALL find_for_instance(VkInstance handle, const char *name)
{
    static const struct hook hooks[] = {
        HOOK(GetInstanceProcAddr, find_for_instance),
        HOOK(GetDeviceProcAddr, find_for_device),
        HOOK(CreateInstance, create_instance),
        HOOK(DestroyInstance, destroy_instance),
        HOOK(EnumeratePhysicalDevices, enumerate_devices),
        HOOK(CreateDevice, create_device),
        HOOK(DestroyDevice, destroy_device),
    };
    PFN_vkVoidFunction own = find_hook(hooks, COUNT_OF(hooks), name);
    const struct instance *instance = own ? NULL : find_record(handle);
    return instance ? hooked(name, instance->find(handle, name)) : own;
}

__attribute__((visibility("default"))) VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    if (pVersionStruct->loaderLayerInterfaceVersion < 2)
        return VK_ERROR_INITIALIZATION_FAILED;
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = find_for_instance;
    pVersionStruct->pfnGetDeviceProcAddr = find_for_device;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
