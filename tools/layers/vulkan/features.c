// Adds to a new device the features that the builtins and the check need, and offers double where the layer does that
// in software.
#include "api/library.h"
#include "env/options.h"
#include "layers/vulkan/layer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

// More than any structure that may stand in the chain of a device. It divides the size of a page.
enum { ROOM = 1024 };

// Copies ROOM bytes, or as many as can be read, by way of a pipe: the kernel answers an address that is not readable
// with an error. A sanitiser would stop at write(), which is here given more than the structure.
static bool copy_readable(const int ends[2], char *to, const char *from)
{
    long first = (long)(ROOM - (uintptr_t)from % ROOM);
    if (syscall(SYS_write, ends[1], from, first) != first)
        return false;
    long second = syscall(SYS_write, ends[1], from + first, ROOM - first);
    if (second < 0 && errno != EFAULT)
        return false;
    long size = first + (second > 0 ? second : 0);
    return read(ends[0], to, (size_t)size) == size;
}

// The program's chain may be read-only, and a structure newer than the layer has a size that the layer cannot know. So
// each structure before `features` is copied with the bytes that follow it. Gives the copy of `features`, or NULL.
static VkPhysicalDeviceFeatures2 *copy_chain(struct device_request *request, const VkPhysicalDeviceFeatures2 *features)
{
    size_t count = 0;
    for (const VkBaseInStructure *item = request->info.pNext; item != (const void *)features; item = item->pNext)
        count++;
    char *copies = request->copies = calloc(count + 1, ROOM);
    int ends[2];
    if (!copies || pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return NULL;
    size_t done = 0;
    for (const VkBaseInStructure *item = request->info.pNext;
         done < count && copy_readable(ends, copies + done * ROOM, (const char *)item); item = item->pNext, done++)
        ((VkBaseInStructure *)(void *)(copies + done * ROOM))->pNext = (void *)(copies + (done + 1) * ROOM);
    close(ends[0]);
    close(ends[1]);
    if (done < count)
        return NULL;
    request->info.pNext = copies;
    return memcpy(copies + count * ROOM, features, sizeof *features);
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
    wanted.vertexPipelineStoresAndAtomics |= offered.vertexPipelineStoresAndAtomics;
    wanted.fragmentStoresAndAtomics |= offered.fragmentStoresAndAtomics;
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
    else
        warn("cannot enable the features that the builtins need, for lack of memory or of a pipe");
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
