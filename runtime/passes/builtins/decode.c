// Sorts an instruction's operands into the arguments of a call and the literals that choose its function.
#include "passes/builtins/controls.h"

static void pass(struct call *call, const uint32_t *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        call->arguments[call->count++] = ids[i];
}

static bool decode_extended(struct linker *l, const uint32_t *inst, struct request *r, struct call *call)
{
    const struct grammar_instruction *g = grammar_find(&opencl_grammar, inst[4]);
    if (!extended_builtin(inst[4]))
        return false;
    if (length_of(inst) != 5 + strlen(g->operands))
        module_fail(l->c, l->user, l->current, "%s takes %zu operands, not %u", g->name, strlen(g->operands),
                    length_of(inst) - 5);
    r->number = g->opcode;
    for (uint32_t i = 0; g->operands[i]; i++) {
        if (g->operands[i] == 'i')
            pass(call, inst + 5 + i, 1);
        else
            r->literals[0] = inst[5 + i];
    }
    return true;
}

// Sub-groups belong to the driver.
static bool is_work_group(const struct linker *l, uint32_t scope)
{
    uint32_t value = 0;
    return constant_value(l->e, scope, &value) && value == SpvScopeWorkgroup;
}

static bool decode_group(struct linker *l, const uint32_t *inst, struct request *r, struct call *call)
{
    switch (r->opcode) {
    case SpvOpGroupWaitEvents:
        return is_work_group(l, inst[1]);
    case SpvOpGroupAsyncCopy:
        // No wait looks at its events, so the given one will do. PoCL crashes on a function that passes it through.
        pass(call, inst + 4, 4);
        call->result = inst[8];
        break;
    case SpvOpGroupBroadcast:
        pass(call, inst + 4, 2);
        break;
    case SpvOpGroupAll:
    case SpvOpGroupAny:
        pass(call, inst + 4, 1);
        break;
    default:
        r->literals[0] = inst[4];
        pass(call, inst + 5, 1);
    }
    return is_work_group(l, inst[3]);
}

// Drivers want constants here. The widest scope and the strictest order stand in for ones chosen at run time.
static void decode_atomic(struct linker *l, const uint32_t *inst, struct request *r, struct call *call)
{
    if (!constant_value(l->e, inst[4], &r->literals[0]))
        r->literals[0] = SpvScopeCrossDevice;
    if (!constant_value(l->e, inst[5], &r->literals[1]))
        r->literals[1] = SpvMemorySemanticsSequentiallyConsistentMask | SpvMemorySemanticsWorkgroupMemoryMask |
                         SpvMemorySemanticsCrossWorkgroupMemoryMask;
    pass(call, WORDS(inst[3], inst[6]));
}

static bool decode_core(struct linker *l, const uint32_t *inst, struct modifiers modifiers, struct request *r,
                        struct call *call)
{
    if (!core_builtin(r->opcode))
        return false;
    if (r->opcode >= SpvOpGroupAsyncCopy && r->opcode <= SpvOpGroupSMax)
        return decode_group(l, inst, r, call);
    if (request_row(r)->lowering == LOWERING_ATOMIC) {
        decode_atomic(l, inst, r, call);
        return true;
    }
    if (is_conversion(r->opcode)) {
        r->literals[0] = modifiers.rounding;
        r->literals[1] = modifiers.saturated;
    }
    // An integer dot product may end in a packed format, of which there is only one.
    pass(call, inst + 3, (uint32_t)strspn(grammar_find(&core_grammar, r->opcode)->operands, "i"));
    return true;
}

bool decode_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers, struct request *r,
                        struct call *call)
{
    r->opcode = opcode_of(inst);
    r->is_glsl = modifiers.is_glsl;
    r->relaxed = l->options->relaxed_math && !modifiers.in_library && !(l->in_force & KEEPS_SPECIAL_VALUES);
    if (!(r->opcode == SpvOpExtInst ? decode_extended(l, inst, r, call) : decode_core(l, inst, modifiers, r, call)))
        return false;
    r->result_type = r->opcode == SpvOpGroupWaitEvents || call->result ? scalar_type(l->e, KIND_VOID, 0) : inst[1];
    r->count = call->count;
    for (uint32_t i = 0; i < call->count; i++) {
        r->types[i] = type_of(l->e, call->arguments[i]);
        if (!r->types[i] && !l->user->has_unknown)
            module_fail(l->c, l->user, l->current, "an operand of %s is not a value", request_row(r)->name);
    }
    return true;
}
