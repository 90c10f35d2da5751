// Runs shader.comp on the first Vulkan device, from each module given, and prints the largest errors in ULP.
// Usage: shader SHADER.spv...
#include "base/files.h"
#include "vulkan/compute.h"

#include <math.h>
#include <stdlib.h>

enum { COUNT = 1 << 16, GROUP = 64, FUNCTIONS = 4 };

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name);
#define CALL(name) ((PFN_vk##name)vkGetInstanceProcAddr(instance, "vk" #name))

static VkInstance instance;

static void check(VkResult result, const char *what)
{
    if (result != VK_SUCCESS) {
        fprintf(stderr, "shader: cannot %s (Vulkan error %d)\n", what, result);
        exit(1);
    }
}

static void open_device(struct compute *c)
{
    VkInstanceCreateInfo plain = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    check(CALL(CreateInstance)(&plain, NULL, &instance), "find a driver");
    VkPhysicalDevice physical = NULL;
    CALL(EnumeratePhysicalDevices)(instance, &(uint32_t){1}, &physical);
    check(physical ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED, "find a device");
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    check(CALL(CreateDevice)(physical, &info, NULL, &c->device), "open the device");
    CALL(GetPhysicalDeviceMemoryProperties)(physical, &c->memory);
    check(open_compute(c, CALL(GetDeviceProcAddr)), "prepare the device");
}

static float argument(int i)
{
    return 80 * (float)(i + 1) / COUNT;
}

static void measure(const struct compute *c, const struct compute_buffer *buffer, const char *path)
{
    float(*values)[FUNCTIONS] = buffer->data;
    for (int i = 0; i < COUNT; i++)
        values[i][0] = argument(i);
    struct bytes code;
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(read_file(path, &code) ? VK_SUCCESS : VK_ERROR_UNKNOWN, "read the module");
    check(create_pipeline(c, (void *)code.data, code.size, "main", &pipeline), "build the shader");
    check(run_pipeline(c, pipeline, (VkBuffer[MAX_BINDINGS]){buffer->buffer}, COUNT / GROUP, 1), "run it");
    c->DestroyPipeline(c->device, pipeline, NULL);
    free(code.data);

    double worst[FUNCTIONS] = {0};
    for (int i = 0; i < COUNT; i++) {
        double x = argument(i);
        const double exact[FUNCTIONS] = {exp(x), log(x), sin(x), pow(x, 13.5)};
        for (int k = 0; k < FUNCTIONS; k++)
            worst[k] = fmax(worst[k], fabs(values[i][k] - exact[k]) / ldexp(1, ilogb(exact[k] + 0x1p-126) - 23));
    }
    printf("%10.2f %10.2f %10.2f %12.2f   %s\n", worst[0], worst[1], worst[2], worst[3], path);
}

int main(int argc, char **argv)
{
    struct compute c = {0};
    struct compute_buffer buffer;
    open_device(&c);
    check(open_buffer(&c, sizeof(float[COUNT][FUNCTIONS]), &buffer), "make a buffer");
    printf("%10s %10s %10s %12s   largest error in ULP, for x up to 80\n", "exp(x)", "log(x)", "sin(x)",
           "pow(x, 13.5)");
    for (int i = 1; i < argc; i++)
        measure(&c, &buffer, argv[i]);
    close_buffer(&c, &buffer);
    close_compute(&c);
    CALL(DestroyDevice)(c.device, NULL);
    CALL(DestroyInstance)(instance, NULL);
    return 0;
}
