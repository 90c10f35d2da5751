// The pass that removes loads and stores of a shader's local variables from the middle of each block, so that
// passes/rolling.c sees which operation feeds which. glslang gives every named value a variable, also in our include
// file:
//
//   %a = OpLoad %x; %b = OpFMul %a %a; OpStore %y %b       %a = OpLoad %x; %b = OpFMul %a %a
//   %c = OpLoad %y; %d = OpFAdd %c %a; OpStore %z %d   ->  %d = OpFAdd %b %a; OpStore %z %d
//
// Afterwards a block loads a variable only at the block's start. It stores a variable only at its end, and only if some
// block loads that variable.
#include "passes/soft_double/input.h"

struct locals {
    struct editor *e;
    struct id_map escaped; // the ids that are used by anything but a plain load or store
    struct id_map loaded;  // the variables that some block reads before it writes them
    struct id_map values;  // the result of a load that goes -> the value that it would read
    struct words positions;
};

// The variable that a plain load or store names, or zero.
static uint32_t accessed(const struct locals *l, const uint32_t *inst)
{
    uint32_t id = opcode_of(inst) == SpvOpLoad && length_of(inst) == 4    ? inst[3]
                  : opcode_of(inst) == SpvOpStore && length_of(inst) == 3 ? inst[1]
                                                                          : 0;
    const uint32_t *variable = module_definition(l->e->m, id);
    struct shape shape = module_shape(l->e->m, module_type_of(l->e->m, id));
    return variable && opcode_of(variable) == SpvOpVariable && variable[3] == SpvStorageClassFunction &&
                   shape.kind >= KIND_BOOL && !id_map_get(&l->escaped, id)
               ? id
               : 0;
}

// Gives false for a function that has no arithmetic on doubles, or an instruction whose operands are not known.
static bool survey(struct locals *l, const struct function *f, const struct id_map *with_doubles)
{
    bool computes = false;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (!find_operands(l->e, inst, &l->positions))
            return false;
        computes |= is_contractible(opcode_of(inst)) && id_map_get(with_doubles, inst[1]);
        bool only_describes = module_hides_ids(l->e->m, inst) && opcode_of(inst) == SpvOpExtInst;
        for (uint32_t i = accessed(l, inst) != 0; i < l->positions.count && !only_describes; i++)
            if (inst[l->positions.items[i]])
                id_map_set(l->e->c, &l->escaped, inst[l->positions.items[i]], 1);
    }
    return computes;
}

static uint32_t value_for(const struct locals *l, uint32_t id)
{
    return id_map_get(&l->values, id) ? id_map_get(&l->values, id) : id;
}

static void find_values(struct locals *l, const struct function *f)
{
    struct id_map held = {0}; // variable -> its value, in the block at hand
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        uint32_t variable = accessed(l, inst);
        if (opcode_of(inst) == SpvOpLabel) {
            held = (struct id_map){0};
        } else if (variable && opcode_of(inst) == SpvOpStore) {
            id_map_set(l->e->c, &held, variable, value_for(l, inst[2]));
        } else if (variable && id_map_get(&held, variable)) {
            id_map_set(l->e->c, &l->values, inst[2], id_map_get(&held, variable));
            drop_annotations(l->e, inst[2]);
        } else if (variable) {
            id_map_set(l->e->c, &held, variable, inst[2]);
            id_map_set(l->e->c, &l->loaded, variable, 1);
        }
    }
}

static void add_renamed(struct locals *l, struct words *to, const uint32_t *inst)
{
    uint32_t start = to->count;
    words_add(l->e->c, to, inst, length_of(inst));
    find_operands(l->e, inst, &l->positions);
    for (uint32_t i = 0; i < l->positions.count; i++)
        to->items[start + l->positions.items[i]] = value_for(l, inst[l->positions.items[i]]);
}

static void move_words(struct context *c, struct words *to, struct words *from)
{
    words_add(c, to, from->items, from->count);
    from->count = 0;
}

static void rewrite(struct locals *l, const struct function *f)
{
    struct context *c = l->e->c;
    struct words code = {0};   // up to the loads of the block at hand
    struct words middle = {0}; // what follows them
    struct words stores = {0};
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        uint32_t opcode = opcode_of(inst);
        uint32_t variable = accessed(l, inst);
        if (opcode >= SpvOpLoopMerge && opcode <= SpvOpSwitch && opcode != SpvOpLabel)
            move_words(c, &middle, &stores);
        if (!variable)
            add_renamed(l, &middle, inst);
        else if (opcode == SpvOpStore && id_map_get(&l->loaded, variable))
            add_renamed(l, &stores, inst);
        else if (opcode == SpvOpLoad && !id_map_get(&l->values, inst[2]))
            add_renamed(l, &code, inst);
        // A block that returns has no need to store.
        if (opcode == SpvOpLabel)
            stores.count = 0;
        if (opcode == SpvOpLabel || opcode == SpvOpPhi || opcode == SpvOpVariable || opcode == OP_UNTYPED_VARIABLE ||
            opcode == SpvOpFunctionEnd)
            move_words(c, &code, &middle);
    }
    replace_instructions(l->e, f->start, f->end, code);
}

link_pass forward_locals;

void forward_locals(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    struct id_map with_doubles = find_types_with_doubles(e);
    FOR_FUNCTIONS (f, e->m) {
        struct locals l = {.e = e};
        if (with_doubles.count && survey(&l, f, &with_doubles)) {
            find_values(&l, f);
            rewrite(&l, f);
        }
    }
}
