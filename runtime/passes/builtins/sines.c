// The sine and the cosine of one value become one call of sincos. A driver's optimiser cannot share their reduction,
// since each has a branch of its own in it. Only in generic's formulas does sincos have the bits of the two.
#include "passes/builtins/controls.h"
#include "passes/builtins/lower.h"
#include "spirv/flow.h"

// The search for the second of a pair ends after this many words, so that a long block takes no quadratic time.
enum { MAX_DISTANCE = 256 };

static bool has_generic_formulas(const struct library *library)
{
    const char *twin = library_property(library, "same_bits_as");
    return strcmp(twin ? twin : library_property(library, "target"), "generic") == 0;
}

// OpenCLstd_Sin or OpenCLstd_Cos, if the instruction is that builtin and would get the library's usual code. Else zero.
static uint32_t circular_builtin(struct linker *l, const uint32_t *inst)
{
    bool is_glsl = module_is_glsl_call(l->user, inst);
    if ((!is_glsl && !module_is_opencl_call(l->user, inst)) || length_of(inst) != 6 || is_edited(l->e, inst))
        return 0;
    uint32_t builtin = !is_glsl                   ? inst[4]
                       : inst[4] == GLSLstd450Sin ? OpenCLstd_Sin
                       : inst[4] == GLSLstd450Cos ? OpenCLstd_Cos
                                                  : 0;
    if (builtin != OpenCLstd_Sin && builtin != OpenCLstd_Cos)
        return 0;
    struct request r = {SpvOpExtInst, builtin, inst[1], 1, .types = {type_of(l->e, inst[5])}};
    struct shape type = shape_of(l->e, inst[1]);
    bool is_plain = is_of_kind(type, KIND_FLOAT) && r.types[0] == inst[1] && !is_native(l, builtin, type) &&
                    !is_native(l, OpenCLstd_Sincos, type) && !must_round(l, &r) &&
                    !breaks_controls(l, &r, l->in_force) &&
                    !module_decoration(l->user, inst[2], SpvDecorationRelaxedPrecision) &&
                    !module_decoration(l->user, inst[2], SpvDecorationFPRoundingMode);
    return is_plain ? builtin : 0;
}

static void replace_by_member(struct linker *l, struct code *f, const uint32_t *inst, uint32_t pair, uint32_t builtin)
{
    emit_as(f, inst[2], SpvOpCompositeExtract, inst[1], WORDS(pair, builtin == OpenCLstd_Cos));
    replace_instructions(l->e, inst, inst + length_of(inst), f->words);
    drop_arithmetic_decorations(l->e, inst[2]);
}

void pair_sines(struct linker *l, const struct function *f)
{
    if (l->options->keeps_sines_apart || l->options->relaxed_math || l->options->soft_double ||
        !has_generic_formulas(l->library))
        return;
    FOR_INSTRUCTIONS (first, f->start, f->end) {
        uint32_t builtin = circular_builtin(l, first);
        for (const uint32_t *second = first; builtin && !ends_block(opcode_of(second)) && second < first + MAX_DISTANCE;
             second += length_of(second)) {
            uint32_t other = circular_builtin(l, second);
            if (!other || other == builtin || !is_same_value(l->user, first[5], second[5]))
                continue;
            l->current = first;
            struct code call = {.e = l->e, .id = f->id};
            uint32_t pair = emit_both_results(l, &call, OpenCLstd_Sincos, first[5], first[1]);
            replace_by_member(l, &call, first, pair, builtin);
            replace_by_member(l, &(struct code){.e = l->e}, second, pair, other);
            break;
        }
    }
}
