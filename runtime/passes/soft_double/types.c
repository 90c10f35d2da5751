// Makes the types that replace those with doubles in them.
#include "passes/soft_double/soft.h"

enum { CARRIER_SIZE = 8 };

bool is_double(const struct soft *s, uint32_t type)
{
    struct shape shape = module_shape(s->m, type);
    return !s->keeps_double && is_of_kind(shape, KIND_FLOAT) && shape.bits == 64;
}

bool is_split(const struct soft *s, uint32_t type)
{
    struct shape shape = module_shape(s->m, type);
    return !s->keeps_long && (is_double(s, type) || (is_of_kind(shape, KIND_INT) && shape.bits == 64));
}

uint32_t new_type(const struct soft *s, uint32_t old)
{
    uint32_t now = id_map_get(&s->types, old);
    return now ? now : old;
}

static uint32_t opcode_of_type(const struct soft *s, uint32_t type)
{
    return definition_of(s->e, type) ? opcode_of(definition_of(s->e, type)) : SpvOpNop;
}

uint32_t part_count(const struct soft *s, uint32_t type)
{
    const uint32_t *inst = definition_of(s->e, type);
    uint32_t opcode = opcode_of_type(s, type);
    uint32_t count = 0;
    if (opcode == SpvOpTypeStruct)
        return length_of(inst) - 2;
    if (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix)
        return inst[3];
    const uint32_t *length = opcode == SpvOpTypeArray ? definition_of(s->e, inst[3]) : NULL;
    if (length && opcode_of(length) == SpvOpConstant)
        count = length[3];
    if (!count)
        cannot_do(s, "%s on this type as a whole", opcode_name(opcode_of(s->current)));
    return count;
}

uint32_t part_type(const struct soft *s, uint32_t type, uint32_t index)
{
    const uint32_t *inst = definition_of(s->e, type);
    uint32_t opcode = opcode_of_type(s, type);
    if (opcode == SpvOpTypeStruct && index < length_of(inst) - 2)
        return inst[2 + index];
    if (opcode != SpvOpTypeVector && opcode != SpvOpTypeMatrix && opcode != SpvOpTypeArray &&
        opcode != SpvOpTypeRuntimeArray)
        module_fail(s->c, s->m, s->current, "an index of %s leads nowhere", opcode_name(opcode_of(s->current)));
    return inst[2];
}

uint32_t flat_lanes(const struct soft *s, struct value v)
{
    if (!is_split(s, v.old) || module_shape(s->m, v.old).lanes == 1)
        return 0;
    uint32_t chunk = opcode_of_type(s, v.now) == SpvOpTypeArray ? part_type(s, v.now, 0) : v.now;
    return shape_of(s->e, chunk).lanes > 2 ? shape_of(s->e, chunk).lanes / 2U : 0;
}

uint32_t tail_of(const struct soft *s, uint32_t structure, uint32_t member)
{
    return key_map_get(&s->tails, (uint32_t[]){structure, member}, 2 * sizeof(uint32_t));
}

static uint32_t member_says(const struct soft *s, uint32_t structure, uint32_t member, uint32_t decoration)
{
    return decoration_of(&s->decorations, structure, member, decoration);
}

static void decorate_member(struct soft *s, uint32_t structure, uint32_t member, uint32_t offset)
{
    add_instruction(s->e, &s->e->added[SECTION_DECORATIONS], SpvOpMemberDecorate,
                    WORDS(structure, member, SpvDecorationOffset, offset));
}

// `length` is an id, or zero for a runtime array. `stride` may be zero. Two arrays that differ only in `role` get
// distinct types.
static uint32_t array_of(struct soft *s, uint32_t element, uint32_t length, uint32_t stride, uint32_t role)
{
    uint32_t key[] = {SpvOpTypeArray, element, length, stride, role};
    uint32_t type = key_map_get(&s->made, key, sizeof key);
    if (type)
        return type;
    type = new_global(s->e, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, 0, key + 1, length ? 2 : 1);
    if (stride)
        add_instruction(s->e, &s->e->added[SECTION_DECORATIONS], SpvOpDecorate,
                        WORDS(type, SpvDecorationArrayStride, stride));
    key_map_set(s->c, &s->made, key, sizeof key, type);
    return type;
}

static uint32_t structure_of_carriers(struct soft *s, uint32_t lanes)
{
    uint32_t key[] = {SpvOpTypeStruct, lanes};
    uint32_t type = key_map_get(&s->made, key, sizeof key);
    if (type)
        return type;
    type = new_global(s->e, SpvOpTypeStruct, 0, (uint32_t[]){s->carrier, s->carrier, s->carrier, s->carrier}, lanes);
    for (uint32_t i = 0; i < lanes; i++)
        decorate_member(s, type, i, i * CARRIER_SIZE);
    key_map_set(s->c, &s->made, key, sizeof key, type);
    return type;
}

// How a value lies in memory.
struct setting {
    enum home home;
    bool has_layout; // offsets and strides are explicit
    uint32_t matrix_stride;
    bool by_rows;
};

static uint32_t vector_form(struct soft *s, uint32_t lanes, struct setting how)
{
    if (s->keeps_long && how.home != PAYLOAD)
        return vector_type(s->e, s->carrier, lanes);
    if (lanes == 1)
        return s->pair;
    if (s->m->is_shader && lanes > 4)
        cannot_do(s, "a vector of %u doubles in a shader", lanes);
    if (how.home == UNIFORM_BLOCK)
        return structure_of_carriers(s, lanes);
    if (s->m->is_shader)
        return array_of(s, s->pair, uint_constant(s->e, lanes), how.has_layout ? CARRIER_SIZE : 0, 0);
    uint32_t words = lanes == 3 ? 8 : 2 * lanes;
    uint32_t chunk = vector_type(s->e, s->word, words < MAX_LANES ? words : MAX_LANES);
    return words <= MAX_LANES ? chunk : array_of(s, chunk, uint_constant(s->e, 2), 0, 0);
}

static uint32_t matrix_form(struct soft *s, const uint32_t *matrix, struct setting how)
{
    uint32_t rows = module_shape(s->m, matrix[2]).lanes;
    if (matrix[3] < 2 || matrix[3] > 4 || rows < 2 || rows > 4)
        module_fail(s->c, s->m, matrix, "a matrix cannot have this size");
    // A pointer type has no MatrixStride, but an array in a buffer must have a stride.
    if (how.has_layout && !how.matrix_stride)
        how.matrix_stride = (rows == 2 ? 2 : 4) * CARRIER_SIZE;
    uint32_t line = vector_form(s, how.by_rows ? matrix[3] : rows, how);
    uint32_t type =
        array_of(s, line, uint_constant(s->e, how.by_rows ? rows : matrix[3]), how.matrix_stride, how.by_rows);
    if (how.by_rows)
        id_map_set(s->c, &s->by_rows, type, 1);
    return type;
}

static struct setting setting_of(const struct soft *s, uint32_t structure, uint32_t member, enum home home)
{
    uint32_t stride = member_says(s, structure, member, SpvDecorationMatrixStride);
    return (struct setting){home, member_says(s, structure, member, SpvDecorationOffset), stride ? stride - 1 : 0,
                            member_says(s, structure, member, SpvDecorationRowMajor)};
}

// Whether another member starts in the 8 bytes after a dvec3. That is allowed after a vector, but not after the
// structure that replaces the vector in a uniform block.
static bool is_crowded(const struct soft *s, const uint32_t *structure, uint32_t member)
{
    uint32_t old = structure[2 + member];
    if (!is_split(s, old) || module_shape(s->m, old).lanes != 3)
        return false;
    uint32_t start = member_says(s, structure[1], member, SpvDecorationOffset);
    spend(s->c, length_of(structure));
    for (uint32_t other = 0; other < length_of(structure) - 2; other++)
        if (other != member && member_says(s, structure[1], other, SpvDecorationOffset) - start < 4 * CARRIER_SIZE)
            return true;
    return false;
}

static uint32_t without_arrays(const struct soft *s, uint32_t old)
{
    for (; opcode_of_type(s, old) == SpvOpTypeArray || opcode_of_type(s, old) == SpvOpTypeRuntimeArray; spend(s->c, 1))
        old = part_type(s, old, 0);
    return old;
}

uint32_t structure_in(const struct soft *s, uint32_t old, enum home home)
{
    return key_map_get(&s->made, (uint32_t[]){SpvOpTypeStruct, old, home}, 3 * sizeof(uint32_t));
}

// NOLINTBEGIN(misc-no-recursion): the reader limits how deep types nest

static uint32_t form_of(struct soft *s, uint32_t old, struct setting how);

static uint32_t structure_form(struct soft *s, const uint32_t *inst, enum home home)
{
    uint32_t type = structure_in(s, inst[1], home);
    if (type)
        return type;
    struct words members = {0};
    struct words crowded = {0};
    for (uint32_t i = 0; i < length_of(inst) - 2; i++) {
        uint32_t element = without_arrays(s, inst[2 + i]);
        if (is_split(s, element) && module_shape(s->m, element).lanes == MAX_LANES &&
            !module_decoration(s->m, inst[1], SpvDecorationCPacked))
            cannot_do(s, "a double16 in a structure without Int64: no other type has its alignment");
        bool has_tail = home == UNIFORM_BLOCK && is_crowded(s, inst, i);
        if (has_tail)
            words_add(s->c, &crowded, &i, 1);
        type = has_tail ? structure_of_carriers(s, 2) : form_of(s, inst[2 + i], setting_of(s, inst[1], i, home));
        words_add(s->c, &members, &type, 1);
    }
    for (uint32_t i = 0; i < crowded.count; i++)
        words_add(s->c, &members, &s->carrier, 1);
    type = structure_in(s, inst[1], ANYWHERE);
    bool is_same = type && !crowded.count;
    for (uint32_t i = 0; is_same && i < members.count; i++)
        is_same = members.items[i] == part_type(s, type, i);
    if (!is_same)
        type = new_global(s->e, SpvOpTypeStruct, 0, members.items, members.count);
    for (uint32_t i = 0, tail = length_of(inst) - 2; i < crowded.count; i++, tail++) {
        uint32_t start = member_says(s, inst[1], crowded.items[i], SpvDecorationOffset) - 1;
        decorate_member(s, type, tail, start + 2 * CARRIER_SIZE);
        key_map_set(s->c, &s->tails, (uint32_t[]){type, crowded.items[i]}, 2 * sizeof(uint32_t), tail);
    }
    key_map_set(s->c, &s->made, (uint32_t[]){SpvOpTypeStruct, inst[1], home}, 3 * sizeof(uint32_t), type);
    return type;
}

static uint32_t form_of(struct soft *s, uint32_t old, struct setting how)
{
    const uint32_t *inst = module_definition(s->m, old);
    uint32_t opcode = opcode_of_type(s, old);
    if (is_double(s, old) || is_split(s, old))
        return vector_form(s, module_shape(s->m, old).lanes, how);
    if (opcode == SpvOpTypeMatrix && is_double(s, inst[2]))
        return matrix_form(s, inst, how);
    if (opcode == SpvOpTypeStruct && new_type(s, old) != old)
        return structure_form(s, inst, how.home);
    if ((opcode != SpvOpTypeArray && opcode != SpvOpTypeRuntimeArray) || new_type(s, inst[2]) == inst[2])
        return new_type(s, old);
    uint32_t stride = member_says(s, old, WHOLE, SpvDecorationArrayStride);
    how.has_layout = stride;
    uint32_t length = opcode == SpvOpTypeArray ? inst[3] : 0;
    // A 64-bit length would become a uvec2, so it is written as a uint.
    if (length && is_split(s, module_type_of(s->m, length)))
        length = uint_constant(s->e, part_count(s, old));
    return array_of(s, form_of(s, inst[2], how), length, stride ? stride - 1 : 0, 0);
}

// NOLINTEND(misc-no-recursion)

uint32_t stored_type(struct soft *s, uint32_t old, uint32_t storage)
{
    switch (storage) {
    case SpvStorageClassRayPayloadKHR:
    case SpvStorageClassIncomingRayPayloadKHR:
    case SpvStorageClassCallableDataKHR:
    case SpvStorageClassIncomingCallableDataKHR:
    case SpvStorageClassHitAttributeKHR:
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        return form_of(s, old, (struct setting){.home = s->keeps_long ? PAYLOAD : ANYWHERE});
    case SpvStorageClassUniform:
        if (!s->keeps_long && member_says(s, without_arrays(s, old), WHOLE, SpvDecorationBlock))
            return form_of(s, old, (struct setting){UNIFORM_BLOCK, .has_layout = true});
        return form_of(s, old, (struct setting){.has_layout = true});
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
    case SpvStorageClassPushConstant:
    case SpvStorageClassShaderRecordBufferKHR:
        return form_of(s, old, (struct setting){.has_layout = true});
    default:
        return new_type(s, old);
    }
}

uint32_t untyped_form(struct soft *s, uint32_t old, uint32_t storage)
{
    if (!module_definition(s->m, old))
        return old;
    bool is_uniform = storage == SpvStorageClassUniform && !s->keeps_long &&
                      !member_says(s, without_arrays(s, old), WHOLE, SpvDecorationBufferBlock);
    bool is_private = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
    return form_of(s, old, (struct setting){is_uniform ? UNIFORM_BLOCK : ANYWHERE, .has_layout = !is_private});
}

static uint32_t function_form(struct soft *s, const uint32_t *inst)
{
    uint32_t count = length_of(inst) - 2;
    uint32_t *types = allocate(s->c, count, sizeof *types);
    for (uint32_t i = 0; i < count; i++)
        types[i] = new_type(s, inst[2 + i]);
    return shared_global(s->e, SpvOpTypeFunction, 0, types, count);
}

bool replace_type(struct soft *s, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    bool holds_changed = false;
    for (uint32_t at = 2; (opcode == SpvOpTypeStruct || opcode == SpvOpTypeFunction) && at < length_of(inst); at++)
        holds_changed |= new_type(s, inst[at]) != inst[at];
    uint32_t now = !holds_changed              ? form_of(s, inst[1], (struct setting){0})
                   : opcode == SpvOpTypeStruct ? structure_form(s, inst, ANYWHERE)
                                               : function_form(s, inst);
    if (now != inst[1])
        id_map_set(s->c, &s->types, inst[1], now);
    return now != inst[1];
}
