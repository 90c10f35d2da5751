// Opens the first device, with the features that a user's shader may need.
#include "worker.h"

#include <stdarg.h>
#include <stdlib.h>

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("shader-worker: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void check(VkResult result, const char *call)
{
    if (result < VK_SUCCESS)
        fail("%s gave VkResult %d", call, result);
}

void open_worker(struct worker *w)
{
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    CHECK(CALL(w, CreateInstance)(&instance, NULL, &w->instance));
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    CHECK(CALL(w, EnumeratePhysicalDevices)(w->instance, &(uint32_t){1}, &physical));
    if (!physical)
        fail("the driver has no device");

    VkPhysicalDeviceFeatures offered;
    CALL(w, GetPhysicalDeviceFeatures)(physical, &offered);
    VkPhysicalDeviceFeatures features = {.vertexPipelineStoresAndAtomics = true,
                                         .fragmentStoresAndAtomics = true,
                                         .shaderFloat64 = offered.shaderFloat64,
                                         .shaderInt64 = offered.shaderInt64};
    // Statistics are also asked of shaders in the narrow types.
    features.shaderInt16 = w->wants_statistics;
    VkPhysicalDeviceVulkan11Features shorts = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                               .storageBuffer16BitAccess = true};
    VkPhysicalDeviceVulkan12Features narrow = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &shorts,
                                               .storageBuffer8BitAccess = true, .shaderFloat16 = true,
                                               .shaderInt8 = true};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, &narrow, true};
    const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 w->wants_statistics ? &statistics : NULL,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue,
                                 .enabledExtensionCount = w->wants_statistics,
                                 .ppEnabledExtensionNames = &extension,
                                 .pEnabledFeatures = &features};
    CHECK(CALL(w, CreateDevice)(physical, &device, NULL, &w->c.device));
    CALL(w, GetPhysicalDeviceMemoryProperties)(physical, &w->c.memory);
    CHECK(open_compute(&w->c, CALL(w, GetDeviceProcAddr)));
    CHECK(open_drawing(&w->c));
}

void close_worker(const struct worker *w)
{
    for (int i = 0; i < BUFFERS; i++)
        close_buffer(&w->c, &w->buffers[i]);
    close_compute(&w->c);
    CALL(w, DestroyDevice)(w->c.device, NULL);
    CALL(w, DestroyInstance)(w->instance, NULL);
}
