// The pass that gives the library's functions in a shader the structured control flow that Vulkan asks for.
//
// A block is followed by those that it immediately dominates, in reverse post-order, each inside an `if` on whether
// control has come to it. The head of a loop, with all that it dominates, stands in a `do ... while`. So every value is
// still defined around its uses. Variables stand for the phis, the result and the number of the block that runs next.
// That serves any reducible graph, and the only shapes that it leaves are those two.
#include "passes/pass.h"
#include "spirv/code.h"
#include "spirv/names.h"

enum { MAX_BLOCKS = 512 };

// Blocks are numbered from 1 in reverse post-order. As a successor, 0 is the function's end.
struct block {
    const uint32_t *label, *last;
    uint32_t successors[2]; // they are equal unless the branch has a condition
    uint32_t dominator;
    uint32_t entries; // the number of blocks that lead here and come before
    bool heads_loop;
};

struct flow {
    struct code f;
    const struct module *m;
    struct block blocks[MAX_BLOCKS + 1];
    uint32_t count;
    struct id_map numbers;   // label -> block
    struct id_map variables; // phi -> variable
    uint32_t result, next;   // variables, or zero where none is needed
};

static bool is_return(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpReturn || opcode_of(inst) == SpvOpReturnValue || opcode_of(inst) == SpvOpUnreachable;
}

static bool is_branch(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpBranch || opcode_of(inst) == SpvOpBranchConditional;
}

static uint32_t target_of(const uint32_t *last, unsigned side)
{
    return is_return(last) ? 0 : opcode_of(last) == SpvOpBranch ? last[1] : last[2 + side];
}

// NOLINTBEGIN(misc-no-recursion): bounded by MAX_BLOCKS

// Lists the blocks in post-order.
static void visit(struct flow *w, const struct function *f, uint32_t id)
{
    struct context *c = w->f.e->c;
    if (!id || id_map_get(&w->numbers, id))
        return;
    const uint32_t *label = module_definition(w->m, id);
    if (label < f->start || label > f->end || opcode_of(label) != SpvOpLabel || w->numbers.count == MAX_BLOCKS)
        module_fail(c, w->m, f->start, "this function has a builtin's name, but branches as no builtin does");
    id_map_set(c, &w->numbers, id, 1);
    const uint32_t *last = label;
    for (; !is_branch(last) && !is_return(last); last += length_of(last))
        if (opcode_of(last) == SpvOpFunctionEnd || (opcode_of(last) == SpvOpLabel && last != label))
            module_fail(c, w->m, label, "this block of a builtin ends in neither a branch nor a return");
    visit(w, f, target_of(last, 1));
    visit(w, f, target_of(last, 0));
    w->blocks[++w->count] = (struct block){label, .last = last};
}

static bool dominates(const struct flow *w, uint32_t above, uint32_t below)
{
    while (below > above)
        below = w->blocks[below].dominator;
    return below == above;
}

static void note_edge(struct flow *w, uint32_t from, uint32_t to)
{
    struct block *b = &w->blocks[to];
    if (to <= from) {
        if (!dominates(w, to, from) || to == 1)
            module_fail(w->f.e->c, w->m, b->label, "a loop of a builtin has no single head");
        b->heads_loop = true;
        return;
    }
    b->dominator = b->entries++ ? b->dominator : from;
    while (!dominates(w, b->dominator, from))
        b->dominator = w->blocks[b->dominator].dominator;
}

static void survey(struct flow *w, const struct function *f, const uint32_t *entry)
{
    visit(w, f, entry[1]);
    spend(w->f.e->c, (size_t)w->count * w->count * w->count);
    for (uint32_t i = 1, j = w->count; i < j; i++, j--) {
        struct block other = w->blocks[i];
        w->blocks[i] = w->blocks[j];
        w->blocks[j] = other;
    }
    for (uint32_t i = 1; i <= w->count; i++)
        id_map_set(w->f.e->c, &w->numbers, w->blocks[i].label[1], i);
    for (uint32_t i = 1; i <= w->count; i++) {
        struct block *b = &w->blocks[i];
        for (unsigned side = 0; side < 2 && !is_return(b->last); side++) {
            b->successors[side] = id_map_get(&w->numbers, target_of(b->last, side));
            if (!side || b->successors[1] != b->successors[0])
                note_edge(w, i, b->successors[side]);
        }
    }
}

// Whether control is sure to come to a block from its dominator: no edge on the way leads anywhere else.
static bool is_certain(const struct flow *w, uint32_t block)
{
    uint32_t top = w->blocks[block].dominator;
    for (uint32_t i = top; i <= w->count; i++) {
        if (!dominates(w, top, i) || dominates(w, block, i))
            continue;
        for (unsigned side = 0; side < 2; side++) {
            uint32_t to = w->blocks[i].successors[side];
            if (to <= top || to > block || !dominates(w, top, to))
                return false;
        }
    }
    return true;
}

static bool needs_next(const struct flow *w)
{
    bool needs = false;
    for (uint32_t i = 2; i <= w->count; i++)
        needs |= w->blocks[i].heads_loop || (w->blocks[i].entries > 1 && !is_certain(w, i));
    return needs;
}

static uint32_t new_variable(struct flow *w, uint32_t type)
{
    return EMIT(&w->f, SpvOpVariable, pointer_type(w->f.e, SpvStorageClassFunction, type), SpvStorageClassFunction);
}

// The next block of a phi is the last to set its variable, so a branch can set those of both its sides.
static void set_phis(struct flow *w, const struct block *from, const struct block *to)
{
    FOR_INSTRUCTIONS (inst, to->label, to->last)
        for (uint32_t at = 3; opcode_of(inst) == SpvOpPhi && at + 1 < length_of(inst); at += 2)
            if (inst[at + 1] == from->label[1])
                PUT(&w->f, SpvOpStore, id_map_get(&w->variables, inst[2]), inst[at]);
}

static void put_own_code(struct flow *w, const struct block *b)
{
    struct code *f = &w->f;
    FOR_INSTRUCTIONS (inst, b->label + length_of(b->label), b->last) {
        if (opcode_of(inst) == SpvOpPhi)
            PUT(f, SpvOpLoad, inst[1], inst[2], id_map_get(&w->variables, inst[2]));
        else
            words_add(f->e->c, &f->words, inst, length_of(inst));
    }
    bool forks = b->successors[0] != b->successors[1];
    for (unsigned side = 0; side <= forks && b->successors[side]; side++)
        set_phis(w, b, &w->blocks[b->successors[side]]);
    if (opcode_of(b->last) == SpvOpReturnValue)
        PUT(f, SpvOpStore, w->result, b->last[1]);
    if (!w->next)
        return;
    uint32_t next = uint_constant(f->e, b->successors[0]);
    if (forks)
        next = EMIT(f, SpvOpSelect, type_of(f->e, next), b->last[1], next, uint_constant(f->e, b->successors[1]));
    PUT(f, SpvOpStore, w->next, next);
}

static uint32_t emit_is_next(struct flow *w, uint32_t block)
{
    uint32_t number = uint_constant(w->f.e, block);
    uint32_t next = EMIT(&w->f, SpvOpLoad, type_of(w->f.e, number), w->next);
    return EMIT(&w->f, SpvOpIEqual, scalar_type(w->f.e, KIND_BOOL, 0), next, number);
}

static uint32_t emit_guard(struct flow *w, uint32_t block)
{
    const struct block *top = &w->blocks[w->blocks[block].dominator];
    if (w->blocks[block].entries > 1)
        return emit_is_next(w, block);
    uint32_t condition = top->last[1];
    return top->successors[0] == block ? condition
                                       : EMIT(&w->f, SpvOpLogicalNot, scalar_type(w->f.e, KIND_BOOL, 0), condition);
}

static void go_on_at(struct code *f, uint32_t label)
{
    PUT(f, SpvOpBranch, label);
    PUT(f, SpvOpLabel, label);
}

static void put_tree(struct flow *w, uint32_t block);

static void put_guarded(struct flow *w, uint32_t block)
{
    struct code *f = &w->f;
    uint32_t guard = emit_guard(w, block);
    uint32_t inside = new_ids(f->e, 0, 2);
    uint32_t after = inside + 1;
    PUT(f, SpvOpSelectionMerge, after, SpvSelectionControlDontFlattenMask);
    PUT(f, SpvOpBranchConditional, guard, inside, after);
    PUT(f, SpvOpLabel, inside);
    put_tree(w, block);
    go_on_at(f, after);
}

static void put_tree(struct flow *w, uint32_t block)
{
    struct code *f = &w->f;
    enum { HEAD, BODY, TEST, AFTER, LABELS };
    uint32_t loop = w->blocks[block].heads_loop ? new_ids(f->e, 0, LABELS) : 0;
    if (loop) {
        go_on_at(f, loop + HEAD);
        PUT(f, SpvOpLoopMerge, loop + AFTER, loop + TEST, SpvLoopControlDontUnrollMask);
        go_on_at(f, loop + BODY);
    }
    put_own_code(w, &w->blocks[block]);
    for (uint32_t i = block + 1; i <= w->count; i++)
        if (w->blocks[i].dominator == block)
            (is_certain(w, i) ? put_tree : put_guarded)(w, i);
    if (loop) {
        go_on_at(f, loop + TEST);
        uint32_t again = emit_is_next(w, block);
        PUT(f, SpvOpBranchConditional, again, loop + HEAD, loop + AFTER);
        PUT(f, SpvOpLabel, loop + AFTER);
    }
}

// NOLINTEND(misc-no-recursion)

static void structure(struct editor *e, const struct function *f, const uint32_t *entry)
{
    struct flow *w = allocate(e->c, 1, sizeof *w);
    w->f.e = e;
    w->m = e->m;
    survey(w, f, entry);
    PUT(&w->f, SpvOpLabel, entry[1]);
    uint32_t type = f->start[1];
    w->result = is_of_kind(shape_of(e, type), KIND_VOID) ? 0 : new_variable(w, type);
    w->next = needs_next(w) ? new_variable(w, scalar_type(e, KIND_INT, 32)) : 0;
    FOR_INSTRUCTIONS (inst, entry + length_of(entry), f->end) {
        if (opcode_of(inst) == SpvOpPhi)
            id_map_set(e->c, &w->variables, inst[2], new_variable(w, inst[1]));
        else if (opcode_of(inst) == SpvOpLabel)
            drop_annotations(e, inst[1]);
    }
    put_tree(w, 1);
    if (w->result) {
        uint32_t result = EMIT(&w->f, SpvOpLoad, type, w->result);
        PUT(&w->f, SpvOpReturnValue, result);
    } else {
        put(&w->f, SpvOpReturn, NULL, 0);
    }
    put(&w->f, SpvOpFunctionEnd, NULL, 0);
    replace_instructions(e, entry, f->end, w->f.words);
}

link_pass structure_builtins;

void structure_builtins(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    FOR_FUNCTIONS (f, e->m) {
        if (!is_reserved(module_name(e->c, e->m, f->id)))
            continue;
        const uint32_t *entry = NULL;
        bool branches = false;
        bool is_structured = false;
        FOR_INSTRUCTIONS (inst, f->start, f->end) {
            entry = !entry && opcode_of(inst) == SpvOpLabel ? inst : entry;
            branches |= is_branch(inst);
            is_structured |= opcode_of(inst) == SpvOpSelectionMerge || opcode_of(inst) == SpvOpLoopMerge;
        }
        if (entry && branches && !is_structured)
            structure(e, f, entry);
    }
}
