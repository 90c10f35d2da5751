// The module's types, constants and variables, and what is said of them. All are written anew, in their order, so that
// a new type can stand between them. The few that new types are made of come first.
#include "passes/soft_double/soft.h"
#include "spirv/names.h"

static void keep(struct soft *s, const uint32_t *inst)
{
    struct words *to = &s->e->added[SECTION_GLOBALS];
    uint32_t start = to->count;
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    words_add(s->c, to, inst, length_of(inst));
    if (g && g->has_type)
        to->items[start + 1] = new_type(s, inst[1]);
}

static bool comes_first(const struct soft *s, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    uint32_t type = opcode == SpvOpTypeInt || opcode == SpvOpTypeVector || opcode == SpvOpConstant ? inst[1] : 0;
    return is_of_kind(module_shape(s->m, type), KIND_INT) && !is_split(s, type);
}

static void add_global(struct soft *s, uint32_t opcode, const uint32_t *inst, const uint32_t *operands, uint32_t count)
{
    struct words words = {0};
    words_add(s->c, &words, WORDS(new_type(s, inst[1]), inst[2]));
    words_add(s->c, &words, operands, count);
    add_instruction(s->e, &s->e->added[SECTION_GLOBALS], opcode, words.items, words.count);
}

// Zero for a constant that is null or undefined.
static uint32_t word_of(const struct soft *s, uint32_t constant, uint32_t half)
{
    const uint32_t *inst = module_definition(s->m, constant);
    return inst && opcode_of(inst) == SpvOpConstant && length_of(inst) > 3 + half ? inst[3 + half] : 0;
}

static void add_flat_constant(struct soft *s, const uint32_t *inst, uint32_t per_chunk)
{
    uint32_t count = length_of(inst) - 3;
    uint32_t words[2 * MAX_LANES] = {0};
    for (uint32_t i = 0; i < (per_chunk < count ? 4 : 2) * per_chunk; i++)
        words[i] = uint_constant(s->e, i / 2 < count ? word_of(s, inst[3 + i / 2], i % 2) : 0);
    if (is_value(shape_of(s->e, new_type(s, inst[1])))) {
        add_global(s, SpvOpConstantComposite, inst, words, 2 * per_chunk);
        return;
    }
    uint32_t chunk = vector_type(s->e, s->word, 2 * per_chunk);
    add_global(s, SpvOpConstantComposite, inst,
               WORDS(new_global(s->e, SpvOpConstantComposite, chunk, words, 2 * per_chunk),
                     new_global(s->e, SpvOpConstantComposite, chunk, words + 2 * (size_t)per_chunk, 2 * per_chunk)));
}

static void soften_composite_constant(struct soft *s, const uint32_t *inst)
{
    struct value whole = {0, inst[1], new_type(s, inst[1])};
    if (flat_lanes(s, whole) && opcode_of(inst) == SpvOpConstantComposite) {
        add_flat_constant(s, inst, flat_lanes(s, whole));
        return;
    }
    for (uint32_t at = 3; at < length_of(inst); at++)
        if (part_type(s, whole.now, at - 3) != new_type(s, module_type_of(s->m, inst[at])))
            cannot_do(s, "this %s, whose parts have another form in memory", opcode_name(opcode_of(inst)));
    keep(s, inst);
}

static void split_specialisation(struct soft *s, const uint32_t *inst, struct id_map *halves)
{
    if (!s->inputs->options->splits_constants)
        cannot_do(s, "a double specialisation constant without Int64, but in the Vulkan layer");
    uint32_t low = new_global(s->e, SpvOpSpecConstant, s->word, inst + 3, 1);
    uint32_t high = new_global(s->e, SpvOpSpecConstant, s->word, inst + length_of(inst) - 1, 1);
    add_global(s, SpvOpSpecConstantComposite, inst, WORDS(low, high));
    id_map_set(s->c, halves, inst[2], low);
}

static bool has_other_operand(struct soft *s, const uint32_t *inst)
{
    struct words positions = {0};
    find_id_operands(s->c, s->m, inst, &positions);
    for (uint32_t i = 0; i < positions.count; i++)
        if (id_map_get(&s->types, module_type_of(s->m, inst[positions.items[i]])))
            return true;
    return id_map_get(&s->types, inst[1]);
}

// An operation on specialisation constants cannot call a function.
static void check_specialised_operation(struct soft *s, const uint32_t *inst)
{
    bool only_moves = inst[3] == SpvOpSelect || (inst[3] >= SpvOpVectorShuffle && inst[3] <= SpvOpCompositeInsert);
    if (has_other_operand(s, inst) && !(only_moves && s->keeps_long))
        cannot_do(s, "%s on a double in a constant expression", opcode_name(inst[3]));
}

static bool has_vector_in_array(struct soft *s, uint32_t old)
{
    const uint32_t *inst = module_definition(s->m, old);
    return !is_split(s, old) && !s->keeps_long && id_map_get(&s->types, old) &&
           !(opcode_of(inst) == SpvOpTypeArray && is_split(s, inst[2]) && module_shape(s->m, inst[2]).lanes == 1);
}

static void soften_pointer_type(struct soft *s, const uint32_t *inst)
{
    uint32_t now = stored_type(s, inst[3], inst[2]);
    if ((inst[2] == SpvStorageClassInput || inst[2] == SpvStorageClassOutput) && has_vector_in_array(s, inst[3]))
        cannot_do(s, "a block, a matrix or an array of vectors of doubles between stages, without Int64");
    if (now != inst[3])
        id_map_set(s->c, &s->pointees, inst[1], now);
    add_instruction(s->e, &s->e->added[SECTION_GLOBALS], SpvOpTypePointer, WORDS(inst[1], inst[2], now));
}

static void soften_global(struct soft *s, const uint32_t *inst, struct id_map *halves)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    uint32_t opcode = opcode_of(inst);
    bool has_changed = g && g->has_type && new_type(s, inst[1]) != inst[1];
    if (opcode == SpvOpSpecConstantOp)
        check_specialised_operation(s, inst);
    if (opcode == SpvOpTypePointer)
        soften_pointer_type(s, inst);
    else if (opcode == SpvOpConstant && is_split(s, inst[1]))
        add_global(s, SpvOpConstantComposite, inst,
                   WORDS(uint_constant(s->e, word_of(s, inst[2], 0)), uint_constant(s->e, word_of(s, inst[2], 1))));
    else if (opcode == SpvOpSpecConstant && is_split(s, inst[1]))
        split_specialisation(s, inst, halves);
    else if (has_changed && (opcode == SpvOpConstantComposite || opcode == SpvOpSpecConstantComposite))
        soften_composite_constant(s, inst);
    else if (!g || !g->is_type || !g->has_result || !replace_type(s, inst))
        keep(s, inst);
}

static bool holds_double_matrix(const struct soft *s, uint32_t structure, uint32_t member)
{
    uint32_t type = part_type(s, structure, member);
    return new_type(s, type) != type;
}

// Only a structure's annotations go to its new type: an array has been given its stride.
static void soften_annotation(struct soft *s, const uint32_t *inst, const struct id_map *halves)
{
    uint32_t opcode = opcode_of(inst);
    uint32_t low = id_map_get(halves, inst[1]);
    if (low && opcode == SpvOpDecorate && inst[2] == SpvDecorationSpecId && length_of(inst) > 3) {
        replace_instruction(s->e, inst, opcode, WORDS(low, SpvDecorationSpecId, inst[3]));
        add_instruction(s->e, &s->e->added[SECTION_DECORATIONS], opcode,
                        WORDS(low + 1, SpvDecorationSpecId, inst[3] ^ HIGH_WORD_ID));
    }
    uint32_t now = id_map_get(&s->types, inst[1]);
    if (!now)
        return;
    bool is_about_matrix = opcode == SpvOpMemberDecorate &&
                           (inst[3] == SpvDecorationRowMajor || inst[3] == SpvDecorationColMajor ||
                            inst[3] == SpvDecorationMatrixStride) &&
                           holds_double_matrix(s, inst[1], inst[2]);
    if (opcode_of(module_definition(s->m, inst[1])) != SpvOpTypeStruct || is_about_matrix) {
        delete_instruction(s->e, inst);
        return;
    }
    struct words operands = {0};
    words_add(s->c, &operands, inst + 1, length_of(inst) - 1);
    *operands.items = now;
    replace_instruction(s->e, inst, opcode, operands.items, operands.count);
}

// What an entry point asks of 64-bit arithmetic is either so already, or cannot be.
static void soften_mode(struct soft *s, const uint32_t *inst)
{
    bool is_control = opcode_of(inst) == SpvOpExecutionMode && length_of(inst) == 4 && inst[3] == 64 &&
                      inst[2] >= SpvExecutionModeDenormPreserve && inst[2] <= SpvExecutionModeRoundingModeRTZ;
    if (is_control && (inst[2] == SpvExecutionModeDenormFlushToZero || inst[2] == SpvExecutionModeRoundingModeRTZ))
        cannot_do(s, "doubles that flush, or that round towards zero");
    if (is_control || (inst[2] == MODE_FP_FAST_MATH_DEFAULT && length_of(inst) == 5 && is_double(s, inst[3])))
        delete_instruction(s->e, inst);
}

static void soften_head(struct soft *s, const struct id_map *halves)
{
    FOR_INSTRUCTIONS (inst, s->m->words + HEADER_WORDS, s->m->section_end[SECTION_DECORATIONS]) {
        s->current = inst;
        switch (opcode_of(inst)) {
        case SpvOpCapability:
            if (inst[1] == SpvCapabilityFloat64 || (inst[1] == SpvCapabilityInt64 && !s->keeps_long))
                delete_instruction(s->e, inst);
            break;
        case SpvOpExecutionMode:
        case SpvOpExecutionModeId:
            soften_mode(s, inst);
            break;
        case SpvOpName:
        case SpvOpMemberName:
        case SpvOpDecorate:
        case SpvOpDecorateString:
        case SpvOpMemberDecorate:
        case SpvOpMemberDecorateString:
            soften_annotation(s, inst, halves);
            break;
        default:
            break;
        }
    }
}

void soften_globals(struct soft *s)
{
    const uint32_t *start = s->m->section_end[SECTION_DECORATIONS];
    const uint32_t *end = s->m->section_end[SECTION_GLOBALS];
    FOR_INSTRUCTIONS (inst, start, end) {
        delete_instruction(s->e, inst);
        if (comes_first(s, inst))
            keep(s, inst);
    }
    s->word = scalar_type(s->e, KIND_INT, 32);
    s->carrier = s->keeps_long ? scalar_type(s->e, KIND_INT, 64) : vector_type(s->e, s->word, 2);
    survey_layouts(s);
    struct id_map halves = {0}; // a specialisation constant -> that of its low word, which the high one follows
    FOR_INSTRUCTIONS (inst, start, end) {
        s->current = inst;
        if (!comes_first(s, inst))
            soften_global(s, inst, &halves);
    }
    soften_head(s, &halves);
}
