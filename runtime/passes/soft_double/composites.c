// Rewrites the instructions that only move lanes, members or bits, where an operand or the result has a new form.
#include "passes/soft_double/soft.h"

static bool has_changed(const struct soft *s, uint32_t type)
{
    return new_type(s, type) != type;
}

// Whether a type changes its structure. With Int64, a vector of doubles just becomes a vector of ulong.
static bool has_other_form(const struct soft *s, uint32_t type)
{
    return has_changed(s, type) && !(s->keeps_long && is_double(s, type));
}

static uint32_t type_of_operand(const struct soft *s, uint32_t at)
{
    return module_type_of(s->m, s->current[at]);
}

static struct value operand(const struct soft *s, uint32_t at)
{
    return value_of(s, s->current[at]);
}

static struct value wanted(const struct soft *s)
{
    return (struct value){0, s->current[1], new_type(s, s->current[1])};
}

static struct value lane_of(struct soft *s, struct code *f, struct value v, uint32_t lane)
{
    return module_shape(s->m, v.old).lanes > 1 ? part_of(s, f, v, lane) : v;
}

static struct value extract(struct soft *s, struct code *f)
{
    struct value v = operand(s, 3);
    for (uint32_t at = 4; at < length_of(s->current); at++)
        v = part_of(s, f, v, s->current[at]);
    return v;
}

static struct value insert(struct soft *s, struct code *f)
{
    uint32_t length = length_of(s->current) - 5;
    struct value *wholes = allocate(s->c, (size_t)length + 1, sizeof *wholes);
    *wholes = operand(s, 4);
    for (uint32_t i = 1; i < length; i++)
        wholes[i] = part_of(s, f, wholes[i - 1], s->current[4 + i]);
    struct value part = operand(s, 3);
    while (length--)
        part = with_part(s, f, wholes[length], s->current[5 + length], part);
    return part;
}

// OpCompositeConstruct, whose operands may be shorter vectors if the result is a vector.
static struct value construct(struct soft *s, struct code *f)
{
    LIST(struct value) parts = {0};
    bool is_vector = is_value(module_shape(s->m, s->current[1]));
    for (uint32_t at = 3; at < length_of(s->current); at++) {
        struct value v = operand(s, at);
        for (uint32_t i = 0; i < (is_vector ? module_shape(s->m, v.old).lanes : 1U); i++) {
            struct value part = is_vector ? lane_of(s, f, v, i) : v;
            *LIST_ADD(s->c, parts) = part;
        }
    }
    if (parts.count != part_count(s, s->current[1]) || !parts.count)
        module_fail(s->c, s->m, s->current, "OpCompositeConstruct has the wrong number of parts");
    return assemble(s, f, wanted(s), parts.items);
}

// OpCompositeConstructReplicateEXT. An array keeps that opcode, since its length may be a specialisation constant.
static struct value replicate(struct soft *s, struct code *f)
{
    if (!is_replicated(s->current) || !gives_value(s->m, s->current) || !has_changed(s, s->current[1]))
        return (struct value){0};
    struct value whole = wanted(s);
    struct value part = operand(s, 3);
    if (opcode_of(module_definition(s->m, whole.old)) == SpvOpTypeArray) {
        part = convert(s, f, part, part.old, part_type(s, whole.now, 0));
        whole.id = EMIT(f, OP_COMPOSITE_CONSTRUCT_REPLICATE, whole.now, part.id);
        return whole;
    }
    struct value *parts = allocate(s->c, part_count(s, whole.old), sizeof *parts);
    for (uint32_t i = 0; i < part_count(s, whole.old); i++)
        parts[i] = part;
    return assemble(s, f, whole, parts);
}

// OpVectorShuffle. An undefined lane, 0xFFFFFFFF, takes the first lane's value.
static struct value shuffle(struct soft *s, struct code *f)
{
    const uint32_t *inst = s->current;
    uint32_t in_first = part_count(s, type_of_operand(s, 3));
    struct value lanes[MAX_LANES] = {0};
    if (!is_split(s, inst[1]) || length_of(inst) - 5 != part_count(s, inst[1]))
        module_fail(s->c, s->m, inst, "OpVectorShuffle has the wrong number of lanes");
    for (uint32_t at = 5; at < length_of(inst); at++) {
        uint32_t pick = inst[at] == UINT32_MAX ? 0 : inst[at];
        lanes[at - 5] = part_of(s, f, operand(s, pick < in_first ? 3 : 4), pick < in_first ? pick : pick - in_first);
    }
    return assemble(s, f, wanted(s), lanes);
}

static struct value select_lanes(struct soft *s, struct code *f)
{
    struct value condition = operand(s, 3);
    if (module_shape(s->m, condition.old).lanes == 1)
        return choose(s, f, condition.id, operand(s, 4), operand(s, 5));
    struct value *lanes = allocate(s->c, part_count(s, s->current[1]), sizeof *lanes);
    for (uint32_t i = 0; i < part_count(s, s->current[1]); i++) {
        uint32_t truth = part_of(s, f, condition, i).id;
        struct value first = part_of(s, f, operand(s, 4), i);
        lanes[i] = choose(s, f, truth, first, part_of(s, f, operand(s, 5), i));
    }
    return assemble(s, f, wanted(s), lanes);
}

static uint32_t as_type(struct code *f, struct value v, uint32_t now)
{
    return v.now == now ? v.id : EMIT(f, SpvOpBitcast, now, v.id);
}

// OpBitcast. In a shader a vector of uvec2 carriers is an array, which OpBitcast does not take. The type on the other
// side then has as many lanes, or is a uvec4 for two carriers.
static struct value recast(struct soft *s, struct code *f, struct value v)
{
    struct value result = wanted(s);
    bool from_array = is_split(s, v.old) && !is_value(shape_of(s->e, v.now));
    bool to_array = is_split(s, result.old) && !is_value(shape_of(s->e, result.now));
    if (!s->m->is_shader || from_array == to_array) {
        result.id = as_type(f, v, result.now);
        return result;
    }
    uint32_t count = part_count(s, from_array ? v.old : result.old);
    struct value lanes[MAX_LANES] = {0};
    if (count == part_count(s, from_array ? result.old : v.old)) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t now = part_type(s, result.now, i);
            lanes[i] = (struct value){as_type(f, part_of(s, f, v, i), now), part_type(s, result.old, i), now};
        }
        return assemble(s, f, result, lanes);
    }
    uint32_t words = vector_type(s->e, s->word, 2 * count);
    if (from_array)
        result.id = as_type(f, convert(s, f, v, v.old, words), result.now);
    else
        result = (struct value){as_type(f, v, words), result.old, words};
    return result;
}

// A broadcast or a shuffle between invocations, whose value is the operand at word `at`. A shader moves a uvec2, since
// a ulong would need Vulkan's feature shaderSubgroupExtendedTypes.
static struct value move_each_lane(struct soft *s, struct code *f, uint32_t at)
{
    uint32_t count = length_of(s->current) - 3;
    uint32_t *operands = memcpy(allocate(s->c, count, sizeof *operands), s->current + 3, count * sizeof *operands);
    uint32_t lanes = module_shape(s->m, s->current[1]).lanes;
    struct value moved[MAX_LANES] = {0};
    for (uint32_t i = 0; i < lanes; i++) {
        moved[i] = lane_of(s, f, operand(s, at), i);
        moved[i] = convert(s, f, moved[i], moved[i].old, s->m->is_shader ? s->pair : s->carrier);
        operands[at - 3] = moved[i].id;
        moved[i].id = emit_as(f, 0, opcode_of(s->current), moved[i].now, operands, count);
    }
    return lanes > 1 ? assemble(s, f, wanted(s), moved) : *moved;
}

static uint32_t moved_operand(uint32_t opcode)
{
    if (opcode == SpvOpSubgroupFirstInvocationKHR || opcode == SpvOpSubgroupReadInvocationKHR ||
        opcode == SpvOpSubgroupShuffleINTEL || opcode == SpvOpSubgroupShuffleXorINTEL)
        return 3;
    bool moves = opcode == SpvOpGroupBroadcast || opcode == SpvOpGroupNonUniformBroadcast ||
                 opcode == SpvOpGroupNonUniformBroadcastFirst || opcode == SpvOpGroupNonUniformRotateKHR ||
                 (opcode >= SpvOpGroupNonUniformShuffle && opcode <= SpvOpGroupNonUniformShuffleDown) ||
                 opcode == SpvOpGroupNonUniformQuadBroadcast || opcode == SpvOpGroupNonUniformQuadSwap;
    return moves ? 4 : 0;
}

// The result has no id if the instruction needs only its types changed.
static struct value rewrite(struct soft *s, struct code *f)
{
    const uint32_t *inst = s->current;
    const struct value none = {0};
    uint32_t moved = moved_operand(opcode_of(inst));
    if (moved)
        return length_of(inst) > moved && is_double(s, inst[1]) ? move_each_lane(s, f, moved) : none;
    switch (opcode_of(inst)) {
    case SpvOpCompositeExtract:
        return has_other_form(s, type_of_operand(s, 3)) ? extract(s, f) : none;
    case SpvOpCompositeInsert:
        return has_other_form(s, inst[1]) ? insert(s, f) : none;
    case SpvOpCompositeConstruct:
        return has_other_form(s, inst[1]) ? construct(s, f) : none;
    case OP_COMPOSITE_CONSTRUCT_REPLICATE:
        return replicate(s, f);
    case SpvOpVectorShuffle:
        return has_other_form(s, inst[1]) ? shuffle(s, f) : none;
    case SpvOpVectorExtractDynamic:
        return has_other_form(s, inst[1]) ? part_at(s, f, operand(s, 3), inst + 4, 1) : none;
    case SpvOpVectorInsertDynamic:
        return has_other_form(s, inst[1]) ? with_lane_at(s, f, operand(s, 3), inst[5], operand(s, 4)) : none;
    case SpvOpSelect:
        return is_split(s, inst[1]) ? select_lanes(s, f) : none;
    case SpvOpCopyLogical:
        return has_changed(s, inst[1]) ? operand(s, 3) : none;
    case SpvOpBitcast:
        return has_changed(s, inst[1]) || has_changed(s, type_of_operand(s, 3)) ? recast(s, f, operand(s, 3)) : none;
    case SpvOpExtInst:
        return module_is_glsl_call(s->m, inst) &&
                       (inst[4] == GLSLstd450PackDouble2x32 || inst[4] == GLSLstd450UnpackDouble2x32)
                   ? recast(s, f, operand(s, 5))
                   : none;
    default:
        return none;
    }
}

bool soften_composite(struct soft *s, struct code *f)
{
    struct value result = rewrite(s, f);
    if (result.id)
        define_result(s, f, result);
    return result.id;
}
