#include "common/compute_shader.h"

#define DECORATE(e, ...) add_instruction(e, &(e)->added[SECTION_DECORATIONS], SpvOpDecorate, WORDS(__VA_ARGS__))

static uint32_t new_variable(struct editor *e, uint32_t storage, uint32_t type)
{
    return new_global(e, SpvOpVariable, pointer_type(e, storage, type), &storage, 1);
}

uint32_t declare_builtin(struct editor *e, uint32_t storage, uint32_t builtin, uint32_t type)
{
    uint32_t id = new_variable(e, storage, type);
    DECORATE(e, id, SpvDecorationBuiltIn, builtin);
    return id;
}

uint32_t declare_invocation(struct editor *e)
{
    return declare_builtin(e, SpvStorageClassInput, SpvBuiltInGlobalInvocationId, value_type(e, KIND_INT, 32, 3));
}

uint32_t declare_buffer(struct editor *e, uint32_t binding, uint32_t type, uint32_t stride)
{
    uint32_t array = new_global(e, SpvOpTypeRuntimeArray, 0, &type, 1);
    uint32_t block = new_global(e, SpvOpTypeStruct, 0, &array, 1);
    uint32_t id = new_variable(e, SpvStorageClassUniform, block);
    DECORATE(e, array, SpvDecorationArrayStride, stride);
    add_instruction(e, &e->added[SECTION_DECORATIONS], SpvOpMemberDecorate, WORDS(block, 0, SpvDecorationOffset, 0));
    DECORATE(e, block, SpvDecorationBufferBlock);
    DECORATE(e, id, SpvDecorationDescriptorSet, 0);
    DECORATE(e, id, SpvDecorationBinding, binding);
    return id;
}

void declare_entry(struct editor *e, uint32_t model, uint32_t function, const char *name, const uint32_t *variables,
                   uint32_t count)
{
    struct words entry = {0};
    words_add(e->c, &entry, WORDS(model, function));
    words_add_string(e->c, &entry, name);
    words_add(e->c, &entry, variables, count);
    add_instruction(e, &e->added[SECTION_ENTRY_POINTS], SpvOpEntryPoint, entry.items, entry.count);
    if (model == SpvExecutionModelFragment)
        add_instruction(e, &e->added[SECTION_MODES], SpvOpExecutionMode,
                        WORDS(function, SpvExecutionModeOriginUpperLeft));
    else if (model == SpvExecutionModelGLCompute)
        add_instruction(e, &e->added[SECTION_MODES], SpvOpExecutionMode,
                        WORDS(function, SpvExecutionModeLocalSize, SHADER_GROUP_SIZE, 1, 1));
}

uint32_t emit_item(struct code *f, uint32_t invocation)
{
    return emit_lane(f, EMIT(f, SpvOpLoad, value_type(f->e, KIND_INT, 32, 3), invocation), 0);
}

uint32_t emit_element(struct code *f, uint32_t buffer, uint32_t type, uint32_t index)
{
    return EMIT(f, SpvOpAccessChain, pointer_type(f->e, SpvStorageClassUniform, type), buffer, uint_constant(f->e, 0),
                index);
}
