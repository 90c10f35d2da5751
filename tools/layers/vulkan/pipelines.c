// Creates pipelines of each kind, with the builtins in the code that their stages hold.
//
// Vulkan wants every pipeline of a batch attempted, up to one that fails with EARLY_RETURN_ON_FAILURE. So the driver
// gets the batch without the pipelines that the layer cannot build, and only those become null handles.
#include "layers/vulkan/loans.h"

// What the batch needs to know of the description of one kind of pipeline.
struct layout {
    size_t size, flags, base_index; // the last two are offsets
    void (*link)(struct loans *loans, void *info);
};

#define LAYOUT(type, link)                                                                                             \
    (&(const struct layout){sizeof(type), offsetof(type, flags), offsetof(type, basePipelineIndex), link})

enum { LEFT_OUT = -1 };

struct place {
    int32_t index;      // in the driver's batch, or LEFT_OUT
    VkResult result;    // of the layer's own work on the pipeline
    bool returns_early; // its failure ends the batch
};

struct batch {
    struct loans loans;
    uint32_t given_count, count; // the program's pipelines, and those that the driver gets
    void *infos;                 // for the driver
    VkPipeline *made;            // by the driver
    struct place *places;        // for each of the program's pipelines
    VkResult result;             // the first failure of the layer's own
};

// VkPipelineCreateFlags2CreateInfo takes the place of a description's own flags.
static uint64_t flags_in_force(const void *info, VkPipelineCreateFlags own)
{
    const struct pipeline_flags_2 *wider = find_in_chain(info, (VkStructureType)PIPELINE_FLAGS_2);
    return wider ? wider->flags : own;
}

// Beside binaries, the code in a stage is ignored, and may be anything.
static bool has_binaries(const void *info)
{
    const struct pipeline_binaries *binaries = find_in_chain(info, (VkStructureType)PIPELINE_BINARIES);
    return binaries && binaries->binaryCount;
}

// A derivative names its base by an index into the batch. Without the base it becomes an ordinary pipeline.
static void find_base(struct batch *b, const struct layout *layout, char *info, uint32_t index)
{
    VkPipelineCreateFlags *flags = (void *)(info + layout->flags);
    int32_t *base = (void *)(info + layout->base_index);
    if (!(flags_in_force(info, *flags) & VK_PIPELINE_CREATE_DERIVATIVE_BIT) || *base < 0 || (uint32_t)*base >= index)
        return;
    *base = b->places[*base].index;
    if (*base != LEFT_OUT)
        return;
    *flags &= ~(VkPipelineCreateFlags)VK_PIPELINE_CREATE_DERIVATIVE_BIT;
    // Flags in the program's chain cannot be changed.
    if (flags_in_force(info, *flags) & VK_PIPELINE_CREATE_DERIVATIVE_BIT)
        b->loans.result = b->result;
}

static struct batch begin_batch(VkDevice handle, const struct layout *layout, uint32_t count, const void *given)
{
    struct batch b = {{.device = find_record(handle)}, .given_count = count};
    b.infos = borrow_copy(&b.loans, given, count * layout->size);
    struct loan *made = borrow(&b.loans, count * sizeof(VkPipeline));
    struct loan *places = borrow(&b.loans, count * sizeof *b.places);
    b.result = b.loans.result;
    if (!b.infos || !made || !places)
        return b;
    b.made = (void *)made->memory;
    b.places = (void *)places->memory;
    bool has_ended = false;
    for (uint32_t i = 0; i < count; i++) {
        struct place *place = &b.places[i];
        place->index = LEFT_OUT;
        if (has_ended)
            continue;
        char *info =
            memcpy((char *)b.infos + b.count * layout->size, (const char *)given + i * layout->size, layout->size);
        b.loans.result = VK_SUCCESS;
        find_base(&b, layout, info, i);
        if (!has_binaries(info))
            layout->link(&b.loans, info);
        place->result = b.loans.result;
        place->returns_early = flags_in_force(info, *(VkPipelineCreateFlags *)(void *)(info + layout->flags)) &
                               VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT;
        if (place->result == VK_SUCCESS)
            place->index = (int32_t)b.count++;
        b.result = b.result == VK_SUCCESS ? place->result : b.result;
        has_ended = place->result != VK_SUCCESS && place->returns_early;
    }
    return b;
}

// `result` is the driver's. An error outweighs VK_PIPELINE_COMPILE_REQUIRED, unless the batch has ended before it.
static VkResult end_batch(const struct batch *b, VkResult result, VkPipeline *pipelines)
{
    bool has_ended = false;
    for (uint32_t i = 0; i < b->given_count; i++) {
        const struct place *place = b->places ? &b->places[i] : &(struct place){LEFT_OUT, .result = b->result};
        pipelines[i] = place->index == LEFT_OUT ? VK_NULL_HANDLE : b->made[place->index];
        if (!has_ended && place->result != VK_SUCCESS && result >= VK_SUCCESS)
            result = place->result;
        has_ended |= !pipelines[i] && place->returns_early;
    }
    give_back(&b->loans);
    return result;
}

static void link_stages(struct loans *loans, const VkPipelineShaderStageCreateInfo **stages, uint32_t count)
{
    VkPipelineShaderStageCreateInfo *copies = borrow_copy(loans, *stages, count * sizeof *copies);
    for (uint32_t i = 0; copies && i < count; i++)
        link_stage(loans, &copies[i]);
    *stages = copies ? copies : *stages;
}

static void link_compute(struct loans *loans, void *info)
{
    link_stage(loans, &((VkComputePipelineCreateInfo *)info)->stage);
}

static VkResult VKAPI_CALL create_compute(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                          const VkComputePipelineCreateInfo *given,
                                          const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct batch b = begin_batch(handle, LAYOUT(VkComputePipelineCreateInfo, link_compute), count, given);
    VkResult result = b.count
                          ? b.loans.device->CreateComputePipelines(handle, cache, b.count, b.infos, allocator, b.made)
                          : VK_SUCCESS;
    return end_batch(&b, result, pipelines);
}

// A pipeline that is only a part, or only joins parts, may have anything in the place of its stages.
static bool has_stages(const VkGraphicsPipelineCreateInfo *info)
{
    const VkGraphicsPipelineLibraryCreateInfoEXT *part =
        find_in_chain(info->pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    const VkPipelineLibraryCreateInfoKHR *joined =
        find_in_chain(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    if (part)
        return part->flags & (VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT |
                              VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT);
    return !(joined && joined->libraryCount) &&
           !(flags_in_force(info, info->flags) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR);
}

static void link_graphics(struct loans *loans, void *data)
{
    VkGraphicsPipelineCreateInfo *info = data;
    if (has_stages(info))
        link_stages(loans, &info->pStages, info->stageCount);
}

static VkResult VKAPI_CALL create_graphics(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                           const VkGraphicsPipelineCreateInfo *given,
                                           const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct batch b = begin_batch(handle, LAYOUT(VkGraphicsPipelineCreateInfo, link_graphics), count, given);
    VkResult result = b.count
                          ? b.loans.device->CreateGraphicsPipelines(handle, cache, b.count, b.infos, allocator, b.made)
                          : VK_SUCCESS;
    return end_batch(&b, result, pipelines);
}

static void link_ray_tracing(struct loans *loans, void *data)
{
    VkRayTracingPipelineCreateInfoKHR *info = data;
    link_stages(loans, &info->pStages, info->stageCount);
}

// The loans end with the call, so a call that needs them is not deferred. Any other keeps the program's own arrays.
static VkResult VKAPI_CALL create_ray_tracing(VkDevice handle, VkDeferredOperationKHR deferred, VkPipelineCache cache,
                                              uint32_t count, const VkRayTracingPipelineCreateInfoKHR *given,
                                              const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct batch b = begin_batch(handle, LAYOUT(VkRayTracingPipelineCreateInfoKHR, link_ray_tracing), count, given);
    PFN_vkCreateRayTracingPipelinesKHR create = b.loans.device->CreateRayTracingPipelinesKHR;
    bool needs_loans = b.loans.device->emulates_double || b.result != VK_SUCCESS;
    for (const struct loan *loan = b.loans.first; loan; loan = loan->next)
        needs_loans |= loan->module != VK_NULL_HANDLE;
    if (!needs_loans) {
        give_back(&b.loans);
        return create(handle, deferred, cache, count, given, allocator, pipelines);
    }
    VkResult result = b.count ? create(handle, VK_NULL_HANDLE, cache, b.count, b.infos, allocator, b.made) : VK_SUCCESS;
    return end_batch(&b, result == VK_SUCCESS && deferred ? VK_OPERATION_NOT_DEFERRED_KHR : result, pipelines);
}

static void link_ray_tracing_nv(struct loans *loans, void *data)
{
    VkRayTracingPipelineCreateInfoNV *info = data;
    link_stages(loans, &info->pStages, info->stageCount);
}

static VkResult VKAPI_CALL create_ray_tracing_nv(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                                 const VkRayTracingPipelineCreateInfoNV *given,
                                                 const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct batch b = begin_batch(handle, LAYOUT(VkRayTracingPipelineCreateInfoNV, link_ray_tracing_nv), count, given);
    VkResult result =
        b.count ? b.loans.device->CreateRayTracingPipelinesNV(handle, cache, b.count, b.infos, allocator, b.made)
                : VK_SUCCESS;
    return end_batch(&b, result, pipelines);
}

PFN_vkVoidFunction find_pipeline_hook(const char *name)
{
    static const struct hook hooks[] = {
        HOOK(CreateComputePipelines, create_compute),
        HOOK(CreateGraphicsPipelines, create_graphics),
        HOOK(CreateRayTracingPipelinesKHR, create_ray_tracing),
        HOOK(CreateRayTracingPipelinesNV, create_ray_tracing_nv),
    };
    return find_hook(hooks, COUNT_OF(hooks), name);
}
