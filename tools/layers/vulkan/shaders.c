// Each way by which SPIR-V reaches a driver: a module, code inside a pipeline's description, and a shader object.
#include "env/options.h"
#include "layers/vulkan/loans.h"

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
void link_stage(struct loans *loans, VkPipelineShaderStageCreateInfo *stage)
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

// The program finds the shader that an error is about as the first null handle, so the others are still made.
static VkResult VKAPI_CALL create_objects(VkDevice handle, uint32_t count, const struct shader_object_info *given,
                                          const VkAllocationCallbacks *allocator, shader_object *objects)
{
    struct loans loans = {.device = find_record(handle)};
    memset(objects, 0, count * sizeof *objects);
    struct shader_object_info *infos = borrow_copy(&loans, given, count * sizeof *given);
    shader_object *made = borrow_copy(&loans, objects, count * sizeof *objects);
    struct loan *loan = borrow(&loans, count * sizeof(VkResult));
    if (!infos || !made || !loan) {
        give_back(&loans);
        return loans.result;
    }
    VkResult *results = (void *)loan->memory;
    VkResult link_result = VK_SUCCESS; // of the shaders that are to be linked with each other
    for (uint32_t i = 0; i < count; i++) {
        loans.result = VK_SUCCESS;
        link_object(&loans, &infos[i]);
        results[i] = loans.result;
        link_result = infos[i].flags & SHADER_LINK_STAGE && results[i] != VK_SUCCESS ? results[i] : link_result;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        // SPIR-V can do without its partners, and a linked binary cannot.
        if (link_result != VK_SUCCESS && infos[i].flags & SHADER_LINK_STAGE && infos[i].codeType != CODE_IS_SPIRV)
            results[i] = link_result;
        infos[i].flags &= link_result == VK_SUCCESS ? ~0U : ~(VkFlags)SHADER_LINK_STAGE;
        if (results[i] == VK_SUCCESS)
            infos[kept++] = infos[i];
    }
    VkResult drivers = kept ? loans.device->CreateShadersEXT(handle, kept, infos, allocator, made) : VK_SUCCESS;
    VkResult result = drivers;
    for (uint32_t i = count; i--;) {
        objects[i] = results[i] == VK_SUCCESS ? made[--kept] : 0;
        if (!objects[i])
            result = results[i] == VK_SUCCESS ? drivers : results[i];
    }
    give_back(&loans);
    return result;
}

PFN_vkVoidFunction find_shader_hook(const char *name)
{
    static const struct hook hooks[] = {
        HOOK(CreateShaderModule, create_module),
        HOOK(GetShaderModuleCreateInfoIdentifierEXT, identify_module),
        HOOK(CreateShadersEXT, create_objects),
    };
    PFN_vkVoidFunction own = find_hook(hooks, COUNT_OF(hooks), name);
    return own ? own : find_pipeline_hook(name);
}
