// Each identifier by which a program keeps compiled code gets the layer's mark, by exclusive or. A cache's header gets
// it on the way out and loses it on the way in, so the driver itself turns away one that was made with other builtins.
#include "layers/shared/cache.h"
#include "layers/vulkan/layer.h"

#include <pthread.h>
#include <stdlib.h>

enum { HEADER_SIZE = 32, UUID_IN_HEADER = 16 };

static uint8_t the_mark[SHA256_DIGEST_LENGTH];

static void make_mark(void)
{
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, session()->stamp, strlen(session()->stamp));
    SHA256Final(the_mark, &hash);
}

const uint8_t *layer_mark(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_mark);
    return the_mark;
}

static void mark(uint8_t *identifier)
{
    for (size_t i = 0; i < VK_UUID_SIZE; i++)
        identifier[i] ^= layer_mark()[i];
}

static void VKAPI_CALL get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties)
{
    ((const struct instance *)find_record(physical))->GetPhysicalDeviceProperties(physical, properties);
    mark(properties->pipelineCacheUUID);
}

static void mark_properties(VkPhysicalDeviceProperties2 *all)
{
    VkPhysicalDeviceShaderModuleIdentifierPropertiesEXT *modules =
        find_in_chain(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_MODULE_IDENTIFIER_PROPERTIES_EXT);
    struct shader_object_properties *objects = find_in_chain(all, (VkStructureType)SHADER_OBJECT_PROPERTIES);
    mark(all->properties.pipelineCacheUUID);
    if (modules)
        mark(modules->shaderModuleIdentifierAlgorithmUUID);
    if (objects)
        mark(objects->shaderBinaryUUID);
}

static void VKAPI_CALL get_properties_2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all)
{
    ((const struct instance *)find_record(physical))->GetPhysicalDeviceProperties2(physical, all);
    mark_properties(all);
}

static void VKAPI_CALL get_properties_2_khr(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all)
{
    ((const struct instance *)find_record(physical))->GetPhysicalDeviceProperties2KHR(physical, all);
    mark_properties(all);
}

static VkResult VKAPI_CALL create_cache(VkDevice handle, const VkPipelineCacheCreateInfo *given,
                                        const VkAllocationCallbacks *allocator, VkPipelineCache *cache)
{
    const struct device *device = find_record(handle);
    VkPipelineCacheCreateInfo info = *given;
    uint8_t *data = info.initialDataSize >= HEADER_SIZE ? malloc(info.initialDataSize) : NULL;
    if (data)
        mark((uint8_t *)memcpy(data, info.pInitialData, info.initialDataSize) + UUID_IN_HEADER);
    info.pInitialData = data;
    info.initialDataSize = data ? info.initialDataSize : 0;
    VkResult result = device->CreatePipelineCache(handle, &info, allocator, cache);
    free(data);
    return result;
}

static VkResult VKAPI_CALL get_cache(VkDevice handle, VkPipelineCache cache, size_t *size, void *data)
{
    VkResult result = ((const struct device *)find_record(handle))->GetPipelineCacheData(handle, cache, size, data);
    if (result >= VK_SUCCESS && data && *size >= HEADER_SIZE)
        mark((uint8_t *)data + UUID_IN_HEADER);
    return result;
}

static VkResult VKAPI_CALL get_shader_binary(VkDevice handle, shader_object object, size_t *size, void *data)
{
    const struct device *device = find_record(handle);
    if (data && *size < VK_UUID_SIZE) {
        *size = 0;
        return VK_INCOMPLETE;
    }
    size_t own = data ? *size - VK_UUID_SIZE : 0;
    VkResult result = device->GetShaderBinaryDataEXT(handle, object, &own, data ? (char *)data + VK_UUID_SIZE : NULL);
    *size = result == VK_SUCCESS ? own + VK_UUID_SIZE : 0;
    if (result == VK_SUCCESS && data)
        memcpy(data, layer_mark(), VK_UUID_SIZE);
    return result;
}

static VkResult VKAPI_CALL get_pipeline_key(VkDevice handle, const void *info, struct pipeline_key *key)
{
    VkResult result = ((const struct device *)find_record(handle))->GetPipelineKeyKHR(handle, info, key);
    if (result == VK_SUCCESS)
        mark(key->key);
    return result;
}

// The driver's own cache would answer a description that holds code with a binary of that code, unlinked.
static VkResult VKAPI_CALL create_binaries(VkDevice handle, const struct pipeline_binary_info *info,
                                           const VkAllocationCallbacks *allocator,
                                           struct pipeline_binary_handles *binaries)
{
    const struct device *device = find_record(handle);
    if (!info->pPipelineCreateInfo)
        return device->CreatePipelineBinariesKHR(handle, info, allocator, binaries);
    binaries->pipelineBinaryCount = 0;
    return (VkResult)PIPELINE_BINARY_MISSING;
}

PFN_vkVoidFunction find_cache_hook(const char *name)
{
    static const struct hook hooks[] = {
        HOOK(GetPhysicalDeviceProperties, get_properties),
        HOOK(GetPhysicalDeviceProperties2, get_properties_2),
        HOOK(GetPhysicalDeviceProperties2KHR, get_properties_2_khr),
        HOOK(CreatePipelineCache, create_cache),
        HOOK(GetPipelineCacheData, get_cache),
        HOOK(GetShaderBinaryDataEXT, get_shader_binary),
        HOOK(GetPipelineKeyKHR, get_pipeline_key),
        HOOK(CreatePipelineBinariesKHR, create_binaries),
    };
    return find_hook(hooks, COUNT_OF(hooks), name);
}
