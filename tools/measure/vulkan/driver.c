#include "measure/vulkan/driver.h"

#include "measure/shown.h"

#include <dlfcn.h>

enum { MAX_DEVICES = 16, MAX_FAMILIES = 16 };

#define CALL(d, name) ((PFN_vk##name)(d)->find((d)->instance, "vk" #name))

void check_vulkan(VkResult result, const char *step)
{
    if (result != VK_SUCCESS)
        die("%s failed with Vulkan error %d", step, result);
}

static void open_instance(struct vulkan_driver *d)
{
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
    if (!loader)
        die("cannot load Vulkan, which the package libvulkan1 has: %s", dlerror());
    d->find = (PFN_vkGetInstanceProcAddr)dlsym(loader, "vkGetInstanceProcAddr");
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, NULL, tool_name,
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    if (CALL(d, CreateInstance)(&info, NULL, &d->instance) != VK_SUCCESS)
        die("no Vulkan driver; install one such as mesa-vulkan-drivers, or name one in VK_ICD_FILENAMES");
}

static bool describe(struct vulkan_driver *d, VkPhysicalDevice physical, struct device *device)
{
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    const VkPhysicalDeviceProperties *p = &all.properties;
    CALL(d, GetPhysicalDeviceProperties)(physical, &all.properties);
    if (p->apiVersion < VK_API_VERSION_1_2)
        return false;
    CALL(d, GetPhysicalDeviceProperties2)(physical, &all);
    *device->name = *d->version = *d->spirv_versions = '\0';
    append(device->name, sizeof device->name, "Vulkan: %s, ", shown(p->deviceName).text);
    append(device->name, sizeof device->name, "%s", shown(driver.driverInfo).text);
    append(d->version, sizeof d->version, "%.*s", NAME_PART_SIZE, driver.driverName);
    for (int minor = 0; minor <= (p->apiVersion < VK_API_VERSION_1_3 ? 5 : 6); minor++)
        append(d->spirv_versions, sizeof d->spirv_versions, "SPIR-V_1.%d ", minor);
    d->largest_group = p->limits.maxComputeWorkGroupInvocations;
    return true;
}

static VkPhysicalDevice find_device(struct vulkan_driver *d, struct device *device, const char *wanted)
{
    VkPhysicalDevice all[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (CALL(d, EnumeratePhysicalDevices)(d->instance, &count, all) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (describe(d, all[i], device) && strstr(device->name, wanted))
            return all[i];
    die(*wanted ? "no device of Vulkan 1.2 or later has '%s' in its name" : "no device has Vulkan 1.2 or later%s",
        wanted);
}

static uint32_t find_family(const struct vulkan_driver *d, VkPhysicalDevice physical, const struct device *device)
{
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    CALL(d, GetPhysicalDeviceQueueFamilyProperties)(physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT)
            return i;
    die("%s cannot run compute shaders", device->name);
}

void open_driver(struct vulkan_driver *d, struct device *device, const char *wanted)
{
    open_instance(d);
    VkPhysicalDevice physical = find_device(d, device, wanted);
    VkPhysicalDevice16BitStorageFeatures storage = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES};
    VkPhysicalDeviceShaderFloat16Int8Features narrow = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
                                                        .pNext = &storage};
    VkPhysicalDeviceFeatures2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &narrow};
    CALL(d, GetPhysicalDeviceFeatures2)(physical, &all);
    // Some of the others, such as robust access, cost time.
    all.features = (VkPhysicalDeviceFeatures){.shaderFloat64 = all.features.shaderFloat64,
                                              .shaderInt64 = all.features.shaderInt64,
                                              .shaderInt16 = all.features.shaderInt16};
    device->has_long = all.features.shaderInt64;
    device->has_type[HALF] = narrow.shaderFloat16 && all.features.shaderInt16 && storage.storageBuffer16BitAccess;
    device->has_type[FLOAT] = true;
    device->has_type[DOUBLE] = all.features.shaderFloat64 && all.features.shaderInt64;

    struct compute *c = &d->compute;
    c->family = find_family(d, physical, device);
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = c->family,
                                     .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &all, .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    check_vulkan(CALL(d, CreateDevice)(physical, &info, NULL, &c->device), "vkCreateDevice");
    CALL(d, GetPhysicalDeviceMemoryProperties)(physical, &c->memory);
    check_vulkan(open_compute(c, CALL(d, GetDeviceProcAddr)), "preparing the device");
}

void close_driver(const struct vulkan_driver *d)
{
    close_compute(&d->compute);
    CALL(d, DestroyDevice)(d->compute.device, NULL);
    CALL(d, DestroyInstance)(d->instance, NULL);
}
