// Rewrites the module's types, constants and variables. All of them are written out again in order, so that a new type
// can be placed between two old ones. The few types that the carriers are made of come first.
#include "passes/soft_double/soft.h"

static void keep(struct soft *s, const uint32_t *inst)
{
    struct words *to = &s->e->added[SECTION_GLOBALS];
    uint32_t start = to->count;
    words_add(s->c, to, inst, length_of(inst));
    if (gives_value(s->m, inst))
        to->items[start + 1] = new_type(s, inst[1]);
}

static bool comes_first(const struct soft *s, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    uint32_t type = opcode == SpvOpTypeInt || opcode == SpvOpTypeVector || opcode == SpvOpConstant ? inst[1] : 0;
    return is_of_kind(module_shape(s->m, type), KIND_INT) && !is_split(s, type);
}

static void soften_pointer_type(struct soft *s, const uint32_t *inst)
{
    uint32_t now = stored_type(s, inst[3], inst[2]);
    if (now != inst[3])
        id_map_set(s->c, &s->pointees, inst[1], now);
    add_instruction(s->e, &s->e->added[SECTION_GLOBALS], SpvOpTypePointer, WORDS(inst[1], inst[2], now));
}

void add_untyped_variable(struct soft *s, struct words *to)
{
    const uint32_t *inst = s->current;
    uint32_t data = length_of(inst) > 4 ? untyped_form(s, inst[4], inst[3]) : 0;
    uint32_t start = to->count;
    words_add(s->c, to, inst, length_of(inst));
    if (data)
        to->items[start + 4] = data;
}

// Refuses a global that mentions a replaced type but has no new form: an image, a cooperative matrix or a long vector
// of doubles, or a type from a later extension.
static void check_kept(struct soft *s, const uint32_t *inst)
{
    struct words positions = {0};
    bool is_known = find_operands(s->e, inst, &positions);
    bool is_touched = !is_known && gives_value(s->m, inst) && new_type(s, inst[1]) != inst[1];
    for (uint32_t i = 0; i < positions.count; i++)
        is_touched |= new_type(s, inst[positions.items[i]]) != inst[positions.items[i]];
    if (is_touched && opcode_of(inst) == SpvOpTypeVector)
        cannot_do(s, "a vector of %u doubles", inst[3]);
    if (is_touched)
        cannot_do(s, "%s on a double", title_of(s->e, inst));
}

static void soften_global(struct soft *s, const uint32_t *inst)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    if (opcode_of(inst) == SpvOpTypePointer) {
        soften_pointer_type(s, inst);
    } else if (opcode_of(inst) == OP_UNTYPED_VARIABLE) {
        add_untyped_variable(s, &s->e->added[SECTION_GLOBALS]);
    } else if (!(g && g->is_type && g->has_result ? replace_type(s, inst) : soften_constant(s))) {
        check_kept(s, inst);
        keep(s, inst);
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
    s->pair = vector_type(s->e, s->word, 2);
    s->carrier = s->keeps_long ? scalar_type(s->e, KIND_INT, 64) : s->pair;
    FOR_INSTRUCTIONS (inst, start, end) {
        s->current = inst;
        if (!comes_first(s, inst))
            soften_global(s, inst);
    }
}
