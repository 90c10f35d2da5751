// The pass that turns constant expressions on doubles into instructions. It runs before soft double, whose operations
// are calls and so cannot be constants. Each function computes at its start the expressions that it uses:
//
//   %d = OpSpecConstantOp %double FConvert %scale         %d = OpConstantNull %double
//   ...                                             ->    %1 = OpFConvert %double %scale
//   %y = OpFMul %double %x %d                             %y = OpFMul %double %x %1
//
// A composite constant that contains such an expression is unfolded too, and a variable's initialiser becomes a store.
// An expression that must be a constant, such as an array's length, also stays among the globals.
#include "passes/soft_double/input.h"
#include "spirv/code.h"

#include <stdlib.h>

struct unfolding {
    struct editor *e;
    const struct module *m;
    struct id_map unfolded;     // constants
    struct id_map pinned;       // those of them that must stay constants too
    struct id_map entry_points; // function -> the word offset of its OpEntryPoint
    struct words variables;     // the Private ones whose initialiser is unfolded

    // These belong to the function that is being rewritten.
    struct code start;    // goes after its variables
    struct id_map copies; // constant -> its value there
};

static bool is_composite(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpSpecConstantComposite ||
           (opcode_of(inst) == OP_SPEC_CONSTANT_COMPOSITE_REPLICATE && is_replicated(inst));
}

static bool has_unfolded_initialiser(const struct unfolding *u, const uint32_t *inst, uint32_t storage)
{
    return opcode_of(inst) == SpvOpVariable && inst[3] == storage && length_of(inst) > 4 &&
           id_map_get(&u->unfolded, inst[4]);
}

static void survey(struct unfolding *u)
{
    struct context *c = u->e->c;
    struct id_map types = find_types_with_doubles(u->e);
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, u->m->section_end[SECTION_DECORATIONS], u->m->section_end[SECTION_GLOBALS]) {
        bool is_expression = opcode_of(inst) == SpvOpSpecConstantOp;
        if (has_unfolded_initialiser(u, inst, SpvStorageClassPrivate))
            words_add(c, &u->variables, inst + 2, 1);
        if ((!is_expression && !is_composite(inst)) || !gives_value(u->m, inst) ||
            !find_operands(u->e, inst, &positions))
            continue;
        bool unfolds = is_expression && id_map_get(&types, inst[1]);
        for (uint32_t i = 0; i < positions.count; i++) {
            uint32_t operand = inst[positions.items[i]];
            if (module_definition(u->m, operand) >= inst)
                module_fail(c, u->m, inst, "a constant is made of one that is not defined before it");
            unfolds |= id_map_get(&u->unfolded, operand) ||
                       (is_expression && id_map_get(&types, module_type_of(u->m, operand)));
        }
        if (unfolds)
            id_map_set(c, &u->unfolded, inst[2], 1);
    }
}

// Adds to `found` the unfolded constants that `inst` is made of, directly or not, unless `seen` has them.
static void gather(struct unfolding *u, const uint32_t *inst, struct id_map *seen, struct words *found)
{
    struct words positions = {0};
    for (uint32_t next = found->count; inst; inst = next < found->count ? u->m->words + found->items[next++] : NULL) {
        find_operands(u->e, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++) {
            uint32_t id = inst[positions.items[i]];
            if (!id_map_get(&u->unfolded, id) || id_map_get(seen, id))
                continue;
            id_map_set(u->e->c, seen, id, 1);
            words_add(u->e->c, found, WORDS((uint32_t)(module_definition(u->m, id) - u->m->words)));
        }
    }
}

static void pin_operands(struct unfolding *u, const uint32_t *inst)
{
    gather(u, inst, &u->pinned, &(struct words){0});
}

static int by_offset(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

// Gives a copy of `inst` that reads the function's own values.
static struct words renamed(struct unfolding *u, const uint32_t *inst)
{
    struct words copy = {0};
    struct words positions = {0};
    words_add(u->e->c, &copy, inst, length_of(inst));
    find_operands(u->e, inst, &positions);
    for (uint32_t i = 0; i < positions.count; i++)
        if (id_map_get(&u->copies, inst[positions.items[i]]))
            copy.items[positions.items[i]] = id_map_get(&u->copies, inst[positions.items[i]]);
    return copy;
}

// Adds to the function's start the constants that `user` needs. Gives whether it reads any.
static bool work_out(struct unfolding *u, const uint32_t *user, const struct words *positions)
{
    bool reads = false;
    for (uint32_t i = 0; i < positions->count; i++)
        reads |= id_map_get(&u->unfolded, user[positions->items[i]]);
    if (!reads)
        return false;
    struct words offsets = {0};
    gather(u, user, &u->copies, &offsets);
    if (offsets.count)
        qsort(offsets.items, offsets.count, sizeof *offsets.items, by_offset);
    for (uint32_t i = 0; i < offsets.count; i++) {
        const uint32_t *inst = u->m->words + offsets.items[i];
        struct words copy = renamed(u, inst);
        uint32_t first = is_composite(inst) ? 3 : 4;
        uint32_t opcode = !is_composite(inst)   ? inst[3]
                          : is_replicated(inst) ? OP_COMPOSITE_CONSTRUCT_REPLICATE
                                                : SpvOpCompositeConstruct;
        id_map_set(u->e->c, &u->copies, inst[2],
                   emit_as(&u->start, 0, opcode, inst[1], copy.items + first, copy.count - first));
    }
    return true;
}

static void store_initialiser(struct unfolding *u, const uint32_t *variable)
{
    work_out(u, variable, &(struct words){(uint32_t[]){4}, .count = 1});
    PUT(&u->start, SpvOpStore, variable[2], id_map_get(&u->copies, variable[4]));
    replace_instruction(u->e, variable, SpvOpVariable, variable + 1, 3);
}

// From SPIR-V 1.4 on, an entry point lists each variable that it uses.
static bool may_use(const struct unfolding *u, const uint32_t *entry_point, uint32_t variable)
{
    bool is_listed = u->m->version < SPIRV_VERSION(1, 4);
    spend(u->e->c, length_of(entry_point));
    for (uint32_t at = 3 + string_words(entry_point, 3); at < length_of(entry_point); at++)
        is_listed |= entry_point[at] == variable;
    return is_listed;
}

static void unfold_function(struct unfolding *u, const struct function *f)
{
    u->start = (struct code){.e = u->e};
    u->copies = (struct id_map){0};
    uint32_t entry_point = id_map_get(&u->entry_points, f->id);
    for (uint32_t i = 0; entry_point && i < u->variables.count; i++)
        if (may_use(u, u->m->words + entry_point, u->variables.items[i]))
            store_initialiser(u, module_definition(u->m, u->variables.items[i]));

    const uint32_t *head = NULL; // the first label, or the last variable
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        uint32_t opcode = opcode_of(inst);
        if ((opcode == SpvOpLabel && !head) || opcode == SpvOpVariable || opcode == OP_UNTYPED_VARIABLE)
            head = inst;
        if (has_unfolded_initialiser(u, inst, SpvStorageClassFunction)) {
            store_initialiser(u, inst);
        } else if (!find_operands(u->e, inst, &positions) || inst == head) {
            pin_operands(u, inst);
        } else if (work_out(u, inst, &positions)) {
            replace_instructions(u->e, inst, inst + length_of(inst), renamed(u, inst));
        }
    }
    if (!head || !u->start.words.count)
        return;
    struct words code = {0};
    struct words own = edited_form(u->e, head);
    words_add(u->e->c, &code, own.items, own.count);
    words_add(u->e->c, &code, u->start.words.items, u->start.words.count);
    replace_instructions(u->e, head, head + length_of(head), code);
}

link_pass unfold_double_constants;

void unfold_double_constants(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    const struct module *m = e->m;
    struct unfolding u = {e, .m = m};
    survey(&u);
    if (!u.unfolded.count)
        return;
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_GLOBALS]) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpEntryPoint)
            id_map_set(e->c, &u.entry_points, inst[2], (uint32_t)(inst - m->words));
        else if (has_unfolded_initialiser(&u, inst, SpvStorageClassPrivate))
            replace_instruction(e, inst, SpvOpVariable, inst + 1, 3);
        else if (opcode != SpvOpName && opcode != SpvOpExtInst &&
                 (opcode != SpvOpDecorate || inst[2] == SpvDecorationBuiltIn) &&
                 !(gives_value(m, inst) && id_map_get(&u.unfolded, inst[2])))
            pin_operands(&u, inst);
    }
    FOR_FUNCTIONS (f, m)
        unfold_function(&u, f);
    // An unfolded constant keeps its id, as OpName and debug information may refer to that.
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->section_end[SECTION_GLOBALS]) {
        if (gives_value(m, inst) && id_map_get(&u.unfolded, inst[2]) && !id_map_get(&u.pinned, inst[2])) {
            replace_instruction(e, inst, SpvOpConstantNull, inst + 1, 2);
            drop_arithmetic_decorations(e, inst[2]);
        }
    }
}
