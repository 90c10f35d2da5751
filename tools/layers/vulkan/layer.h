// The Vulkan layer. It links each shader on its way to the driver, and wraps no handle. What it knows of an instance or
// a device is fixed when that is made, so only the list of them needs a lock.
#ifndef CLCSPV_VULKAN_LAYER_H
#define CLCSPV_VULKAN_LAYER_H

#include "base/files.h"
#include "env/options.h"
#include "layers/check/findings.h"
#include "layers/shared/policy.h"
#include "layers/shared/session.h"
#include "layers/shared/trace.h"
#include "layers/vulkan/newer.h"
#include "spirv/module.h"

// clang-format off
#define INSTANCE_CALLS(X)                                                                                              \
    X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) \
    X(DestroyInstance) X(GetPhysicalDeviceFeatures) X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceFeatures2KHR)     \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2)                                                     \
    X(GetPhysicalDeviceProperties2KHR) X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties)
#define DEVICE_CALLS(X)                                                                                                \
    X(DestroyDevice) X(CreateShaderModule) X(DestroyShaderModule) X(GetShaderModuleCreateInfoIdentifierEXT)            \
    X(CreateComputePipelines) X(CreateGraphicsPipelines) X(CreateRayTracingPipelinesKHR)                               \
    X(CreateRayTracingPipelinesNV) X(CreatePipelineCache) X(GetPipelineCacheData)
// clang-format on

// The first member of an instance or a device. All of its dispatchable handles point to the same word, which is the
// key.
struct record {
    void *key;
    struct record *next;
};

// The calls are those of the next layer, or of the driver.
struct instance {
    struct record record;
    VkInstance handle;
    PFN_vkGetInstanceProcAddr find;
    uint32_t version;      // that the program asked for
    bool has_properties_2; // it enabled VK_KHR_get_physical_device_properties2
    INSTANCE_CALLS(VULKAN_CALL)
};

// The device check runs in the first three. OTHER_STAGES stands for the rest, and for a module of several stages.
enum stage { COMPUTE_STAGE, VERTEX_STAGE, FRAGMENT_STAGE, OTHER_STAGES, STAGE_COUNT, CHECKED_STAGES = OTHER_STAGES };
_Static_assert((int)CHECKED_STAGES <= MAX_STAGES, "struct device_findings must hold each stage");

struct choice {
    const clcspv_library *library;
    clcspv_options *options; // NULL if nothing can be linked
};

struct device {
    struct record record;
    VkDevice handle;
    PFN_vkGetDeviceProcAddr find;
    DEVICE_CALLS(VULKAN_CALL)
    create_shaders_call *CreateShadersEXT;
    get_shader_binary_call *GetShaderBinaryDataEXT;
    get_pipeline_key_call *GetPipelineKeyKHR;
    create_binaries_call *CreatePipelineBinariesKHR;

    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features; // those that are enabled
    bool has_half;
    bool emulates_double;
    struct float_controls controls;
    struct choice choices[STAGE_COUNT];
    clcspv_log losses; // those of the device itself, which every shader shares
    struct trace_id trace_id;
};

// records.c

void add_record(struct record *record, const void *handle);
// NULL for a handle that the layer has not seen made.
void *find_record(const void *handle);
void *remove_record(const void *handle);
// The first structure of that type in a chain, or NULL.
void *find_in_chain(const void *chain, VkStructureType type);

// features.c

struct device_request {
    VkDeviceCreateInfo info;
    VkPhysicalDeviceFeatures features;
    bool emulates_double;
    void *copies; // of the program's structures; the caller frees them
};

// The program's request, with those features added that the builtins or the check need and the device has, and without
// a double that the layer does in software.
void request_features(const struct instance *instance, VkPhysicalDevice physical, const VkDeviceCreateInfo *given,
                      struct device_request *request);
bool enables_half(const VkDeviceCreateInfo *info);

// controls.c

bool is_listed(const char *extension, const char *const *names, uint32_t count);
// The float controls that shaders may ask for on a device that is made with `info`. Where those need an extension, this
// adds it to `info`, in a list that the caller frees through `names`.
struct float_controls request_controls(const struct instance *instance, VkPhysicalDevice physical,
                                       VkDeviceCreateInfo *info, const char ***names);

// check.c

#define NO_FAMILY UINT32_MAX

// The check borrows the program's queues, before the program has them.
struct queues {
    struct compute compute;      // what the caller of open_compute() gives, but for the family
    uint32_t computing, drawing; // the families, or NO_FAMILY where the program asked for no such queue
};

// Indexed by enum stage. `key` gets a digest of all that the answer depends on.
struct device_findings check_stages(const struct device *device, const struct queues *queues, char key[KEY_SIZE]);

// choice.c

// Fills in the device's choices.
void choose_code(struct device *device, const struct queues *queues);

// leftovers.c

// The kinds of floating-point work in a shader that stay the driver's, as a set of bits.
unsigned find_leftovers(struct context *c, const struct module *m);
// The name of the kind with this bit; NULL past the last.
const char *leftover_name(unsigned bit);
// Names each kind once in a process, and under --verbose all of this shader's.
void tell_leftovers(unsigned leftovers);

// trace.c. Without a trace these do nothing.

// What became of a shader.
struct outcome {
    bool is_linked;
    enum stage stage;
    unsigned leftovers;
    clcspv_log losses;
};

void trace_device(struct device *device);
void trace_shader(const struct device *device, const void *code, size_t size, const struct outcome *outcome);

// linking.c

// Gives the shader with the builtins, to be freed with free(). If the shader cannot be linked, either `linked` is empty
// and the driver is to get the shader as it is, or the call fails.
VkResult link_shader(const struct device *device, const void *code, size_t size, struct bytes *linked);

// Each of these gives the layer's own function of that name, or NULL.
PFN_vkVoidFunction find_feature_hook(const char *name);  // features.c
PFN_vkVoidFunction find_shader_hook(const char *name);   // shaders.c
PFN_vkVoidFunction find_pipeline_hook(const char *name); // pipelines.c; find_shader_hook() asks it too
PFN_vkVoidFunction find_cache_hook(const char *name);    // caches.c

// caches.c

// The bytes that keep code which was compiled with these builtins apart from other code. A shader object's binary
// starts with them.
const uint8_t *layer_mark(void);

struct hook {
    const char *name;
    PFN_vkVoidFunction function;
};

#define HOOK(name, function)                                                                                           \
    {                                                                                                                  \
        "vk" #name, (PFN_vkVoidFunction)(function)                                                                     \
    }

static inline PFN_vkVoidFunction find_hook(const struct hook *hooks, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(hooks[i].name, name) == 0)
            return hooks[i].function;
    return NULL;
}

#endif
