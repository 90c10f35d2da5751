// Adds to a new device the features that the builtins need, and offers double where the layer does that in software.
#include "api/library.h"
#include "env/options.h"
#include "vulkan_layer/layer.h"

#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

// More than any structure that may stand in the chain of a device.
enum { ROOM = 1024 };

// The program's chain may be read-only, and a structure newer than the layer has a size that it cannot know. So each up
// to `last` is copied with what follows it, by a call that stops where the memory does. Gives the copy of `last`.
static void *copy_chain(struct device_request *request, const void *last)
{
    size_t count = 1;
    for (const VkBaseInStructure *item = request->info.pNext; item != last; item = item->pNext)
        count++;
    char *copies = request->copies = calloc(count, ROOM);
    const VkBaseInStructure *item = request->info.pNext;
    for (size_t i = 0; copies && i < count; i++, item = item->pNext) {
        VkBaseInStructure *copy = (void *)(copies + i * ROOM);
        if (process_vm_readv(getpid(), &(struct iovec){copy, ROOM}, 1, &(struct iovec){(void *)item, ROOM}, 1, 0) <= 0)
            return NULL;
        if (item != last)
            copy->pNext = (void *)(copies + (i + 1) * ROOM);
    }
    if (!copies)
        return NULL;
    request->info.pNext = copies;
    return copies + (count - 1) * ROOM;
}

static bool offers_double(void)
{
    return !session()->fault && session()->options->link.soft_double;
}

// Strict arithmetic may work out an Fma in double.
static bool works_in_double(const struct session *s)
{
    return is_strict(s->options) || s->options->link.correctly_rounded || s->libraries[1]->library.works_in_double;
}

void request_features(const struct instance *instance, VkPhysicalDevice physical, const VkDeviceCreateInfo *given,
                      struct device_request *request)
{
    *request = (struct device_request){.info = *given};
    const VkPhysicalDeviceFeatures2 *chained =
        find_in_chain(given->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    if (chained || given->pEnabledFeatures)
        request->features = chained ? chained->features : *given->pEnabledFeatures;
    if (session()->fault)
        return;

    VkPhysicalDeviceFeatures offered;
    VkPhysicalDeviceFeatures wanted = request->features;
    instance->GetPhysicalDeviceFeatures(physical, &offered);
    wanted.shaderInt64 |= offered.shaderInt64;
    wanted.shaderInt16 |= offered.shaderInt16;
    wanted.shaderFloat64 |= offered.shaderFloat64 && works_in_double(session());
    request->emulates_double = !offered.shaderFloat64 && offers_double();
    if (request->emulates_double)
        wanted.shaderFloat64 = VK_FALSE;
    else if (wanted.shaderFloat64 && !offered.shaderFloat64)
        warn("the program asks for shaderFloat64, which the device lacks; --soft-double does that in software");
    if (memcmp(&wanted, &request->features, sizeof wanted) == 0)
        return;

    VkPhysicalDeviceFeatures2 *copy = chained ? copy_chain(request, chained) : NULL;
    if (copy)
        copy->features = wanted;
    else if (!chained)
        request->info.pEnabledFeatures = &request->features;
    if (copy || !chained)
        request->features = wanted;
}

bool enables_half(const VkDeviceCreateInfo *info)
{
    const VkPhysicalDeviceVulkan12Features *core =
        find_in_chain(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    const VkPhysicalDeviceShaderFloat16Int8Features *own =
        find_in_chain(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES);
    return (core && core->shaderFloat16) || (own && own->shaderFloat16);
}

static void VKAPI_CALL get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *features)
{
    ((const struct instance *)find_record(physical))->GetPhysicalDeviceFeatures(physical, features);
    features->shaderFloat64 |= offers_double();
}

static void VKAPI_CALL get_features_2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *all)
{
    ((const struct instance *)find_record(physical))->GetPhysicalDeviceFeatures2(physical, all);
    all->features.shaderFloat64 |= offers_double();
}

static void VKAPI_CALL get_features_2_khr(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *all)
{
    ((const struct instance *)find_record(physical))->GetPhysicalDeviceFeatures2KHR(physical, all);
    all->features.shaderFloat64 |= offers_double();
}

PFN_vkVoidFunction find_feature_hook(const char *name)
{
    static const struct hook hooks[] = {
        HOOK(GetPhysicalDeviceFeatures, get_features),
        HOOK(GetPhysicalDeviceFeatures2, get_features_2),
        HOOK(GetPhysicalDeviceFeatures2KHR, get_features_2_khr),
    };
    return find_hook(hooks, COUNT_OF(hooks), name);
}
