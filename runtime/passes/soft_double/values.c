// Takes values apart and puts them together, in whichever form they are.
#include "passes/soft_double/soft.h"

struct value value_of(const struct soft *s, uint32_t id)
{
    uint32_t old = module_type_of(s->m, id);
    if (!old)
        module_fail(s->c, s->m, s->current, "an operand of %s is not a value", opcode_name(opcode_of(s->current)));
    return (struct value){id, old, new_type(s, old)};
}

static uint32_t extract(struct soft *s, struct code *f, uint32_t id, uint32_t type, uint32_t index)
{
    return EMIT(f, SpvOpCompositeExtract, part_type(s, type, index), id, index);
}

// A kernel gets OpCompositeInsert, since the SPIR-V translator in a driver may take OpCompositeConstruct only of
// constants.
static uint32_t construct(struct soft *s, struct code *f, uint32_t type, const uint32_t *parts, uint32_t count)
{
    if (s->m->is_shader)
        return emit_as(f, 0, SpvOpCompositeConstruct, type, parts, count);
    uint32_t whole = shared_global(s->e, SpvOpUndef, type, NULL, 0);
    for (uint32_t i = 0; i < count; i++)
        whole = EMIT(f, SpvOpCompositeInsert, type, parts[i], whole, i);
    return whole;
}

// NOLINTBEGIN(misc-no-recursion): the reader limits how deep types nest

struct value part_of(struct soft *s, struct code *f, struct value v, uint32_t index)
{
    uint32_t old = part_type(s, v.old, index);
    uint32_t per_chunk = flat_lanes(s, v);
    if (per_chunk) {
        bool is_chunk = is_value(shape_of(s->e, v.now));
        uint32_t chunk = is_chunk ? v.id : extract(s, f, v.id, v.now, index / per_chunk);
        uint32_t first = 2 * (index % per_chunk);
        return (struct value){EMIT(f, SpvOpVectorShuffle, s->carrier, chunk, chunk, first, first + 1), old, s->carrier};
    }
    uint32_t tail = tail_of(s, v.now, index);
    if (!tail && !id_map_get(&s->by_rows, v.now))
        return (struct value){extract(s, f, v.id, v.now, index), old, part_type(s, v.now, index)};

    struct value lanes[MAX_LANES] = {0};
    for (uint32_t i = 0; i < part_count(s, old); i++) {
        uint32_t carrier = tail ? s->carrier : part_type(s, part_type(s, v.now, i), index);
        uint32_t id = !tail   ? EMIT(f, SpvOpCompositeExtract, carrier, v.id, i, index)
                      : i < 2 ? EMIT(f, SpvOpCompositeExtract, carrier, v.id, index, i)
                              : EMIT(f, SpvOpCompositeExtract, carrier, v.id, tail);
        lanes[i] = (struct value){id, part_type(s, old, i), carrier};
    }
    return assemble(s, f, (struct value){0, old, new_type(s, old)}, lanes);
}

// Builds the flat form of a vector. Its padding repeats the first lane.
static uint32_t assemble_flat(struct soft *s, struct code *f, struct value whole, const struct value *lanes)
{
    uint32_t per_chunk = flat_lanes(s, whole);
    uint32_t count = part_count(s, whole.old);
    uint32_t chunks[2] = {0};
    for (uint32_t k = 0; k < (count > per_chunk ? 2U : 1U); k++) {
        uint32_t words[MAX_LANES] = {0};
        for (uint32_t i = 0, lane = k * per_chunk; i < 2 * per_chunk; lane += i++ % 2)
            words[i] = extract(s, f, lanes[lane < count ? lane : 0].id, s->carrier, i % 2);
        chunks[k] = construct(s, f, vector_type(s->e, s->word, 2 * per_chunk), words, 2 * per_chunk);
    }
    return count > per_chunk ? construct(s, f, whole.now, chunks, 2) : *chunks;
}

struct value assemble(struct soft *s, struct code *f, struct value whole, const struct value *parts)
{
    if (flat_lanes(s, whole)) {
        whole.id = assemble_flat(s, f, whole, parts);
        return whole;
    }
    uint32_t count = part_count(s, whole.old);
    uint32_t *ids = allocate(s->c, part_count(s, whole.now), sizeof *ids);
    for (uint32_t i = 0; id_map_get(&s->by_rows, whole.now) && i < part_count(s, whole.now); i++) {
        uint32_t row[MAX_LANES] = {0};
        uint32_t type = part_type(s, whole.now, i);
        for (uint32_t column = 0; column < count; column++) {
            struct value lane = part_of(s, f, parts[column], i);
            row[column] = convert(s, f, lane, lane.old, part_type(s, type, column)).id;
        }
        ids[i] = construct(s, f, type, row, count);
    }
    for (uint32_t i = 0; !id_map_get(&s->by_rows, whole.now) && i < count; i++) {
        if (tail_of(s, whole.now, i))
            cannot_do(s, "a store to a uniform block");
        ids[i] = convert(s, f, parts[i], part_type(s, whole.old, i), part_type(s, whole.now, i)).id;
    }
    whole.id = construct(s, f, whole.now, ids, part_count(s, whole.now));
    return whole;
}

static struct value *parts_of(struct soft *s, struct code *f, struct value v)
{
    struct value *parts = allocate(s->c, part_count(s, v.old), sizeof *parts);
    for (uint32_t i = 0; i < part_count(s, v.old); i++)
        parts[i] = part_of(s, f, v, i);
    return parts;
}

struct value convert(struct soft *s, struct code *f, struct value v, uint32_t old, uint32_t now)
{
    if (v.now == now)
        return (struct value){v.id, old, now};
    if (is_double(s, old) && module_shape(s->m, old).lanes == 1)
        return (struct value){EMIT(f, SpvOpBitcast, now, v.id), old, now};
    if (part_count(s, v.old) != part_count(s, old))
        module_fail(s->c, s->m, s->current, "%s has operands of the wrong types", opcode_name(opcode_of(s->current)));
    return assemble(s, f, (struct value){0, old, now}, parts_of(s, f, v));
}

struct value with_part(struct soft *s, struct code *f, struct value v, uint32_t index, struct value part)
{
    if (!flat_lanes(s, v) && !id_map_get(&s->by_rows, v.now)) {
        part = convert(s, f, part, part_type(s, v.old, index), part_type(s, v.now, index));
        v.id = EMIT(f, SpvOpCompositeInsert, v.now, part.id, v.id, index);
        return v;
    }
    struct value *parts = parts_of(s, f, v);
    if (index < part_count(s, v.old))
        parts[index] = part;
    return assemble(s, f, v, parts);
}

// Before SPIR-V 1.4 a selection takes only scalars, or vectors with a condition for each lane.
struct value choose(struct soft *s, struct code *f, uint32_t condition, struct value a, struct value b)
{
    b = convert(s, f, b, a.old, a.now);
    struct shape shape = shape_of(s->e, a.now);
    if (is_value(shape) || shape.is_pointer) {
        a.id = EMIT(f, SpvOpSelect, a.now, emit_splat(f, 0, condition, shape.is_pointer ? 1 : shape.lanes), a.id, b.id);
        return a;
    }
    struct value *parts = parts_of(s, f, a);
    for (uint32_t i = 0; i < part_count(s, a.old); i++)
        parts[i] = choose(s, f, condition, parts[i], part_of(s, f, b, i));
    return assemble(s, f, a, parts);
}

static bool is_constant_index(const struct soft *s, uint32_t id, uint32_t *index)
{
    const uint32_t *inst = definition_of(s->e, id);
    *index = inst && opcode_of(inst) == SpvOpConstant ? inst[3] : 0;
    return inst && opcode_of(inst) == SpvOpConstant;
}

static uint32_t emit_is(struct soft *s, struct code *f, uint32_t id, uint32_t index)
{
    struct value v = value_of(s, id);
    uint32_t word = is_split(s, v.old)                     ? extract(s, f, id, s->carrier, 0)
                    : module_shape(s->m, v.old).bits == 32 ? id
                                                           : EMIT(f, SpvOpUConvert, s->word, id);
    return EMIT(f, SpvOpIEqual, scalar_type(s->e, KIND_BOOL, 0), word, uint_constant(s->e, index));
}

struct value part_at(struct soft *s, struct code *f, struct value v, const uint32_t *path, uint32_t length)
{
    for (uint32_t k = 0, index = 0; k < length; k++) {
        bool is_constant = is_constant_index(s, path[k], &index);
        struct value part = part_of(s, f, v, index);
        for (uint32_t i = 1; !is_constant && i < part_count(s, v.old); i++) {
            struct value other = part_of(s, f, v, i);
            part = choose(s, f, emit_is(s, f, path[k], i), other, part);
        }
        v = part;
    }
    return v;
}

struct value with_lane_at(struct soft *s, struct code *f, struct value v, uint32_t lane, struct value part)
{
    uint32_t index = 0;
    if (is_constant_index(s, lane, &index))
        return with_part(s, f, v, index, part);
    struct value *parts = parts_of(s, f, v);
    for (uint32_t i = 0; i < part_count(s, v.old); i++)
        parts[i] = choose(s, f, emit_is(s, f, lane, i), part, parts[i]);
    return assemble(s, f, v, parts);
}

// NOLINTEND(misc-no-recursion)

void define_result(struct soft *s, struct code *f, struct value v)
{
    const uint32_t *inst = s->current;
    v = convert(s, f, v, inst[1], new_type(s, inst[1]));
    PUT(f, SpvOpCopyObject, v.now, inst[2], v.id);
    drop_arithmetic_decorations(s->e, inst[2]);
}
