// Makes each entry point declare what the added code that it reaches needs: variables in its interface, and
// ContractionOff. The search runs backwards from each need, so it visits only code that has that need.
#include "link/linker.h"

void note_use(struct linker *l, uint32_t user, uint32_t used)
{
    uint32_t first = id_map_get(&l->first_use, used);
    if (first && l->uses.items[first - 1].user == user)
        return;
    *LIST_ADD(l->c, l->uses) = (struct use){user, first};
    id_map_set(l->c, &l->first_use, used, l->uses.count);
}

void note_variable(struct linker *l, uint32_t variable)
{
    if (id_map_get(&l->addresses, variable))
        return;
    id_map_set(l->c, &l->addresses, variable, 1);
    words_add(l->c, &l->variables, &variable, 1);
}

bool is_contractible(uint32_t opcode)
{
    return opcode == SpvOpFAdd || opcode == SpvOpFSub || opcode == SpvOpFMul || opcode == SpvOpFDiv;
}

struct search {
    struct id_map visited; // id -> the number of the last search that reached it
    uint32_t number;
    struct words reached;
};

static void visit(struct linker *l, struct search *s, uint32_t id)
{
    spend(l->c, 1);
    if (id_map_get(&s->visited, id) == s->number)
        return;
    id_map_set(l->c, &s->visited, id, s->number);
    words_add(l->c, &s->reached, &id, 1);
}

// Finds all that use one of `ids`, directly or not.
static void find_users(struct linker *l, struct search *s, const uint32_t *ids, uint32_t count)
{
    s->number++;
    s->reached.count = 0;
    for (uint32_t i = 0; i < count; i++)
        visit(l, s, ids[i]);
    for (uint32_t i = 0; i < s->reached.count; i++)
        for (uint32_t use = id_map_get(&l->first_use, s->reached.items[i]); use; use = l->uses.items[use - 1].next)
            visit(l, s, l->uses.items[use - 1].user);
}

static void forbid_contraction(struct linker *l, struct search *s)
{
    const struct module *m = l->user;
    struct id_map declared = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_MODES])
        if (opcode_of(inst) == SpvOpExecutionMode && inst[2] == SpvExecutionModeContractionOff)
            id_map_set(l->c, &declared, inst[1], 1);
    find_users(l, s, l->exact_functions.items, l->exact_functions.count);
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint || id_map_get(&s->visited, inst[2]) != s->number ||
            id_map_get(&declared, inst[2]))
            continue;
        id_map_set(l->c, &declared, inst[2], 1);
        add_instruction(l, &l->added[SECTION_MODES], SpvOpExecutionMode,
                        WORDS(inst[2], SpvExecutionModeContractionOff));
    }
}

static void extend_interface(struct linker *l, const uint32_t *inst, const struct words *needed, struct id_map *listed)
{
    uint32_t stamp = (uint32_t)(inst - l->user->words);
    for (uint32_t at = 3 + string_words(inst, 3); at < length_of(inst); at++)
        id_map_set(l->c, listed, inst[at], stamp);
    struct words operands = {0};
    words_add(l->c, &operands, inst + 1, length_of(inst) - 1);
    for (uint32_t i = 0; i < needed->count; i++)
        if (id_map_get(listed, needed->items[i]) != stamp)
            words_add(l->c, &operands, &needed->items[i], 1);
    replace_instruction(l, inst, SpvOpEntryPoint, operands.items, operands.count);
}

static void extend_interfaces(struct linker *l, struct search *s)
{
    const struct module *m = l->user;
    struct words *needed = allocate(l->c, m->functions.count, sizeof *needed);
    for (uint32_t i = 0; i < l->variables.count; i++) {
        uint32_t variable = l->variables.items[i];
        // Before SPIR-V 1.4 an interface holds only inputs and outputs.
        if (m->version < SPIRV_VERSION(1, 4) && definition_of(l, variable)[3] != SpvStorageClassInput)
            continue;
        find_users(l, s, &variable, 1);
        for (uint32_t j = 0; j < s->reached.count; j++) {
            const struct function *f = module_function(m, s->reached.items[j]);
            if (f)
                words_add(l->c, &needed[f - m->functions.items], &variable, 1);
        }
    }
    struct id_map listed = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS]) {
        const struct function *f = opcode_of(inst) == SpvOpEntryPoint ? module_function(m, inst[2]) : NULL;
        if (f && needed[f - m->functions.items].count)
            extend_interface(l, inst, &needed[f - m->functions.items], &listed);
    }
}

void update_entry_points(struct linker *l)
{
    struct search s = {0};
    forbid_contraction(l, &s);
    extend_interfaces(l, &s);
}
