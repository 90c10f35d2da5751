// Drops what the translator writes about a module in a form that is not SPIR-V.
#include "passes/mending/mending.h"

static bool is_debug_set(struct editor *e, uint32_t id)
{
    const uint32_t *inst = module_definition(e->m, id);
    const char *name = inst && opcode_of(inst) == SpvOpExtInstImport ? string_at(e->c, inst, 2) : "";
    return strcmp(name, "OpenCL.DebugInfo.100") == 0 || strcmp(name, "SPIRV.debug") == 0;
}

static bool is_repeated(struct editor *e, const uint32_t *inst, struct key_map *seen)
{
    bool is_known = key_map_get(seen, inst, length_of(inst) * sizeof *inst);
    key_map_set(e->c, seen, inst, length_of(inst) * sizeof *inst, 1);
    return is_known;
}

// Its own helpers have a linkage type of its own. Of its debug information, only the lines are valid. It decorates a
// loop's counter twice, which newer validators refuse, and rusticl with them.
void drop_invalid_annotations(struct editor *e)
{
    struct key_map seen = {0};
    FOR_MODULE (inst, e->m) {
        uint32_t opcode = opcode_of(inst);
        bool is_linkage = opcode == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes;
        if ((is_linkage && inst[length_of(inst) - 1] > SpvLinkageTypeLinkOnceODR) ||
            (opcode == SpvOpDecorate && is_repeated(e, inst, &seen)) ||
            (opcode == SpvOpExtInstImport && is_debug_set(e, inst[1])) ||
            (opcode == SpvOpExtInst && !module_is_opencl_call(e->m, inst) && is_debug_set(e, inst[3])))
            delete_instruction(e, inst);
    }
}
