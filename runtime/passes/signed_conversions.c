// The pass that gives a shader's signed conversions a signed integer type. SPIR-V says that the opcode decides, but
// spirv-opt (2026.1, and inside SwiftShader) folds a constant by the sign of the type: tests/programs/cases/
// constant-base.comp.
//
//   %x = OpConvertSToF %float %n    becomes    %signed = OpBitcast %int %n
//                                              %x = OpConvertSToF %float %signed
#include "passes/pass.h"
#include "spirv/code.h"

// Zero unless `type` is made of unsigned integers.
static uint32_t signed_twin(struct editor *e, uint32_t type)
{
    struct shape s = shape_of(e, type);
    return is_of_kind(s, KIND_INT) ? vector_type(e, shared_global(e, SpvOpTypeInt, 0, WORDS(s.bits, 1)), s.lanes) : 0;
}

link_pass sign_conversions;

void sign_conversions(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        bool is_to_float = opcode_of(inst) == SpvOpConvertSToF;
        uint32_t type = 0;
        if (is_to_float || opcode_of(inst) == SpvOpConvertFToS)
            type = signed_twin(e, is_to_float ? type_of(e, inst[3]) : inst[1]);
        if (!type)
            continue;
        struct code f = {.e = e};
        uint32_t integer = EMIT(&f, is_to_float ? SpvOpBitcast : SpvOpConvertFToS, type, inst[3]);
        PUT(&f, is_to_float ? SpvOpConvertSToF : SpvOpBitcast, inst[1], inst[2], integer);
        replace_instructions(e, inst, inst + length_of(inst), f.words);
        if (!is_to_float)
            drop_arithmetic_decorations(e, inst[2]);
    }
}
