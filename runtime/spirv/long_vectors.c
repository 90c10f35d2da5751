#include "spirv/long_vectors.h"

static bool is_long_vector(const struct module *m, const uint32_t *type)
{
    return m->is_shader && type && length_of(type) == 4 &&
           (opcode_of(type) == OP_TYPE_VECTOR_ID || (opcode_of(type) == SpvOpTypeVector && type[3] > 4));
}

bool has_long_vectors(const struct module *m)
{
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->section_end[SECTION_GLOBALS])
        if (is_long_vector(m, inst))
            return true;
    return false;
}

struct long_vector long_vector_of(const struct editor *e, uint32_t type)
{
    const uint32_t *inst = definition_of(e, type);
    if (!is_long_vector(e->m, inst))
        return (struct long_vector){0};
    uint32_t lanes = inst[3];
    if (opcode_of(inst) == OP_TYPE_VECTOR_ID) {
        const uint32_t *count = definition_of(e, inst[3]);
        lanes = count && opcode_of(count) == SpvOpConstant ? count[3] : 0;
    }
    return (struct long_vector){inst[2], lanes <= MAX_INSTRUCTION_WORDS - 4 ? lanes : 0};
}
