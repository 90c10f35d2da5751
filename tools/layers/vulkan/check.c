// Runs the check of a device in a compute, a vertex and a fragment shader. A driver may treat the stages differently:
// lavapipe 22.3 keeps subnormals in compute shaders alone (test_each_stage_has_its_own_verdicts).
#include "api/library.h"
#include "common/compute_shader.h"
#include "layers/vulkan/layer.h"
#include "vulkan/draw.h"

// By the stage, and by whether the device has double and half.
extern const struct bytes check_shaders[CHECKED_STAGES][2][2];

struct attempt {
    const struct device *device;
    const struct compute *compute;
    uint32_t families[CHECKED_STAGES]; // NO_FAMILY for a stage that cannot be checked
    bool has_type[CHECKED_TYPES];
};

static struct bytes shader_for(const struct attempt *a, enum stage stage)
{
    return check_shaders[stage][a->has_type[CHECKED_DOUBLE]][a->has_type[CHECKED_HALF]];
}

static VkResult create_drawing(struct compute *c, enum stage stage, const uint32_t *code, size_t size,
                               VkPipeline *pipeline)
{
    const VkShaderModuleCreateInfo check = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size,
                                            .pCode = code};
    VkPipelineShaderStageCreateInfo stages[] = {main_stage(VK_SHADER_STAGE_VERTEX_BIT),
                                                main_stage(VK_SHADER_STAGE_FRAGMENT_BIT)};
    uint32_t count = stage == FRAGMENT_STAGE ? 2 : 1;
    VkResult result = open_drawing(c);
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++)
        result = c->CreateShaderModule(c->device, i + 1 < count ? &triangle_shader : &check, NULL, &stages[i].module);
    if (result == VK_SUCCESS)
        result = create_graphics_pipeline(c, stages, count, 0, pipeline);
    for (uint32_t i = 0; i < count; i++)
        c->DestroyShaderModule(c->device, stages[i].module, NULL);
    return result;
}

// Each case is a work-item, a vertex, or a pixel of one row.
static VkResult run_cases(const struct compute *c, enum stage stage, VkPipeline pipeline, struct compute_buffer slots)
{
    const VkBuffer buffers[MAX_BINDINGS] = {slots.buffer};
    // The memory may still hold the results of another stage.
    fill_slots(memset(slots.data, 0, SLOT_COUNT * sizeof(uint64_t)));
    if (stage == COMPUTE_STAGE)
        return run_pipeline(c, pipeline, buffers, CASES / SHADER_GROUP_SIZE, 1);
    return draw_pipeline(c, pipeline, buffers, stage == VERTEX_STAGE ? CASES : 3, (VkExtent2D){CASES, 1});
}

// A stage that cannot be checked has no verdicts, and that answer is remembered like any other.
static bool run_check(const void *data, unsigned stage, struct findings *found)
{
    const struct attempt *a = data;
    if (a->families[stage] == NO_FAMILY)
        return true;
    const clcspv_options options = {.link.strict_arithmetic = true,
                                    .knows_liberties = true,
                                    .liberties = found->liberties,
                                    .controls = a->device->controls};
    struct bytes shader = shader_for(a, stage);
    uint32_t *code = NULL;
    size_t size = 0;
    if (clcspv_link(session()->ieee[1], &options, shader.data, shader.size, &code, &size, NULL) != CLCSPV_OK)
        return false;
    struct compute own = *a->compute;
    own.family = a->families[stage];
    struct compute *c = &own;
    struct compute_buffer slots = {0};
    VkPipeline pipeline = VK_NULL_HANDLE;
    bool done = open_compute(c, a->device->find) == VK_SUCCESS &&
                open_buffer(c, SLOT_COUNT * sizeof(uint64_t), &slots) == VK_SUCCESS &&
                (stage == COMPUTE_STAGE ? create_pipeline(c, code, size, "main", &pipeline)
                                        : create_drawing(c, stage, code, size, &pipeline)) == VK_SUCCESS &&
                run_cases(c, stage, pipeline, slots) == VK_SUCCESS;
    if (done)
        judge_facts(slots.data, a->has_type, ONLY_IN_KERNELS, found);
    c->DestroyPipeline(c->device, pipeline, NULL);
    close_buffer(c, &slots);
    close_compute(c);
    clcspv_free(code);
    return done;
}

struct device_findings check_stages(const struct device *device, const struct queues *queues, char key[KEY_SIZE])
{
    const VkPhysicalDeviceProperties *p = &device->properties;
    const VkPhysicalDeviceFeatures *has = &device->features;
    struct attempt a = {device,
                        &queues->compute,
                        {[COMPUTE_STAGE] = queues->computing,
                         [VERTEX_STAGE] = has->vertexPipelineStoresAndAtomics ? queues->drawing : NO_FAMILY,
                         [FRAGMENT_STAGE] = has->fragmentStoresAndAtomics ? queues->drawing : NO_FAMILY},
                        {device->has_half && has->shaderInt16, true, has->shaderFloat64 && has->shaderInt64}};
    SHA2_CTX hash;
    SHA256Init(&hash);
    unsigned count = 0;
    for (enum stage stage = 0; stage < CHECKED_STAGES; stage++) {
        if (a.families[stage] == NO_FAMILY)
            continue;
        hash_item(&hash, shader_for(&a, stage).data, shader_for(&a, stage).size);
        count = stage + 1;
    }
    hash_item(&hash, (uint32_t[]){p->vendorID, p->deviceID, p->apiVersion, p->driverVersion}, 4 * sizeof(uint32_t));
    hash_item(&hash, &device->controls, sizeof device->controls);
    hash_item(&hash, p->deviceName, strlen(p->deviceName));
    hash_item(&hash, p->pipelineCacheUUID, VK_UUID_SIZE);
    SHA256End(&hash, key);
    return count ? recall_findings(key, count, run_check, &a) : (struct device_findings){0};
}
