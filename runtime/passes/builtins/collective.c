// Work-group collectives: the library has the algorithms, and the linker adds the local scratch that they work in.
#include "passes/builtins/makers.h"

#include <stdlib.h>

static uint32_t profile_largest(const struct linker *l)
{
    return l->options->max_work_group_size ? l->options->max_work_group_size : DEFAULT_MAX_WORK_GROUP_SIZE;
}

// Zero unless the instruction gives an entry point a size that is known now.
static uint32_t required_size(const struct linker *l, const uint32_t *inst)
{
    bool by_literals = opcode_of(inst) == SpvOpExecutionMode && inst[2] == SpvExecutionModeLocalSize;
    bool by_ids = opcode_of(inst) == SpvOpExecutionModeId && inst[2] == SpvExecutionModeLocalSizeId;
    if ((!by_literals && !by_ids) || length_of(inst) != 6)
        return 0;
    uint64_t size = 1;
    for (uint32_t at = 3; at < 6 && size <= UINT32_MAX; at++) {
        uint32_t extent = inst[at];
        if (by_ids)
            constant_value(l->e, inst[at], &extent);
        size *= extent;
    }
    return size <= UINT32_MAX ? (uint32_t)size : 0;
}

struct root {
    uint32_t size, function;
};

static int largest_first(const void *first, const void *second)
{
    const struct root *a = first;
    const struct root *b = second;
    return (a->size < b->size) - (a->size > b->size);
}

static void find_group_sizes(struct linker *l)
{
    const struct module *m = l->user;
    struct id_map required = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_MODES])
        if (required_size(l, inst))
            id_map_set(l->c, &required, inst[1], required_size(l, inst));
    LIST(struct root) roots = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint)
            continue;
        uint32_t size = id_map_get(&required, inst[2]);
        *LIST_ADD(l->c, roots) = (struct root){size ? size : profile_largest(l), inst[2]};
    }
    if (roots.items)
        qsort(roots.items, roots.count, sizeof *roots.items, largest_first);
    for (uint32_t i = 0; i < roots.count; i++)
        mark_reached_functions(l->c, m, roots.items[i].function, &l->group_sizes, roots.items[i].size, UINT32_MAX);
}

// A kernel of another module may call an exported function with a larger group; the library then takes more rounds.
uint32_t largest_group(struct linker *l, uint32_t function)
{
    if (!l->group_sizes.slots) {
        id_map_reserve(l->c, &l->group_sizes, l->user->functions.count);
        find_group_sizes(l);
    }
    uint32_t size = id_map_get(&l->group_sizes, function);
    return size ? size : profile_largest(l);
}

// Collectives end in a barrier, so all those of one width and size share one array.
static uint32_t emit_scratch(struct linker *l, struct code *f, uint32_t bits, uint32_t length)
{
    uint32_t word = scalar_type(l->e, KIND_INT, bits);
    uint32_t key[] = {bits, length};
    uint32_t variable = key_map_get(&l->scratch, key, sizeof key);
    if (!variable) {
        uint32_t array = shared_global(l->e, SpvOpTypeArray, 0, WORDS(word, uint_constant(l->e, length)));
        uint32_t type = pointer_type(l->e, SpvStorageClassWorkgroup, array);
        variable = new_global(l->e, SpvOpVariable, type, WORDS(SpvStorageClassWorkgroup));
        add_instruction(l->e, &l->e->added[SECTION_DECORATIONS], SpvOpDecorate,
                        WORDS(variable, SpvDecorationAlignment, bits / 8));
        add_reserved_name(l->e, variable, "scratch", word);
        key_map_set(l->c, &l->scratch, key, sizeof key, variable);
        note_variable(l->e, variable);
    }
    note_use(l->e, f->id, variable);
    uint32_t zero = uint_constant(l->e, 0);
    return EMIT(f, SpvOpInBoundsPtrAccessChain, pointer_type(l->e, SpvStorageClassWorkgroup, word), variable, zero,
                zero);
}

static bool fits(const struct linker *l, const struct request *r)
{
    struct shape value = shape_of(l->e, r->result_type);
    if (r->types[0] != r->result_type)
        return false;
    if (r->opcode == SpvOpGroupBroadcast) {
        struct shape id = shape_of(l->e, r->types[1]);
        return is_value(value) && is_of_kind(id, KIND_INT) && id.lanes <= 3;
    }
    if (r->opcode == SpvOpGroupAll || r->opcode == SpvOpGroupAny)
        return is_of_kind(value, KIND_BOOL);
    bool floating = r->opcode == SpvOpGroupFAdd || r->opcode == SpvOpGroupFMin || r->opcode == SpvOpGroupFMax;
    return is_of_kind(value, floating ? KIND_FLOAT : KIND_INT) && r->literals[0] <= SpvGroupOperationExclusiveScan;
}

// Fills in the arguments after the value and the scratch, and returns how many there are in all.
static uint32_t emit_arguments(struct code *f, const struct request *r, uint32_t *arguments)
{
    struct editor *e = f->e;
    if (r->opcode != SpvOpGroupBroadcast) {
        arguments[2] = uint_constant(e, r->literals[1]);
        arguments[3] = uint_constant(e, r->literals[0]);
        return 4;
    }
    for (uint32_t i = 0; i < 3; i++) {
        arguments[2 + i] = uint_constant(e, 0);
        if (i < shape_of(e, r->types[1]).lanes)
            arguments[2 + i] = emit_resize(f, type_of(e, arguments[2 + i]), emit_lane(f, f->parameters[1], i), false);
    }
    return 5;
}

// A bool takes part as 0 or 1, so that all is the least of them and any the greatest. Lanes go one after another.
uint32_t lower_collective(struct linker *l, const struct request *r)
{
    if (!fits(l, r))
        return 0;
    struct shape s = shape_of(l->e, r->result_type);
    uint32_t opcode = r->opcode == SpvOpGroupAll   ? SpvOpGroupUMin
                      : r->opcode == SpvOpGroupAny ? SpvOpGroupUMax
                                                   : r->opcode;
    struct code f;
    begin_request(l, &f, r);
    uint32_t arguments[5] = {0, emit_scratch(l, &f, s.kind == KIND_BOOL ? 32 : s.bits, r->literals[1])};
    uint32_t count = emit_arguments(&f, r, arguments);
    uint32_t results[MAX_LANES] = {0};
    for (uint32_t i = 0; i < s.lanes; i++) {
        arguments[0] = emit_lane(&f, f.parameters[0], i);
        if (s.kind == KIND_BOOL) {
            uint32_t one = uint_constant(l->e, 1);
            arguments[0] = EMIT(&f, SpvOpSelect, type_of(l->e, one), arguments[0], one, uint_constant(l->e, 0));
        }
        results[i] = emit_library_call(l, &f, opcode_name(opcode), type_of(l->e, arguments[0]), arguments, count);
        if (s.kind == KIND_BOOL)
            results[i] =
                EMIT(&f, SpvOpINotEqual, element_type(l->e, r->result_type), results[i], uint_constant(l->e, 0));
    }
    return end_helper(&f, emit_vector(&f, 0, results, s.lanes));
}
