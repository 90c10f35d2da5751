// Makes each entry point declare what the added code that it reaches needs: variables in its interface, and
// ContractionOff. The search runs backwards from each need, so it visits only code that has that need.
#include "spirv/editor.h"

void note_use(struct editor *e, uint32_t user, uint32_t used)
{
    uint32_t first = id_map_get(&e->first_use, used);
    if (first && e->uses.items[first - 1].user == user)
        return;
    *LIST_ADD(e->c, e->uses) = (struct use){user, first};
    id_map_set(e->c, &e->first_use, used, e->uses.count);
}

void note_variable(struct editor *e, uint32_t variable)
{
    if (id_map_get(&e->addresses, variable))
        return;
    id_map_set(e->c, &e->addresses, variable, 1);
    words_add(e->c, &e->variables, &variable, 1);
}

void note_exact(struct editor *e, uint32_t function)
{
    words_add(e->c, &e->exact_functions, &function, 1);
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

static void visit(struct editor *e, struct search *s, uint32_t id)
{
    spend(e->c, 1);
    if (id_map_get(&s->visited, id) == s->number)
        return;
    id_map_set(e->c, &s->visited, id, s->number);
    words_add(e->c, &s->reached, &id, 1);
}

// Finds all that use one of `ids`, directly or not.
static void find_users(struct editor *e, struct search *s, const uint32_t *ids, uint32_t count)
{
    s->number++;
    s->reached.count = 0;
    for (uint32_t i = 0; i < count; i++)
        visit(e, s, ids[i]);
    for (uint32_t i = 0; i < s->reached.count; i++)
        for (uint32_t use = id_map_get(&e->first_use, s->reached.items[i]); use; use = e->uses.items[use - 1].next)
            visit(e, s, e->uses.items[use - 1].user);
}

// ContractionOff may not stand beside a default for fast math, under which each instruction needs a decoration.
static bool settles_contraction(const uint32_t *inst)
{
    return (opcode_of(inst) == SpvOpExecutionMode && inst[2] == SpvExecutionModeContractionOff) ||
           (opcode_of(inst) == SpvOpExecutionModeId && inst[2] == MODE_FP_FAST_MATH_DEFAULT);
}

static void forbid_contraction(struct editor *e, struct search *s)
{
    const struct module *m = e->m;
    struct id_map declared = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_MODES])
        if (settles_contraction(inst))
            id_map_set(e->c, &declared, inst[1], 1);
    find_users(e, s, e->exact_functions.items, e->exact_functions.count);
    bool may_reach_any = e->exact_functions.count && module_has_capability(m, SpvCapabilityFunctionPointersINTEL);
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint || id_map_get(&declared, inst[2]) ||
            (!may_reach_any && id_map_get(&s->visited, inst[2]) != s->number))
            continue;
        id_map_set(e->c, &declared, inst[2], 1);
        add_instruction(e, &e->added[SECTION_MODES], SpvOpExecutionMode,
                        WORDS(inst[2], SpvExecutionModeContractionOff));
    }
}

static void extend_interface(struct editor *e, const uint32_t *inst, const struct words *needed, struct id_map *listed)
{
    uint32_t stamp = (uint32_t)(inst - e->m->words);
    for (uint32_t at = 3 + string_words(inst, 3); at < length_of(inst); at++)
        id_map_set(e->c, listed, inst[at], stamp);
    struct words operands = {0};
    words_add(e->c, &operands, inst + 1, length_of(inst) - 1);
    for (uint32_t i = 0; i < needed->count; i++)
        if (id_map_get(listed, needed->items[i]) != stamp)
            words_add(e->c, &operands, &needed->items[i], 1);
    replace_instruction(e, inst, SpvOpEntryPoint, operands.items, operands.count);
}

static void extend_interfaces(struct editor *e, struct search *s)
{
    const struct module *m = e->m;
    struct words *needed = allocate(e->c, m->functions.count, sizeof *needed);
    for (uint32_t i = 0; i < e->variables.count; i++) {
        uint32_t variable = e->variables.items[i];
        // Before SPIR-V 1.4 an interface holds only inputs and outputs.
        if (m->version < SPIRV_VERSION(1, 4) && definition_of(e, variable)[3] != SpvStorageClassInput)
            continue;
        find_users(e, s, &variable, 1);
        for (uint32_t j = 0; j < s->reached.count; j++) {
            const struct function *f = module_function(m, s->reached.items[j]);
            if (f)
                words_add(e->c, &needed[f - m->functions.items], &variable, 1);
        }
    }
    struct id_map listed = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS]) {
        const struct function *f = opcode_of(inst) == SpvOpEntryPoint ? module_function(m, inst[2]) : NULL;
        if (f && needed[f - m->functions.items].count)
            extend_interface(e, inst, &needed[f - m->functions.items], &listed);
    }
}

void update_entry_points(struct editor *e)
{
    struct search s = {0};
    if (!e->m->is_shader)
        forbid_contraction(e, &s);
    extend_interfaces(e, &s);
}
