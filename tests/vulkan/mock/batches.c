// Usage: layer-batches LAYER.so GOOD.spv BAD.spv
//
// Stands for both the loader and a driver without double, since no driver here has ray tracing. With soft double, the
// layer must be able to link GOOD.spv and not BAD.spv. Ends with status 1 at the first answer that is wrong.
#include "../../driver/support.h"
#include "base/basics.h"
#include "base/files.h"
#include "layers/vulkan/newer.h"

#include <dlfcn.h>

enum { BATCH = 4, EARLY = VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT };
enum kind { COMPUTE, GRAPHICS, RAY_TRACING, RAY_TRACING_NV, KIND_COUNT };

// Every dispatchable handle is the address of this.
static void *dispatchable = &dispatchable;
static PFN_vkGetInstanceProcAddr find_in_layer;
#define LAYER(name) ((PFN_vk##name)find_in_layer((VkInstance)&dispatchable, "vk" #name))

// The driver. A pipeline's handle is the first letter of its entry point, plus 256 times that of its base's.

static VkResult VKAPI_CALL create_instance(const void *info, const void *allocator, void **handle)
{
    (void)info, (void)allocator;
    *handle = &dispatchable;
    return VK_SUCCESS;
}

static VkResult VKAPI_CALL create_device(void *physical, const void *info, const void *allocator, void **handle)
{
    (void)physical;
    return create_instance(info, allocator, handle);
}

#define ANSWER_ZEROS(name, type)                                                                                       \
    static void VKAPI_CALL name(void *physical, void *answer)                                                          \
    {                                                                                                                  \
        (void)physical;                                                                                                \
        memset(answer, 0, sizeof(type));                                                                               \
    }
ANSWER_ZEROS(get_features, VkPhysicalDeviceFeatures)
ANSWER_ZEROS(get_properties, VkPhysicalDeviceProperties)
ANSWER_ZEROS(get_memory, VkPhysicalDeviceMemoryProperties)

static int live_modules;

static VkResult VKAPI_CALL create_module(void *device, const void *info, const void *allocator, uint64_t *module)
{
    (void)device, (void)info, (void)allocator;
    *module = (uint64_t)++live_modules;
    return VK_SUCCESS;
}

static void VKAPI_CALL destroy_module(void *device, uint64_t module, const void *allocator)
{
    (void)device, (void)module, (void)allocator;
    live_modules--;
}

// The pipeline named "?" is not in the driver's cache, and may not be compiled.
#define CREATE_PIPELINES(name, type, stage)                                                                            \
    static VkResult VKAPI_CALL name(void *device, uint64_t cache, uint32_t count, const void *given,                   \
                                    const void *allocator, uint64_t *pipelines)                                        \
    {                                                                                                                  \
        (void)device, (void)cache, (void)allocator;                                                                    \
        const type *infos = given;                                                                                     \
        VkResult result = VK_SUCCESS;                                                                                  \
        memset(pipelines, 0, count * sizeof *pipelines);                                                               \
        for (uint32_t i = 0; i < count; i++) {                                                                         \
            bool derives = infos[i].flags & VK_PIPELINE_CREATE_DERIVATIVE_BIT;                                         \
            REQUIRE(!derives || (uint32_t)infos[i].basePipelineIndex < i);                                             \
            if (*infos[i].stage.pName == '?')                                                                          \
                result = VK_PIPELINE_COMPILE_REQUIRED;                                                                 \
            else                                                                                                       \
                pipelines[i] = *infos[i].stage.pName + (derives ? 256 * pipelines[infos[i].basePipelineIndex] : 0);    \
            if (!pipelines[i] && infos[i].flags & EARLY)                                                               \
                break;                                                                                                 \
        }                                                                                                              \
        return result;                                                                                                 \
    }
CREATE_PIPELINES(create_compute, VkComputePipelineCreateInfo, stage)
CREATE_PIPELINES(create_graphics, VkGraphicsPipelineCreateInfo, pStages[0])
CREATE_PIPELINES(create_rays_at_once, VkRayTracingPipelineCreateInfoKHR, pStages[0])
CREATE_PIPELINES(create_rays_nv, VkRayTracingPipelineCreateInfoNV, pStages[0])

static VkResult VKAPI_CALL create_rays(void *device, uint64_t deferred, uint64_t cache, uint32_t count,
                                       const void *infos, const void *allocator, uint64_t *pipelines)
{
    (void)deferred;
    return create_rays_at_once(device, cache, count, infos, allocator, pipelines);
}

// An object's handle is the first letter of its entry point, plus 256 times its flags.
static VkResult VKAPI_CALL create_objects(void *device, uint32_t count, const struct shader_object_info *infos,
                                          const void *allocator, shader_object *objects)
{
    (void)device, (void)allocator;
    for (uint32_t i = 0; i < count; i++)
        objects[i] = *infos[i].pName + 256 * infos[i].flags;
    return VK_SUCCESS;
}

static PFN_vkVoidFunction VKAPI_CALL find_in_driver(void *handle, const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } calls[] = {
        {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkGetPhysicalDeviceFeatures", (PFN_vkVoidFunction)get_features},
        {"vkGetPhysicalDeviceProperties", (PFN_vkVoidFunction)get_properties},
        {"vkGetPhysicalDeviceMemoryProperties", (PFN_vkVoidFunction)get_memory},
        {"vkCreateShaderModule", (PFN_vkVoidFunction)create_module},
        {"vkDestroyShaderModule", (PFN_vkVoidFunction)destroy_module},
        {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_compute},
        {"vkCreateGraphicsPipelines", (PFN_vkVoidFunction)create_graphics},
        {"vkCreateRayTracingPipelinesKHR", (PFN_vkVoidFunction)create_rays},
        {"vkCreateRayTracingPipelinesNV", (PFN_vkVoidFunction)create_rays_nv},
        {"vkCreateShadersEXT", (PFN_vkVoidFunction)create_objects},
    };
    (void)handle;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (strcmp(calls[i].name, name) == 0)
            return calls[i].function;
    return NULL;
}

// The loader, and the program.

static VkDevice open_layer(const char *path)
{
    void *layer = dlopen(path, RTLD_NOW);
    REQUIRE(layer != NULL);
    VkNegotiateLayerInterface interface = {.loaderLayerInterfaceVersion = 2};
    ((PFN_vkNegotiateLoaderLayerInterfaceVersion)dlsym(layer, "vkNegotiateLoaderLayerInterfaceVersion"))(&interface);
    find_in_layer = interface.pfnGetInstanceProcAddr;
    PFN_vkGetInstanceProcAddr find = (PFN_vkGetInstanceProcAddr)find_in_driver;
    VkLayerInstanceCreateInfo below = {VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, NULL, VK_LAYER_LINK_INFO,
                                       .u.pLayerInfo = &(VkLayerInstanceLink){.pfnNextGetInstanceProcAddr = find}};
    VkInstance instance = NULL;
    REQUIRE(LAYER(CreateInstance)(&(VkInstanceCreateInfo){.pNext = &below}, NULL, &instance) == VK_SUCCESS);
    VkLayerDeviceCreateInfo link = {VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, NULL, VK_LAYER_LINK_INFO,
                                    .u.pLayerInfo =
                                        &(VkLayerDeviceLink){NULL, find, (PFN_vkGetDeviceProcAddr)find_in_driver}};
    VkDevice device = NULL;
    REQUIRE(LAYER(CreateDevice)((void *)instance, &(VkDeviceCreateInfo){.pNext = &link}, NULL, &device) == VK_SUCCESS);
    return device;
}

struct request {
    const char *name;
    const VkShaderModuleCreateInfo *code;
    VkPipelineCreateFlags flags;
    int32_t base;
    const void *chain;
};

struct trial {
    struct request requests[BATCH];
    VkResult result;
    uint64_t handles[BATCH];
};

static void try_pipelines(VkDevice device, enum kind kind, const struct trial *trial)
{
    VkComputePipelineCreateInfo compute[BATCH];
    VkGraphicsPipelineCreateInfo graphics[BATCH];
    VkRayTracingPipelineCreateInfoKHR rays[BATCH];
    VkRayTracingPipelineCreateInfoNV rays_nv[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        const struct request *r = &trial->requests[i];
#define SHARED .pNext = r->chain, .flags = r->flags, .basePipelineIndex = r->base
#define STAGES .stageCount = 1, .pStages = &compute[i].stage
        compute[i] = (VkComputePipelineCreateInfo){SHARED, .stage = {.pNext = r->code, .pName = r->name}};
        graphics[i] = (VkGraphicsPipelineCreateInfo){SHARED, STAGES};
        rays[i] = (VkRayTracingPipelineCreateInfoKHR){SHARED, STAGES};
        rays_nv[i] = (VkRayTracingPipelineCreateInfoNV){SHARED, STAGES};
    }
    VkPipeline made[BATCH];
    memset(made, 1, sizeof made);
    VkResult result = kind == COMPUTE       ? LAYER(CreateComputePipelines)(device, 0, BATCH, compute, NULL, made)
                      : kind == GRAPHICS    ? LAYER(CreateGraphicsPipelines)(device, 0, BATCH, graphics, NULL, made)
                      : kind == RAY_TRACING ? LAYER(CreateRayTracingPipelinesKHR)(device, 0, 0, BATCH, rays, NULL, made)
                                            : LAYER(CreateRayTracingPipelinesNV)(device, 0, BATCH, rays_nv, NULL, made);
    REQUIRE(result == trial->result && memcmp(made, trial->handles, sizeof made) == 0 && !live_modules);
}

// A request without code stands for a binary that the layer did not make.
static void try_objects(VkDevice device, const struct trial *trial)
{
    static const char foreign[64] = "binary";
    struct shader_object_info infos[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        const struct request *r = &trial->requests[i];
        infos[i] = (struct shader_object_info){.flags = r->flags,
                                               .codeType = r->code ? CODE_IS_SPIRV : CODE_IS_BINARY,
                                               r->code ? r->code->codeSize : sizeof foreign,
                                               r->code ? (const void *)r->code->pCode : foreign,
                                               r->name};
    }
    shader_object made[BATCH];
    memset(made, 1, sizeof made);
    create_shaders_call *create = (create_shaders_call *)find_in_layer((void *)device, "vkCreateShadersEXT");
    REQUIRE(create(device, BATCH, infos, NULL, made) == trial->result);
    REQUIRE(memcmp(made, trial->handles, sizeof made) == 0);
}

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

int main(int argc, char **argv)
{
    struct bytes files[2];
    REQUIRE(argc == 4 && read_file(argv[2], &files[0]) && read_file(argv[3], &files[1]));
    const VkStructureType type = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO;
    const VkShaderModuleCreateInfo good = {type, NULL, 0, files[0].size, (void *)files[0].data};
    const VkShaderModuleCreateInfo bad = {type, NULL, 0, files[1].size, (void *)files[1].data};
    const VkShaderModuleCreateInfo unreadable = {type, NULL, 0, files[0].size, NULL};
    const struct pipeline_binaries binaries = {(VkStructureType)PIPELINE_BINARIES, NULL, 1, &(uint64_t){1}};
    const struct pipeline_binaries no_binaries = {(VkStructureType)PIPELINE_BINARIES};
    const struct pipeline_flags_2 early = {(VkStructureType)PIPELINE_FLAGS_2, NULL, EARLY};
    const struct pipeline_flags_2 no_flags = {(VkStructureType)PIPELINE_FLAGS_2};
    const VkPipelineCreateFlags derived = VK_PIPELINE_CREATE_DERIVATIVE_BIT;
    const VkResult failed = VK_ERROR_UNKNOWN;
    const struct trial pipelines[] = {
        {{{"a", &good, EARLY}, {"b", &bad}, {"?", &good}, {"d", &good}}, failed, {'a', 0, 0, 'd'}},
        {{{"a", &good}, {"b", &bad, EARLY}, {"c", &good}, {"d", &good}}, failed, {'a'}},
        {{{"a", &bad, EARLY, 0, &no_flags}, {"b", &good}, {"c", &bad, 0, 0, &early}, {"d", &good}}, failed, {0, 'b'}},
        {{{"a", &good}, {"?", &good, EARLY}, {"c", &bad}, {"d", &good}}, VK_PIPELINE_COMPILE_REQUIRED, {'a'}},
        {{{"a", &bad}, {"b", &good, derived, 0}, {"c", &good, derived, 1}, {"d", &bad, 0, 0, &no_binaries}},
         failed,
         {0, 'b', 'c' + 256 * 'b'}},
        {{{"a", &unreadable, 0, 0, &binaries}, {"b", &bad, 0, 0, &binaries}, {"c", &good}, {"d", &good}},
         VK_SUCCESS,
         {'a', 'b', 'c', 'd'}},
    };
    const VkFlags linked = SHADER_LINK_STAGE;
    const struct trial objects[] = {
        {{{"a", &good}, {"b"}, {"c", &bad}, {"d", &good}}, (VkResult)INCOMPATIBLE_SHADER_BINARY, {'a', 0, 0, 'd'}},
        {{{"a", &good, linked}, {"b", &good, linked}, {"c", &bad}, {"d"}}, failed, {'a' + 256, 'b' + 256}},
        {{{"a", &good, linked}, {"b", &bad, linked}, {"c", &good, linked}, {"d"}}, failed, {'a', 0, 'c'}},
    };
    VkDevice device = open_layer(argv[1]);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        for (size_t i = 0; i < COUNT_OF(pipelines); i++)
            try_pipelines(device, kind, &pipelines[i]);
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        try_objects(device, &objects[i]);
    free(files[0].data);
    free(files[1].data);
    return 0;
}
