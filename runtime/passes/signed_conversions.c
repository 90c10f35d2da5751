// The pass that gives a shader's signed conversions a signed integer type. SPIR-V says that the opcode decides, but
// spirv-opt (2026.1, and inside SwiftShader) folds a constant by the sign of the type: tests/programs/cases/
// constant-base.comp.
//
//   %x = OpConvertSToF %float %n    becomes    %signed = OpBitcast %int %n
//                                              %x = OpConvertSToF %float %signed
#include "passes/pass.h"
#include "spirv/code.h"
#include "spirv/names.h"

// Zero unless `type` is made of unsigned integers.
static uint32_t signed_twin(struct editor *e, uint32_t type)
{
    struct shape s = shape_of(e, type);
    return is_of_kind(s, KIND_INT) ? vector_type(e, shared_global(e, SpvOpTypeInt, 0, WORDS(s.bits, 1)), s.lanes) : 0;
}

// A program's own OpSConvert stays, since it may be on integers that the shader may only store and convert.
static void sign_conversion(struct editor *e, const uint32_t *inst, bool is_library)
{
    uint32_t opcode = opcode_of(inst);
    bool takes_integer = opcode == SpvOpConvertSToF || (opcode == SpvOpSConvert && is_library);
    uint32_t type = takes_integer ? signed_twin(e, type_of(e, inst[3])) : 0;
    type = opcode == SpvOpConvertFToS ? signed_twin(e, inst[1]) : type;
    if (!type)
        return;
    struct code f = {.e = e};
    uint32_t integer = EMIT(&f, takes_integer ? SpvOpBitcast : opcode, type, inst[3]);
    PUT(&f, takes_integer ? opcode : SpvOpBitcast, inst[1], inst[2], integer);
    replace_instructions(e, inst, inst + length_of(inst), f.words);
    if (!takes_integer)
        drop_arithmetic_decorations(e, inst[2]);
}

link_pass sign_conversions;

void sign_conversions(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    FOR_FUNCTIONS (f, e->m) {
        bool is_library = is_library_code(module_name(e->c, e->m, f->id));
        FOR_INSTRUCTIONS (inst, f->start, f->end)
            sign_conversion(e, inst, is_library);
    }
}
