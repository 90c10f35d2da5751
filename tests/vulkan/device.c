// Opens the first device, with every feature that the tests' shaders ask for and none that only the builtins need.
#include "runner.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHADER_OBJECT_FEATURES = 1000482000, MAINTENANCE_5_FEATURES = 1000470000, MAX_EXTENSIONS = 512 };

struct one_feature {
    VkStructureType sType;
    void *pNext;
    VkBool32 feature;
};

struct chain {
    struct one_feature objects, inline_code, rendering;
    VkPhysicalDeviceShaderFloat16Int8Features narrow;
    VkPhysicalDeviceFeatures2 core;
};

void check(VkResult result, const char *call)
{
    if (result != VK_SUCCESS) {
        fprintf(stderr, "%s gave %d\n", call, result);
        exit(1);
    }
}

static bool has_extension(const struct runner *r, const char *name)
{
    static VkExtensionProperties all[MAX_EXTENSIONS];
    uint32_t count = MAX_EXTENSIONS;
    CHECK(CALL(r, EnumerateDeviceExtensionProperties)(r->physical, NULL, &count, all));
    while (count && strcmp(all[count - 1].extensionName, name) != 0)
        count--;
    return count;
}

static VkPhysicalDeviceFeatures choose_features(const struct runner *r)
{
    VkPhysicalDeviceFeatures offered;
    CALL(r, GetPhysicalDeviceFeatures)(r->physical, &offered);
    bool has_integers = !getenv("LEAVE_INTEGERS");
    return (VkPhysicalDeviceFeatures){.vertexPipelineStoresAndAtomics =
                                          r->draws && offered.vertexPipelineStoresAndAtomics,
                                      .fragmentStoresAndAtomics = r->draws,
                                      .shaderFloat64 = offered.shaderFloat64,
                                      .shaderInt64 = has_integers && offered.shaderInt64,
                                      .shaderInt16 = has_integers && offered.shaderInt16};
}

static void create_device(struct runner *r, VkDeviceCreateInfo info)
{
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    info.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO;
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &queue;
    CHECK(CALL(r, CreateDevice)(r->physical, &info, NULL, &r->c.device));
}

static void open_old_device(struct runner *r)
{
    VkPhysicalDeviceFeatures features = choose_features(r);
    create_device(r, (VkDeviceCreateInfo){.pEnabledFeatures = &features});
}

// The chain is read-only, and nothing is mapped after it.
static void open_device(struct runner *r, bool has_objects)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct chain *c = (struct chain *)(pages + page) - 1;
    c->narrow.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES;
    c->core = (VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &c->narrow};
    CALL(r, GetPhysicalDeviceFeatures2)(r->physical, &c->core);
    c->core = (VkPhysicalDeviceFeatures2){c->core.sType, NULL, choose_features(r)};
    c->narrow.pNext = &c->core;
    c->rendering = (struct one_feature){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, &c->narrow, true};
    c->inline_code = (struct one_feature){(VkStructureType)MAINTENANCE_5_FEATURES, &c->rendering, true};
    c->objects = (struct one_feature){(VkStructureType)SHADER_OBJECT_FEATURES, &c->inline_code, true};
    mprotect(pages, page, PROT_READ);
    mprotect(pages + page, page, PROT_NONE);

    const char *const extensions[] = {"VK_KHR_maintenance5", "VK_EXT_shader_object"};
    uint32_t count = has_objects ? 2 : has_extension(r, *extensions);
    const void *chain = count == 2 ? &c->objects : count ? &c->inline_code : &c->rendering;
    create_device(
        r, (VkDeviceCreateInfo){.pNext = chain, .enabledExtensionCount = count, .ppEnabledExtensionNames = extensions});
    munmap(pages, 2 * page);
}

// As a sandbox does.
static void refuse_process_vm_readv(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_process_vm_readv, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    bool is_set =
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
    check(is_set ? VK_SUCCESS : VK_ERROR_UNKNOWN, "seccomp");
}

// As the start-up code of a program that was linked with -ffast-math does.
static void flush_to_zero(void)
{
#if defined(__x86_64__)
    enum { DENORMALS_ARE_ZERO = 1 << 6, FLUSH_TO_ZERO = 1 << 15 };
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | DENORMALS_ARE_ZERO | FLUSH_TO_ZERO);
#else
    check(VK_ERROR_FEATURE_NOT_PRESENT, "flush_to_zero");
#endif
}

// OLD_VULKAN is the instance's minor version, 0 or 1, and INSTANCE_EXTENSION the name of one to enable.
void open_runner(struct runner *r, bool has_objects)
{
    if (getenv("SANDBOX"))
        refuse_process_vm_readv();
    if (getenv("FLUSH_TO_ZERO"))
        flush_to_zero();
    const char *minor = getenv("OLD_VULKAN");
    const char *extension = getenv("INSTANCE_EXTENSION");
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_MAKE_API_VERSION(0, 1, minor ? *minor - '0' : 3, 0)};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application,
                                 .enabledExtensionCount = extension != NULL, .ppEnabledExtensionNames = &extension};
    CHECK(CALL(r, CreateInstance)(&info, NULL, &r->instance));
    CHECK(CALL(r, EnumeratePhysicalDevices)(r->instance, &(uint32_t){1}, &r->physical));
    if (minor)
        open_old_device(r);
    else
        open_device(r, has_objects);
    CALL(r, GetPhysicalDeviceMemoryProperties)(r->physical, &r->c.memory);
    CHECK(open_compute(&r->c, CALL(r, GetDeviceProcAddr)));
    CHECK(open_buffer(&r->c, r->size, &r->buffer));
}

void close_runner(const struct runner *r)
{
    close_buffer(&r->c, &r->buffer);
    close_compute(&r->c);
    CALL(r, DestroyDevice)(r->c.device, NULL);
    CALL(r, DestroyInstance)(r->instance, NULL);
}

VkShaderModuleCreateInfo module_info(struct bytes code)
{
    return (VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size,
                                      .pCode = (void *)code.data};
}
