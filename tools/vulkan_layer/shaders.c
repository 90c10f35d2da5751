// Each way by which SPIR-V reaches a driver: a module, code inside a pipeline's description, and a shader object.
#include "env/options.h"
#include "vulkan_layer/layer.h"

#include <stdlib.h>

// The caller frees `linked`.
static VkResult put_builtins(const struct device *device, VkShaderModuleCreateInfo *info, struct bytes *linked)
{
    VkResult result = link_shader(device, info->pCode, info->codeSize, linked);
    if (linked->data) {
        info->pCode = (const void *)linked->data;
        info->codeSize = linked->size;
    }
    return result;
}

static VkResult VKAPI_CALL create_module(VkDevice handle, const VkShaderModuleCreateInfo *given,
                                         const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    const struct device *device = find_record(handle);
    struct bytes linked;
    VkShaderModuleCreateInfo info = *given;
    VkResult result = put_builtins(device, &info, &linked);
    if (result == VK_SUCCESS)
        result = device->CreateShaderModule(handle, &info, allocator, module);
    free(linked.data);
    return result;
}

static void VKAPI_CALL identify_module(VkDevice handle, const VkShaderModuleCreateInfo *given,
                                       VkShaderModuleIdentifierEXT *identifier)
{
    const struct device *device = find_record(handle);
    struct bytes linked;
    VkShaderModuleCreateInfo info = *given;
    put_builtins(device, &info, &linked);
    device->GetShaderModuleCreateInfoIdentifierEXT(handle, &info, identifier);
    free(linked.data);
}

// What the layer makes for one call, and ends after it.
struct loans {
    const struct device *device;
    VkResult result;
    struct loan {
        struct loan *next;
        VkShaderModule module;
        max_align_t memory[];
    } * first;
};

static struct loan *borrow(struct loans *loans, size_t size)
{
    struct loan *loan = calloc(1, sizeof *loan + size);
    if (!loan) {
        loans->result = VK_ERROR_OUT_OF_HOST_MEMORY;
        return NULL;
    }
    loan->next = loans->first;
    return loans->first = loan;
}

static void *borrow_copy(struct loans *loans, const void *data, size_t size)
{
    struct loan *loan = borrow(loans, size);
    return loan && size ? memcpy(loan->memory, data, size) : NULL;
}

static void give_back(const struct loans *loans)
{
    for (struct loan *loan = loans->first, *next = NULL; loan; loan = next) {
        next = loan->next;
        if (loan->module)
            loans->device->DestroyShaderModule(loans->device->handle, loan->module, NULL);
        free(loan);
    }
}

// On a device with no 64-bit type, every constant of 8 bytes is a double, which the link has split into its words.
static void split_constants(struct loans *loans, const VkSpecializationInfo **given)
{
    if (!*given || !loans->device->emulates_double || loans->device->features.shaderInt64)
        return;
    VkSpecializationInfo *info = borrow_copy(loans, *given, sizeof *info);
    struct loan *loan = info ? borrow(loans, sizeof *info->pMapEntries * 2 * info->mapEntryCount) : NULL;
    if (!loan)
        return;
    VkSpecializationMapEntry *entries = (void *)loan->memory;
    uint32_t count = 0;
    for (uint32_t i = 0; i < info->mapEntryCount; i++) {
        VkSpecializationMapEntry entry = info->pMapEntries[i];
        if (entry.size == sizeof(double)) {
            entry.size = sizeof(uint32_t);
            entries[count++] =
                (VkSpecializationMapEntry){entry.constantID ^ HIGH_WORD_ID, entry.offset + 4, entry.size};
        }
        entries[count++] = entry;
    }
    info->pMapEntries = entries;
    info->mapEntryCount = count;
    *given = info;
}

// A stage's module takes the place of the code in its chain, which so need not be changed.
static void link_stage(struct loans *loans, VkPipelineShaderStageCreateInfo *stage)
{
    split_constants(loans, &stage->pSpecializationInfo);
    const VkShaderModuleCreateInfo *code =
        stage->module ? NULL : find_in_chain(stage->pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    struct loan *loan = code && loans->result == VK_SUCCESS ? borrow(loans, 0) : NULL;
    if (!loan)
        return;
    VkShaderModuleCreateInfo alone = *code;
    alone.pNext = NULL;
    loans->result = create_module(loans->device->handle, &alone, NULL, &stage->module);
    loan->module = loans->result == VK_SUCCESS ? stage->module : VK_NULL_HANDLE;
}

static void link_stages(struct loans *loans, const VkPipelineShaderStageCreateInfo **stages, uint32_t count)
{
    VkPipelineShaderStageCreateInfo *copies = borrow_copy(loans, *stages, count * sizeof *copies);
    for (uint32_t i = 0; copies && i < count; i++)
        link_stage(loans, &copies[i]);
    *stages = copies ? copies : *stages;
}

static VkResult finish_pipelines(const struct loans *loans, VkResult result, uint32_t count, VkPipeline *pipelines)
{
    for (uint32_t i = 0; loans->result != VK_SUCCESS && i < count; i++)
        pipelines[i] = VK_NULL_HANDLE;
    give_back(loans);
    return result;
}

static VkResult VKAPI_CALL create_compute(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                          const VkComputePipelineCreateInfo *given,
                                          const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct loans loans = {.device = find_record(handle)};
    VkComputePipelineCreateInfo *infos = borrow_copy(&loans, given, count * sizeof *given);
    for (uint32_t i = 0; infos && i < count; i++)
        link_stage(&loans, &infos[i].stage);
    VkResult result = loans.result;
    if (result == VK_SUCCESS)
        result = loans.device->CreateComputePipelines(handle, cache, count, infos, allocator, pipelines);
    return finish_pipelines(&loans, result, count, pipelines);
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
    return !(joined && joined->libraryCount) && !(info->flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR);
}

static VkResult VKAPI_CALL create_graphics(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                           const VkGraphicsPipelineCreateInfo *given,
                                           const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct loans loans = {.device = find_record(handle)};
    VkGraphicsPipelineCreateInfo *infos = borrow_copy(&loans, given, count * sizeof *given);
    for (uint32_t i = 0; infos && i < count; i++)
        if (has_stages(&infos[i]))
            link_stages(&loans, &infos[i].pStages, infos[i].stageCount);
    VkResult result = loans.result;
    if (result == VK_SUCCESS)
        result = loans.device->CreateGraphicsPipelines(handle, cache, count, infos, allocator, pipelines);
    return finish_pipelines(&loans, result, count, pipelines);
}

// The loans end with the call, so one that needs them is not deferred. One that does not keeps the program's own
// arrays.
static VkResult VKAPI_CALL create_ray_tracing(VkDevice handle, VkDeferredOperationKHR deferred, VkPipelineCache cache,
                                              uint32_t count, const VkRayTracingPipelineCreateInfoKHR *given,
                                              const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct loans loans = {.device = find_record(handle)};
    VkRayTracingPipelineCreateInfoKHR *infos = borrow_copy(&loans, given, count * sizeof *given);
    for (uint32_t i = 0; infos && i < count; i++)
        link_stages(&loans, &infos[i].pStages, infos[i].stageCount);
    bool needs_loans = loans.device->emulates_double;
    for (const struct loan *loan = loans.first; loan; loan = loan->next)
        needs_loans |= loan->module != VK_NULL_HANDLE;
    VkResult result = loans.result;
    if (result == VK_SUCCESS)
        result = loans.device->CreateRayTracingPipelinesKHR(handle, needs_loans ? VK_NULL_HANDLE : deferred, cache,
                                                            count, needs_loans ? infos : given, allocator, pipelines);
    if (result == VK_SUCCESS && needs_loans && deferred)
        result = VK_OPERATION_NOT_DEFERRED_KHR;
    return finish_pipelines(&loans, result, count, pipelines);
}

static VkResult VKAPI_CALL create_ray_tracing_nv(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                                 const VkRayTracingPipelineCreateInfoNV *given,
                                                 const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    struct loans loans = {.device = find_record(handle)};
    VkRayTracingPipelineCreateInfoNV *infos = borrow_copy(&loans, given, count * sizeof *given);
    for (uint32_t i = 0; infos && i < count; i++)
        link_stages(&loans, &infos[i].pStages, infos[i].stageCount);
    VkResult result = loans.result;
    if (result == VK_SUCCESS)
        result = loans.device->CreateRayTracingPipelinesNV(handle, cache, count, infos, allocator, pipelines);
    return finish_pipelines(&loans, result, count, pipelines);
}

static void link_object(struct loans *loans, struct shader_object_info *info)
{
    if (info->codeType == CODE_IS_SPIRV) {
        struct bytes linked;
        VkResult result = link_shader(loans->device, info->pCode, info->codeSize, &linked);
        loans->result = result == VK_SUCCESS ? loans->result : result;
        split_constants(loans, &info->pSpecializationInfo);
        if (linked.data) {
            info->pCode = borrow_copy(loans, linked.data, linked.size);
            info->codeSize = linked.size;
        }
        free(linked.data);
    } else if (info->codeSize > VK_UUID_SIZE && memcmp(info->pCode, layer_mark(), VK_UUID_SIZE) == 0) {
        info->pCode = (const char *)info->pCode + VK_UUID_SIZE;
        info->codeSize -= VK_UUID_SIZE;
    } else {
        loans->result = (VkResult)INCOMPATIBLE_SHADER_BINARY;
    }
}

static VkResult VKAPI_CALL create_objects(VkDevice handle, uint32_t count, const struct shader_object_info *given,
                                          const VkAllocationCallbacks *allocator, shader_object *objects)
{
    struct loans loans = {.device = find_record(handle)};
    struct shader_object_info *infos = borrow_copy(&loans, given, count * sizeof *given);
    for (uint32_t i = 0; infos && i < count; i++)
        link_object(&loans, &infos[i]);
    VkResult result = loans.result;
    if (result == VK_SUCCESS)
        result = loans.device->CreateShadersEXT(handle, count, infos, allocator, objects);
    else
        memset(objects, 0, count * sizeof *objects);
    give_back(&loans);
    return result;
}

PFN_vkVoidFunction find_shader_hook(const char *name)
{
    static const struct hook hooks[] = {
        HOOK(CreateShaderModule, create_module),
        HOOK(GetShaderModuleCreateInfoIdentifierEXT, identify_module),
        HOOK(CreateComputePipelines, create_compute),
        HOOK(CreateGraphicsPipelines, create_graphics),
        HOOK(CreateRayTracingPipelinesKHR, create_ray_tracing),
        HOOK(CreateRayTracingPipelinesNV, create_ray_tracing_nv),
        HOOK(CreateShadersEXT, create_objects),
    };
    return find_hook(hooks, COUNT_OF(hooks), name);
}
