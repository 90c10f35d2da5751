// The pass that keeps a driver from inlining a long builtin in many places. A driver's compiler takes time in step with
// the code that it has inlined, and beside a long function a call costs little.
#include "passes/pass.h"
#include "spirv/names.h"

// In instructions: the shortest function that is worth a call, and the least that its copies must add up to.
enum { LEAST_LENGTH = 100, LEAST_SAVING = 600 };

// The length with the functions that it calls, or zero if it touches memory or calls one that does. Pointers to
// private memory would keep a call out of vector code, and a barrier must stay where a driver can see it.
static uint32_t inlined_length(const struct editor *e, const struct function *f, const struct id_map *lengths)
{
    uint64_t length = 0;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        uint32_t opcode = opcode_of(inst);
        bool is_call = opcode == SpvOpFunctionCall;
        if (opcode == SpvOpLoad || opcode == SpvOpStore || opcode == SpvOpControlBarrier ||
            (opcode == SpvOpFunctionParameter && !is_value(shape_of(e, inst[1]))) ||
            (is_call && !id_map_get(lengths, inst[3])))
            return 0;
        length += is_call ? id_map_get(lengths, inst[3]) : 1;
    }
    return length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
}

// Intel's CPU runtime 2026.2 mixes up the lanes of such a vector in a call that it vectorises
// (tests/programs/cases/many-triples.cl).
static bool passes_three_lanes(const struct editor *e, const struct function *f)
{
    bool passes = shape_of(e, f->start[1]).lanes == 3;
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        passes |= opcode_of(inst) == SpvOpFunctionParameter && shape_of(e, inst[1]).lanes == 3;
    return passes;
}

link_pass outline_long_builtins;

void outline_long_builtins(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    const struct module *m = e->m;
    struct id_map calls = {0};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end)
        if (opcode_of(inst) == SpvOpFunctionCall)
            id_map_set(e->c, &calls, inst[3], id_map_get(&calls, inst[3]) + 1);

    // A copied function stands after those that it calls.
    struct id_map lengths = {0};
    FOR_FUNCTIONS (f, m) {
        uint32_t length = is_reserved(module_name(e->c, m, f->id)) ? inlined_length(e, f, &lengths) : 0;
        uint32_t count = id_map_get(&calls, f->id);
        uint32_t control = f->start[3];
        if (length >= LEAST_LENGTH && count && (uint64_t)length * (count - 1) >= LEAST_SAVING &&
            !passes_three_lanes(e, f)) {
            control = (control & ~(uint32_t)SpvFunctionControlInlineMask) | SpvFunctionControlDontInlineMask;
            replace_instruction(e, f->start, SpvOpFunction, WORDS(f->start[1], f->id, control, f->start[4]));
        }
        if (length)
            id_map_set(e->c, &lengths, f->id, control & SpvFunctionControlDontInlineMask ? 1 : length);
    }
}
