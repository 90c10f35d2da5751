// The pass that writes a mad of doubles as single operations, which is all that soft double has.
#include "passes/pass.h"
#include "spirv/code.h"

link_pass expand_double_steps;

void expand_double_steps(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        if (!module_is_opencl_call(e->m, inst) || inst[4] != OpenCLstd_Mad || shape_of(e, inst[1]).bits != 64)
            continue;
        struct code f = {.e = e};
        uint32_t product = EMIT(&f, SpvOpFMul, inst[1], inst[5], inst[6]);
        PUT(&f, SpvOpFAdd, inst[1], inst[2], product, inst[7]);
        replace_instructions(e, inst, inst + length_of(inst), f.words);
    }
}
