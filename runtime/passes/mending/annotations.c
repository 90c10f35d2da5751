// Drops what the translator writes about a module in a form that is not SPIR-V.
#include "passes/mending/mending.h"

static bool is_debug_set(struct editor *e, uint32_t id)
{
    const uint32_t *inst = module_definition(e->m, id);
    const char *name = inst && opcode_of(inst) == SpvOpExtInstImport ? string_at(e->c, inst, 2) : "";
    return strcmp(name, "OpenCL.DebugInfo.100") == 0 || strcmp(name, "SPIRV.debug") == 0;
}

// Its own helpers have a linkage type of its own. Of its debug information, only the lines are valid.
void drop_invalid_annotations(struct editor *e)
{
    FOR_MODULE (inst, e->m) {
        uint32_t opcode = opcode_of(inst);
        bool is_linkage = opcode == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes;
        if ((is_linkage && inst[length_of(inst) - 1] > SpvLinkageTypeLinkOnceODR) ||
            (opcode == SpvOpExtInstImport && is_debug_set(e, inst[1])) ||
            (opcode == SpvOpExtInst && !module_is_opencl_call(e->m, inst) && is_debug_set(e, inst[3])))
            delete_instruction(e, inst);
    }
}
