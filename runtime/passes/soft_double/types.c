// The types that stand for those with doubles in them.
#include "passes/soft_double/soft.h"

#include <stdio.h>

enum layout { PLAIN, FLAT, IN_BUFFER, IN_UNIFORM };
enum { CARRIER_SIZE = 8 };

void cannot_do(const struct soft *s, const char *format, ...)
{
    char prefix[64];
    snprintf(prefix, sizeof prefix, "word %td: --soft-double cannot do ", s->current - s->m->words);
    va_list arguments;
    va_start(arguments, format);
    log_add_list(s->c->log, prefix, format, arguments);
    va_end(arguments);
    unwind(s->c, CLCSPV_UNSUPPORTED);
}

bool is_double(const struct soft *s, uint32_t type)
{
    struct shape shape = module_shape(s->m, type);
    return is_of_kind(shape, KIND_FLOAT) && shape.bits == 64;
}

bool is_split(const struct soft *s, uint32_t type)
{
    struct shape shape = module_shape(s->m, type);
    return !s->keeps_long && is_number(shape) && shape.bits == 64;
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

// The operand of a member's decoration plus one, or zero.
static uint32_t member_says(const struct soft *s, uint32_t structure, uint32_t member, uint32_t decoration)
{
    return key_map_get(&s->members, (uint32_t[]){structure, member, decoration}, 3 * sizeof(uint32_t));
}

// Stands for the member in what is said of a whole type.
#define WHOLE UINT32_MAX

static void decorate_member(struct soft *s, uint32_t structure, uint32_t member, uint32_t offset)
{
    add_instruction(s->e, &s->e->added[SECTION_DECORATIONS], SpvOpMemberDecorate,
                    WORDS(structure, member, SpvDecorationOffset, offset));
}

// `length` is an id, or zero for a runtime array. `stride` may be zero. `role` sets equal arrays apart.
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

static uint32_t vector_form(struct soft *s, uint32_t lanes, enum layout layout)
{
    if (s->keeps_long || lanes == 1)
        return vector_type(s->e, s->carrier, lanes);
    if (s->m->is_shader && lanes > 4)
        cannot_do(s, "a vector of %u doubles in a shader", lanes);
    if (layout == IN_UNIFORM)
        return structure_of_carriers(s, lanes);
    if (s->m->is_shader && layout != FLAT)
        return array_of(s, s->carrier, uint_constant(s->e, lanes), layout == IN_BUFFER ? CARRIER_SIZE : 0, 0);
    uint32_t words = lanes == 3 ? 8 : 2 * lanes;
    uint32_t longest = s->m->is_shader ? 4 : MAX_LANES;
    uint32_t chunk = vector_type(s->e, s->word, words < longest ? words : longest);
    return words <= longest ? chunk : array_of(s, chunk, uint_constant(s->e, 2), 0, 0);
}

// How a part of a structure lies.
struct setting {
    enum layout layout;
    uint32_t matrix_stride;
    bool by_rows;
};

static uint32_t matrix_form(struct soft *s, const uint32_t *matrix, struct setting how)
{
    uint32_t rows = module_shape(s->m, matrix[2]).lanes;
    if (matrix[3] < 2 || matrix[3] > 4 || rows < 2 || rows > 4)
        module_fail(s->c, s->m, matrix, "a matrix cannot have this size");
    uint32_t line = vector_form(s, how.by_rows ? matrix[3] : rows, how.layout);
    uint32_t type =
        array_of(s, line, uint_constant(s->e, how.by_rows ? rows : matrix[3]), how.matrix_stride, how.by_rows);
    if (how.by_rows)
        id_map_set(s->c, &s->by_rows, type, 1);
    return type;
}

// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep types nest
static uint32_t form_of(struct soft *s, uint32_t old, struct setting how)
{
    const uint32_t *inst = module_definition(s->m, old);
    uint32_t opcode = opcode_of_type(s, old);
    if (is_double(s, old) || is_split(s, old))
        return vector_form(s, module_shape(s->m, old).lanes, how.layout);
    if (opcode == SpvOpTypeMatrix && is_double(s, inst[2]))
        return matrix_form(s, inst, how);
    if ((opcode != SpvOpTypeArray && opcode != SpvOpTypeRuntimeArray) || new_type(s, inst[2]) == inst[2])
        return new_type(s, old);
    uint32_t stride = member_says(s, old, WHOLE, SpvDecorationArrayStride);
    if (stride)
        how.layout = id_map_get(&s->in_uniforms, old) ? IN_UNIFORM : IN_BUFFER;
    uint32_t length = opcode == SpvOpTypeArray ? inst[3] : 0;
    // The length must stay an integer.
    if (length && is_split(s, module_type_of(s->m, length)))
        length = uint_constant(s->e, part_count(s, old));
    return array_of(s, form_of(s, inst[2], how), length, stride ? stride - 1 : 0, 0);
}

uint32_t stored_type(struct soft *s, uint32_t old, uint32_t storage)
{
    switch (s->m->is_shader && is_split(s, old) ? storage : SpvStorageClassFunction) {
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
        return form_of(s, old, (struct setting){.layout = FLAT});
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
    case SpvStorageClassPushConstant:
    case SpvStorageClassShaderRecordBufferKHR:
        return form_of(s, old, (struct setting){.layout = IN_BUFFER});
    default:
        return new_type(s, old);
    }
}

static struct setting setting_of(const struct soft *s, uint32_t structure, uint32_t member)
{
    uint32_t stride = member_says(s, structure, member, SpvDecorationMatrixStride);
    enum layout laid_out = id_map_get(&s->in_uniforms, structure) ? IN_UNIFORM : IN_BUFFER;
    return (struct setting){member_says(s, structure, member, SpvDecorationOffset) ? laid_out : PLAIN,
                            stride ? stride - 1 : 0, member_says(s, structure, member, SpvDecorationRowMajor)};
}

// Nothing may lie in the 8 bytes that pad a structure of three carriers in a uniform block, as it may after a vector.
static bool is_crowded(const struct soft *s, const uint32_t *structure, uint32_t member)
{
    uint32_t old = structure[2 + member];
    if (!is_split(s, old) || module_shape(s->m, old).lanes != 3 ||
        setting_of(s, structure[1], member).layout != IN_UNIFORM)
        return false;
    uint32_t start = member_says(s, structure[1], member, SpvDecorationOffset);
    spend(s->c, length_of(structure));
    for (uint32_t other = 0; other < length_of(structure) - 2; other++)
        if (other != member && member_says(s, structure[1], other, SpvDecorationOffset) - start < 4 * CARRIER_SIZE)
            return true;
    return false;
}

static bool holds_16_lanes(const struct soft *s, uint32_t old)
{
    for (; opcode_of_type(s, old) == SpvOpTypeArray; spend(s->c, 1))
        old = part_type(s, old, 0);
    return is_split(s, old) && module_shape(s->m, old).lanes == MAX_LANES;
}

static uint32_t structure_form(struct soft *s, const uint32_t *inst)
{
    struct words members = {0};
    struct words crowded = {0};
    for (uint32_t i = 0; i < length_of(inst) - 2; i++) {
        if (holds_16_lanes(s, inst[2 + i]) && !module_decoration(s->m, inst[1], SpvDecorationCPacked))
            cannot_do(s, "a double16 in a structure without Int64: no other type has its alignment");
        if (is_crowded(s, inst, i))
            words_add(s->c, &crowded, &i, 1);
        uint32_t type =
            is_crowded(s, inst, i) ? structure_of_carriers(s, 2) : form_of(s, inst[2 + i], setting_of(s, inst[1], i));
        words_add(s->c, &members, &type, 1);
    }
    for (uint32_t i = 0; i < crowded.count; i++)
        words_add(s->c, &members, &s->carrier, 1);
    uint32_t type = new_global(s->e, SpvOpTypeStruct, 0, members.items, members.count);
    for (uint32_t i = 0, tail = length_of(inst) - 2; i < crowded.count; i++, tail++) {
        uint32_t start = member_says(s, inst[1], crowded.items[i], SpvDecorationOffset) - 1;
        decorate_member(s, type, tail, start + 2 * CARRIER_SIZE);
        key_map_set(s->c, &s->tails, (uint32_t[]){type, crowded.items[i]}, 2 * sizeof(uint32_t), tail);
    }
    return type;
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
    uint32_t now = !holds_changed              ? form_of(s, inst[1], (struct setting){.layout = PLAIN})
                   : opcode == SpvOpTypeStruct ? structure_form(s, inst)
                                               : function_form(s, inst);
    if (now != inst[1])
        id_map_set(s->c, &s->types, inst[1], now);
    return now != inst[1];
}

static void note_decoration(struct soft *s, uint32_t type, uint32_t member, const uint32_t *words, const uint32_t *end)
{
    key_map_set(s->c, &s->members, (uint32_t[]){type, member, *words}, 3 * sizeof(uint32_t),
                words + 1 < end && words[1] != UINT32_MAX ? words[1] + 1 : 1);
}

void survey_layouts(struct soft *s)
{
    const struct module *m = s->m;
    struct words pending = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_GLOBALS]) {
        if (opcode_of(inst) == SpvOpDecorate)
            note_decoration(s, inst[1], WHOLE, inst + 2, inst + length_of(inst));
        else if (opcode_of(inst) == SpvOpMemberDecorate)
            note_decoration(s, inst[1], inst[2], inst + 3, inst + length_of(inst));
        else if (opcode_of(inst) == SpvOpTypePointer && inst[2] == SpvStorageClassUniform) {
            uint32_t block = inst[3];
            for (; opcode_of_type(s, block) == SpvOpTypeArray || opcode_of_type(s, block) == SpvOpTypeRuntimeArray;
                 spend(s->c, 1))
                block = part_type(s, block, 0);
            if (member_says(s, block, WHOLE, SpvDecorationBlock))
                words_add(s->c, &pending, &block, 1);
        }
    }
    while (pending.count) {
        uint32_t type = pending.items[--pending.count];
        uint32_t opcode = opcode_of_type(s, type);
        if ((opcode != SpvOpTypeStruct && opcode != SpvOpTypeArray) || id_map_get(&s->in_uniforms, type))
            continue;
        id_map_set(s->c, &s->in_uniforms, type, 1);
        words_add(s->c, &pending, module_definition(m, type) + 2, opcode == SpvOpTypeArray ? 1 : part_count(s, type));
    }
}
