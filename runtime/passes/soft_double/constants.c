// Constants and specialisation constants in their new forms.
#include "passes/soft_double/soft.h"

static void define_constant(struct soft *s, uint32_t opcode, const uint32_t *operands, uint32_t count)
{
    struct words words = {0};
    words_add(s->c, &words, WORDS(new_type(s, s->current[1]), s->current[2]));
    words_add(s->c, &words, operands, count);
    add_instruction(s->e, &s->e->added[SECTION_GLOBALS], opcode, words.items, words.count);
}

// The uint constant for the low or the high word of a scalar constant. A null or undefined scalar gives the constant 0.
static uint32_t word_of(struct soft *s, uint32_t constant, uint32_t half)
{
    const uint32_t *inst = module_definition(s->m, constant);
    if (inst && (opcode_of(inst) == SpvOpSpecConstant || opcode_of(inst) == SpvOpSpecConstantOp))
        cannot_do(s, "a vector of double specialisation constants in a kernel without Int64");
    return uint_constant(s->e,
                         inst && opcode_of(inst) == SpvOpConstant && length_of(inst) > 3 + half ? inst[3 + half] : 0);
}

static struct words flat_parts(struct soft *s, struct value v)
{
    uint32_t per_chunk = 2 * flat_lanes(s, v);
    uint32_t lanes = part_count(s, v.old);
    struct words words = {0};
    for (uint32_t i = 0; i < per_chunk || i < 2 * lanes; i++)
        words_add(s->c, &words, WORDS(word_of(s, i / 2 < lanes ? constant_part(s->e, v.id, i / 2) : 0, i % 2)));
    if (words.count == per_chunk)
        return words;
    struct words chunks = {0};
    for (uint32_t i = 0; i < words.count; i += per_chunk)
        words_add(s->c, &chunks,
                  WORDS(new_global(s->e, SpvOpConstantComposite, part_type(s, v.now, 0), words.items + i, per_chunk)));
    return chunks;
}

// The opcode of a composite constant's new form. A replicated array stays replicated, since its length may be a
// specialisation constant. Any other composite lists all its parts.
static uint32_t opcode_for(const struct soft *s, uint32_t constant)
{
    const uint32_t *inst = module_definition(s->m, constant);
    const uint32_t *type = module_definition(s->m, inst[1]);
    if (is_replicated(inst) && type && opcode_of(type) == SpvOpTypeArray)
        return opcode_of(inst);
    return opcode_of(inst) == SpvOpSpecConstantComposite || opcode_of(inst) == OP_SPEC_CONSTANT_COMPOSITE_REPLICATE
               ? SpvOpSpecConstantComposite
               : SpvOpConstantComposite;
}

// NOLINTBEGIN(misc-no-recursion): the reader limits how deep types nest

static struct words new_parts(struct soft *s, struct value v);

// The id of the input's constant `v.id` in the form `v.now`. `v.id` is zero for a part of a null or undefined
// composite.
static uint32_t in_form(struct soft *s, struct value v)
{
    const uint32_t *inst = module_definition(s->m, v.id);
    if (inst && v.now == new_type(s, v.old))
        return v.id;
    if (!inst || !constant_part(s->e, v.id, 0))
        return new_global(s->e, SpvOpConstantNull, v.now, NULL, 0);
    struct words parts = new_parts(s, v);
    return new_global(s->e, opcode_for(s, v.id), v.now, parts.items, parts.count);
}

static uint32_t row_of(struct soft *s, struct value matrix, uint32_t row)
{
    uint32_t element = part_type(s, part_type(s, matrix.old, 0), 0);
    struct words lanes = {0};
    for (uint32_t i = 0; i < part_count(s, matrix.old); i++) {
        uint32_t lane = constant_part(s->e, constant_part(s->e, matrix.id, i), row);
        words_add(s->c, &lanes, WORDS(in_form(s, (struct value){lane, element, s->carrier})));
    }
    return new_global(s->e, opcode_for(s, matrix.id), part_type(s, matrix.now, row), lanes.items, lanes.count);
}

// The operands of a composite constant's new form.
static struct words new_parts(struct soft *s, struct value v)
{
    if (flat_lanes(s, v))
        return flat_parts(s, v);
    const uint32_t *inst = module_definition(s->m, v.id);
    bool by_rows = id_map_get(&s->by_rows, v.now);
    uint32_t count = opcode_for(s, v.id) == opcode_of(inst) && !by_rows ? length_of(inst) - 3 : part_count(s, v.now);
    struct words parts = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part = by_rows ? row_of(s, v, i)
                                : in_form(s, (struct value){constant_part(s->e, v.id, i), part_type(s, v.old, i),
                                                            part_type(s, v.now, i)});
        words_add(s->c, &parts, &part, 1);
    }
    return parts;
}

// NOLINTEND(misc-no-recursion)

static void split_specialisation(struct soft *s)
{
    const uint32_t *inst = s->current;
    if (!s->inputs->options->splits_constants)
        cannot_do(s, "a double specialisation constant without Int64, but in the Vulkan layer");
    uint32_t low = new_global(s->e, SpvOpSpecConstant, s->word, inst + 3, 1);
    uint32_t high = new_global(s->e, SpvOpSpecConstant, s->word, inst + length_of(inst) - 1, 1);
    define_constant(s, SpvOpSpecConstantComposite, WORDS(low, high));
    id_map_set(s->c, &s->halves, inst[2], low);
}

// Whether an OpSpecConstantOp takes the address of a lane of a flat vector, in which a lane is two elements.
static bool leads_into_flat(struct soft *s)
{
    const uint32_t *inst = s->current;
    bool has_element = inst[3] == SpvOpPtrAccessChain || inst[3] == SpvOpInBoundsPtrAccessChain;
    struct place place;
    if ((!has_element && inst[3] != SpvOpAccessChain && inst[3] != SpvOpInBoundsAccessChain) ||
        !find_place(s, inst[4], 0, &place))
        return false;
    struct value v = place.whole;
    for (uint32_t at = 5 + has_element, index = 0; at < length_of(inst); at++) {
        if (flat_lanes(s, v))
            return true;
        constant_value(s->e, inst[at], &index);
        v = (struct value){0, part_type(s, v.old, index), part_type(s, v.now, index)};
    }
    return false;
}

// Refuses an OpSpecConstantOp that computes with doubles, as it cannot call a function. unfolding.c has already turned
// into instructions all those that need not be constants.
static void check_expression(struct soft *s)
{
    const uint32_t *inst = s->current;
    bool only_moves = s->keeps_long && is_double(s, inst[1]) &&
                      (inst[3] == SpvOpSelect || (inst[3] >= SpvOpVectorShuffle && inst[3] <= SpvOpCompositeInsert));
    bool is_touched = new_type(s, inst[1]) != inst[1] || leads_into_flat(s);
    struct words positions = {0};
    find_id_operands(s->c, s->m, inst, &positions);
    for (uint32_t i = 0; i < positions.count; i++) {
        uint32_t type = module_type_of(s->m, inst[positions.items[i]]);
        is_touched |= new_type(s, type) != type;
        only_moves &= new_type(s, type) == type || is_double(s, type);
    }
    if (is_touched && !only_moves)
        cannot_do(s, "%s on a double in an expression that must be constant", opcode_name(inst[3]));
}

bool soften_constant(struct soft *s)
{
    const uint32_t *inst = s->current;
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpSpecConstantOp)
        check_expression(s);
    if (!gives_value(s->m, inst) || new_type(s, inst[1]) == inst[1])
        return false;
    if (opcode == SpvOpConstant && is_split(s, inst[1])) {
        define_constant(s, SpvOpConstantComposite, WORDS(word_of(s, inst[2], 0), word_of(s, inst[2], 1)));
    } else if (opcode == SpvOpSpecConstant && is_split(s, inst[1])) {
        split_specialisation(s);
    } else if (opcode == SpvOpConstantComposite || opcode == SpvOpSpecConstantComposite || is_replicated(inst)) {
        struct words parts = new_parts(s, value_of(s, inst[2]));
        define_constant(s, opcode_for(s, inst[2]), parts.items, parts.count);
    } else {
        return false;
    }
    return true;
}
