// The pass that keeps the library's conditions boolean in a shader. OpenCL C's & and | work on int, which a kernel's
// compiler undoes; SwiftShader does not, nor does Mesa 22.3 once an operand is a constant:
//
//   %i = OpSelect %uint %p %1 %0
//   %j = OpSelect %uint %q %1 %0
//   %k = OpBitwiseAnd %uint %i %j     becomes    %r = OpLogicalAnd %bool %p %q
//   %r = OpINotEqual %bool %k %0
//
// The integers stay for any other use that they have.
#include "passes/pass.h"
#include "spirv/code.h"
#include "spirv/names.h"

static bool is_in_every_lane(const struct editor *e, uint32_t id, uint32_t wanted)
{
    const uint32_t *inst = definition_of(e, id);
    uint32_t value = 0;
    if (!inst || opcode_of(inst) != SpvOpConstantComposite)
        return constant_value(e, id, &value) && value == wanted;
    for (uint32_t at = 3; at < length_of(inst); at++)
        if (!constant_value(e, inst[at], &value) || value != wanted)
            return false;
    return true;
}

// `conditions` maps each integer that is 0 or 1 to the boolean that it stands for.
static void rewrite(struct editor *e, const uint32_t *inst, struct id_map *conditions)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpSelect && is_in_every_lane(e, inst[4], 1) && is_in_every_lane(e, inst[5], 0) &&
        shape_of(e, type_of(e, inst[3])).lanes == shape_of(e, inst[1]).lanes)
        id_map_set(e->c, conditions, inst[2], inst[3]);
    if (opcode != SpvOpBitwiseAnd && opcode != SpvOpBitwiseOr && opcode != SpvOpINotEqual)
        return;
    uint32_t first = id_map_get(conditions, inst[3]);
    uint32_t second = id_map_get(conditions, inst[4]);
    if (opcode == SpvOpINotEqual && first && is_in_every_lane(e, inst[4], 0))
        replace_instruction(e, inst, SpvOpCopyObject, WORDS(inst[1], inst[2], first));
    if (opcode == SpvOpINotEqual || !first || !second)
        return;
    struct code f = {.e = e};
    uint32_t both =
        EMIT(&f, opcode == SpvOpBitwiseAnd ? SpvOpLogicalAnd : SpvOpLogicalOr, type_of(e, first), first, second);
    uint32_t one = int_constant(e, inst[1], 1);
    PUT(&f, SpvOpSelect, inst[1], inst[2], both, one, int_constant(e, inst[1], 0));
    replace_instructions(e, inst, inst + length_of(inst), f.words);
    id_map_set(e->c, conditions, inst[2], both);
}

link_pass keep_logic_boolean;

void keep_logic_boolean(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    struct id_map conditions = {0};
    FOR_FUNCTIONS (f, e->m) {
        if (!is_library_code(module_name(e->c, e->m, f->id)))
            continue;
        FOR_INSTRUCTIONS (inst, f->start, f->end)
            rewrite(e, inst, &conditions);
    }
}
