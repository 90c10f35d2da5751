// Finds the values of a library function that differ between lanes when it is widened.
//
// Parameters and local variables vary, and so does whatever is computed from a varying value, except the result of
// __clc_any_lane. All else is uniform: one scalar serves every lane. If every branch tests a uniform value, the
// lanes never part ways, and the function can run on whole vectors.
#include "spirv/copy.h"

bool is_any_lane(const struct copier *from, const uint32_t *library_inst)
{
    return opcode_of(library_inst) == SpvOpFunctionCall && library_inst[3] == from->any_lane &&
           length_of(library_inst) == 5;
}

static bool becomes_varying(struct copier *from, const struct function *f, const bool *varies, const uint32_t *inst,
                            struct words *positions)
{
    if (opcode_of(inst) == SpvOpFunctionParameter || opcode_of(inst) == SpvOpVariable)
        return true;
    if (is_any_lane(from, inst))
        return false;
    const struct module *m = from->library;
    find_id_operands(from->e->c, m, inst, positions);
    for (uint32_t i = 0; i < positions->count; i++) {
        const uint32_t *operand = module_definition(m, inst[positions->items[i]]);
        if (operand > f->start && operand < f->end && varies[operand - f->start])
            return true;
    }
    return false;
}

struct lane_plan plan_lanes(struct copier *from, const struct function *f)
{
    uint32_t number = id_map_get(&from->plan_numbers, f->id);
    if (number)
        return from->plans.items[number - 1];

    module_check_function(from->e->c, from->library, f);
    bool *varies = allocate(from->e->c, (size_t)(f->end - f->start), sizeof *varies);
    struct lane_plan plan = {varies, true};
    struct words positions = {0};
    // Only a loop's phi needs more than one round.
    for (bool changed = true; changed;) {
        changed = false;
        FOR_INSTRUCTIONS (inst, f->start, f->end) {
            if (varies[inst - f->start] || !becomes_varying(from, f, varies, inst, &positions))
                continue;
            varies[inst - f->start] = changed = true;
            if (opcode_of(inst) == SpvOpBranchConditional || opcode_of(inst) == SpvOpSwitch)
                plan.branches_uniform = false;
        }
    }
    *LIST_ADD(from->e->c, from->plans) = plan;
    id_map_set(from->e->c, &from->plan_numbers, f->id, from->plans.count);
    return plan;
}

bool can_widen(struct copier *from, const struct function *f)
{
    struct shape result = module_shape(from->library, f->start[1]);
    bool returns_scalar = is_scalar(result) || is_of_kind(result, KIND_VOID);
    // SPIR-V allows 255 parameters, and each may be repeated for every lane.
    return from->widens && f->has_body && returns_scalar && f->parameter_count <= 255 / MAX_LANES &&
           !(f->start[3] & SpvFunctionControlDontInlineMask) && plan_lanes(from, f).branches_uniform;
}
