// The pass that turns the exact instructions that are left to the driver into calls of LLVM's intrinsics, imported by
// name. Only a driver that reads SPIR-V into LLVM can resolve these.
//
// To Intel's CPU runtime an instruction of OpenCL.std is a call of its library. Where work-items may diverge, it masks
// the operands of each such call, which doubles the time of a loop of fma. An intrinsic is plain arithmetic to it.
#include "passes/pass.h"
#include "spirv/code.h"

static const struct intrinsic {
    const char *name;
    uint32_t instruction;
    uint32_t operands;
} intrinsics[] = {
    {"fma", OpenCLstd_Fma, 3},     {"sqrt", OpenCLstd_Sqrt, 1}, {"rint", OpenCLstd_Rint, 1},
    {"floor", OpenCLstd_Floor, 1}, {"ceil", OpenCLstd_Ceil, 1}, {"trunc", OpenCLstd_Trunc, 1},
};

struct imports {
    struct key_map functions; // an instruction and a type -> function
    struct words declarations;
};

static const struct intrinsic *intrinsic_for(const struct editor *e, const uint32_t *inst)
{
    if (!module_is_opencl_call(e->m, inst) || module_decoration(e->m, inst[2], SpvDecorationFPRoundingMode))
        return NULL;
    struct shape type = shape_of(e, inst[1]);
    for (const struct intrinsic *i = intrinsics; i < intrinsics + COUNT_OF(intrinsics); i++)
        if (i->instruction == inst[4] && length_of(inst) == 5 + i->operands)
            return is_of_kind(type, KIND_FLOAT) && type.bits > 16 ? i : NULL;
    return NULL;
}

static uint32_t import(struct editor *e, struct imports *imports, const struct intrinsic *intrinsic, uint32_t type)
{
    const uint32_t key[] = {intrinsic->instruction, type};
    uint32_t id = key_map_get(&imports->functions, key, sizeof key);
    if (!id) {
        id = declare_intrinsic(e, &imports->declarations, intrinsic->name, type, intrinsic->operands);
        key_map_set(e->c, &imports->functions, key, sizeof key, id);
    }
    return id;
}

link_pass call_llvm_intrinsics;

void call_llvm_intrinsics(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    struct imports imports = {0};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        const struct intrinsic *intrinsic = intrinsic_for(e, inst);
        if (!intrinsic)
            continue;
        uint32_t operands[6] = {inst[1], inst[2], import(e, &imports, intrinsic, inst[1])};
        memcpy(operands + 3, inst + 5, intrinsic->operands * sizeof *inst);
        replace_instruction(e, inst, SpvOpFunctionCall, operands, 3 + intrinsic->operands);
        drop_arithmetic_decorations(e, inst[2]);
    }
    // Declarations stand between the globals and the first definition.
    words_add(e->c, &e->added[SECTION_GLOBALS], imports.declarations.items, imports.declarations.count);
}
