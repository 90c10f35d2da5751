// Brings control flow that LLVM allows into the form that SPIR-V asks for.
#include "passes/mending/mending.h"

static bool is_branch(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpBranch || opcode_of(inst) == SpvOpBranchConditional;
}

// In a kernel a merge only carries a hint on unrolling. It must stand just before the branch, and name two different
// blocks, of which the first is neither its own nor another merge's.
static bool is_sound_merge(const uint32_t *inst, uint32_t block, const struct id_map *claimed)
{
    return is_branch(inst + length_of(inst)) && inst[1] != inst[2] && inst[1] != block && !id_map_get(claimed, inst[1]);
}

// LLVM lists a predecessor once for each case of its switch that leads here.
static void drop_repeated_parents(struct editor *e, const uint32_t *phi, struct id_map *listed_by)
{
    struct words operands = {0};
    words_add(e->c, &operands, phi + 1, 2);
    for (uint32_t at = 3; at + 1 < length_of(phi); at += 2) {
        if (id_map_get(listed_by, phi[at + 1]) != phi[2])
            words_add(e->c, &operands, phi + at, 2);
        id_map_set(e->c, listed_by, phi[at + 1], phi[2]);
    }
    if (operands.count + 1 < length_of(phi))
        replace_instruction(e, phi, SpvOpPhi, operands.items, operands.count);
}

void mend_merges_and_phis(struct editor *e)
{
    struct id_map claimed = {0};
    struct id_map listed_by = {0};
    uint32_t block = 0;
    FOR_FUNCTIONS (f, e->m) {
        FOR_INSTRUCTIONS (inst, f->start, f->end) {
            if (opcode_of(inst) == SpvOpLabel)
                block = inst[1];
            else if (opcode_of(inst) == SpvOpPhi)
                drop_repeated_parents(e, inst, &listed_by);
            else if (opcode_of(inst) == SpvOpLoopMerge && is_sound_merge(inst, block, &claimed))
                id_map_set(e->c, &claimed, inst[1], 1);
            else if (opcode_of(inst) == SpvOpLoopMerge)
                delete_instruction(e, inst);
        }
    }
}

enum state { UNREACHED, WAITING, REACHED, PLACED };

struct ordering {
    struct editor *e;
    struct id_map states; // label -> enum state
    struct words code;    // the function's blocks so far
    struct words ready;   // blocks that were waiting, and have been reached since
    struct words positions;
};

static void reach_targets(struct ordering *o, const uint32_t *branch)
{
    find_id_operands(o->e->c, o->e->m, branch, &o->positions);
    for (uint32_t i = 0; i < o->positions.count; i++) {
        uint32_t id = branch[o->positions.items[i]];
        enum state state = id_map_get(&o->states, id);
        if (state == WAITING)
            words_add(o->e->c, &o->ready, &id, 1);
        if (state < REACHED)
            id_map_set(o->e->c, &o->states, id, REACHED);
    }
}

static void place(struct ordering *o, const uint32_t *label)
{
    id_map_set(o->e->c, &o->states, label[1], PLACED);
    const uint32_t *end = label + length_of(label);
    for (; opcode_of(end) != SpvOpLabel && opcode_of(end) != SpvOpFunctionEnd; end += length_of(end))
        if (is_branch(end) || opcode_of(end) == SpvOpSwitch)
            reach_targets(o, end);
    words_add(o->e->c, &o->code, label, (size_t)(end - label));
}

// A block must follow those that dominate it. So it waits for one of its predecessors: then a path from the entry leads
// to it through earlier blocks, and each dominator is on that path. Blocks that nothing reaches come last.
static void order_function(struct ordering *o, const struct function *f)
{
    const uint32_t *entry = NULL;
    bool has_moved = false;
    o->code.count = 0;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) != SpvOpLabel)
            continue;
        if (entry && id_map_get(&o->states, inst[1]) != REACHED)
            id_map_set(o->e->c, &o->states, inst[1], WAITING);
        else
            place(o, inst);
        entry = entry ? entry : inst;
        for (; o->ready.count; has_moved = true)
            place(o, module_definition(o->e->m, o->ready.items[--o->ready.count]));
    }
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        if (opcode_of(inst) == SpvOpLabel && id_map_get(&o->states, inst[1]) != PLACED)
            place(o, inst);
    o->ready.count = 0;
    if (has_moved)
        replace_instructions(o->e, entry, entry + o->code.count, o->code);
}

void order_blocks(struct editor *e)
{
    struct ordering o = {.e = e};
    FOR_FUNCTIONS (f, e->m)
        order_function(&o, f);
}
