// Keeps one of each thing that several of the joined modules had: types, constants, and what a link added to them.
#include "passes/joining/joining.h"
#include "spirv/names.h"

struct repeats {
    struct editor *e;
    struct id_map pinned;
    struct id_map annotations; // id -> an index in `lists` plus one
    LIST(struct words) lists;  // an id's decorations, one after another, without the id
    struct key_map first;      // a description -> the first id that has it
    struct id_map replacements;
    struct words key, positions;
};

static void gather_decorations(struct repeats *r)
{
    struct context *c = r->e->c;
    FOR_INSTRUCTIONS (inst, r->e->m->words + HEADER_WORDS, r->e->m->section_end[SECTION_GLOBALS]) {
        const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
        if (!g || g->section != SECTION_DECORATIONS || g->has_result)
            continue;
        // A group's targets are told apart by the group.
        bool is_group = g->opcode == SpvOpGroupDecorate || g->opcode == SpvOpGroupMemberDecorate;
        for (uint32_t at = is_group ? 2 : 1; at < (is_group ? length_of(inst) : 2); at++) {
            if (!inst[at])
                continue;
            if (!id_map_get(&r->annotations, inst[at])) {
                LIST_ADD(c, r->lists);
                id_map_set(c, &r->annotations, inst[at], r->lists.count);
            }
            struct words *list = &r->lists.items[id_map_get(&r->annotations, inst[at]) - 1];
            words_add(c, list, inst, 1);
            words_add(c, list, is_group ? inst + 1 : inst + 2, is_group ? 1 : length_of(inst) - 2);
        }
    }
}

// An id that is defined between `start` and `end` is described by its place there, and any other by what stands for it.
static void describe_id(struct repeats *r, uint32_t at, const uint32_t *start, const uint32_t *end)
{
    uint32_t id = r->key.items[at];
    const uint32_t *definition = module_definition(r->e->m, id);
    bool is_own = definition && definition >= start && definition < end;
    uint32_t other = id_map_get(&r->replacements, id);
    r->key.items[at] = is_own ? (uint32_t)(definition - start) : other ? other : id;
    words_add(r->e->c, &r->key, WORDS(is_own));
}

static void describe(struct repeats *r, const uint32_t *inst, const uint32_t *start, const uint32_t *end)
{
    struct context *c = r->e->c;
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    uint32_t base = r->key.count;
    words_add(c, &r->key, inst, length_of(inst));
    for (uint32_t at = 1; g && at <= (uint32_t)g->has_type + g->has_result; at++)
        describe_id(r, base + at, start, end);
    find_every_id_operand(c, r->e->m, inst, &r->positions);
    for (uint32_t i = 0; i < r->positions.count; i++)
        describe_id(r, base + r->positions.items[i], start, end);
    uint32_t number = id_map_get(&r->annotations, result_of(inst));
    struct words list = number ? r->lists.items[number - 1] : (struct words){0};
    words_add(c, &r->key, &list.count, 1);
    words_add(c, &r->key, list.items, list.count);
}

// The thing is the instructions from `start` to `end`, and its name counts too.
static void find_equal(struct repeats *r, const uint32_t *start, const uint32_t *end, const char *name)
{
    uint32_t id = result_of(start);
    r->key.count = 0;
    words_add_string(r->e->c, &r->key, name);
    bool is_pinned = false;
    FOR_INSTRUCTIONS (inst, start, end) {
        describe(r, inst, start, end);
        is_pinned |= id_map_get(&r->pinned, result_of(inst)) != 0;
    }
    size_t size = r->key.count * sizeof *r->key.items;
    uint32_t first = key_map_get(&r->first, r->key.items, size);
    if (!first)
        key_map_set(r->e->c, &r->first, r->key.items, size, id);
    else if (!is_pinned)
        id_map_set(r->e->c, &r->replacements, id, first);
}

// The linker's name without the number that made it unique, or NULL for anything that is not the linker's own.
static const char *private_name(struct editor *e, uint32_t id)
{
    const char *type = "";
    const char *builtin = linked_builtin(e->c, e->m, id, &type);
    return builtin && !module_decoration(e->m, id, SpvDecorationLinkageAttributes) ? builtin : NULL;
}

static bool is_shareable(const uint32_t *inst)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    uint32_t opcode = opcode_of(inst);
    return (g && g->is_type && g->has_result) || (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull) ||
           opcode == SpvOpUndef || opcode == SpvOpExtInstImport;
}

void merge_equal_globals(struct editor *e)
{
    struct repeats r = {.e = e, .pinned = find_pinned_ids(e)};
    gather_decorations(&r);
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_GLOBALS]) {
        const char *name = opcode_of(inst) == SpvOpVariable ? private_name(e, inst[2]) : is_shareable(inst) ? "" : NULL;
        if (name)
            find_equal(&r, inst, inst + length_of(inst), name);
    }
    replace_ids(e, &r.replacements);
}

// A copied function stands after those that it calls.
void merge_linked_builtins(struct editor *e)
{
    struct repeats r = {.e = e, .pinned = find_pinned_ids(e)};
    gather_decorations(&r);
    FOR_FUNCTIONS (f, e->m) {
        const char *name = private_name(e, f->id);
        if (name)
            find_equal(&r, f->start, f->end, name);
    }
    replace_ids(e, &r.replacements);
}
