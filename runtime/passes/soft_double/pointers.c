// Access chains, loads and stores. What is in memory may have another form than its value, and a part of it may have no
// pointer of its own: a lane among words, a column of a matrix that lies by rows, or a member that is known only at run
// time. Such a part is read from its whole, and written with it.
#include "passes/soft_double/soft.h"

// False for a pointer to a type that stays as it is.
static bool find_place(const struct soft *s, uint32_t pointer, struct place *place)
{
    uint32_t number = id_map_get(&s->place_numbers, pointer);
    uint32_t type = module_type_of(s->m, pointer);
    uint32_t now = id_map_get(&s->pointees, type);
    if (number)
        *place = s->places.items[number - 1];
    else if (now)
        *place = (struct place){{pointer, module_definition(s->m, type)[3], now},
                                .storage = module_definition(s->m, type)[2]};
    return number || now;
}

static bool has_pointer_to(const struct soft *s, struct value whole, uint32_t id, uint32_t *index)
{
    const uint32_t *constant = module_definition(s->m, id);
    bool is_constant = constant && opcode_of(constant) == SpvOpConstant;
    const uint32_t *type = definition_of(s->e, whole.now);
    bool is_structure = type && opcode_of(type) == SpvOpTypeStruct;
    *index = is_constant ? constant[3] : 0;
    return !flat_lanes(s, whole) && !id_map_get(&s->by_rows, whole.now) && !tail_of(s, whole.now, *index) &&
           (!is_structure || (is_constant && module_shape(s->m, constant[1]).bits == 32));
}

// The library's code may index by a 64-bit integer.
static uint32_t index_for(struct soft *s, struct code *f, uint32_t id)
{
    return is_split(s, module_type_of(s->m, id)) ? EMIT(f, SpvOpCompositeExtract, s->word, id, 0) : id;
}

static bool soften_chain(struct soft *s, struct code *f)
{
    const uint32_t *inst = s->current;
    uint32_t first = opcode_of(inst) == SpvOpPtrAccessChain || opcode_of(inst) == SpvOpInBoundsPtrAccessChain ? 5 : 4;
    struct place base = {.whole.id = inst[3]};
    bool has_changed = find_place(s, inst[3], &base);
    for (uint32_t at = 4; at < length_of(inst); at++)
        has_changed |= is_split(s, module_type_of(s->m, inst[at]));
    if (!has_changed)
        return false;
    if (base.path.count && first == 5)
        cannot_do(s, "arithmetic on a pointer to a part of a vector or a matrix");

    struct place place = {base.whole, .storage = base.storage};
    struct words chain = {0};
    words_add(s->c, &chain, &base.whole.id, 1);
    words_add(s->c, &place.path, base.path.items, base.path.count);
    for (uint32_t at = 4, index = 0; at < length_of(inst); at++) {
        bool steps = at >= first && place.whole.old;
        if (steps && (place.path.count || !has_pointer_to(s, place.whole, inst[at], &index))) {
            words_add(s->c, &place.path, inst + at, 1);
            continue;
        }
        words_add(s->c, &chain, WORDS(index_for(s, f, inst[at])));
        if (steps)
            place.whole = (struct value){0, part_type(s, place.whole.old, index), part_type(s, place.whole.now, index)};
    }
    bool is_as_declared = !place.path.count &&
                          (place.whole.old == place.whole.now || place.whole.now == id_map_get(&s->pointees, inst[1]));
    uint32_t type = is_as_declared ? inst[1] : pointer_type(s->e, place.storage, place.whole.now);
    place.whole.id = emit_as(f, inst[2], opcode_of(inst), type, chain.items, chain.count);
    if (!is_as_declared) {
        *LIST_ADD(s->c, s->places) = place;
        id_map_set(s->c, &s->place_numbers, inst[2], s->places.count);
    }
    return true;
}

// The instruction's memory operands, from word `at` on, follow the given ones.
static void put_access(struct soft *s, struct code *f, uint32_t opcode, const uint32_t *operands, uint32_t count,
                       uint32_t at)
{
    struct words words = {0};
    words_add(s->c, &words, operands, count);
    words_add(s->c, &words, s->current + at, at < length_of(s->current) ? length_of(s->current) - at : 0);
    put(f, opcode, words.items, words.count);
}

static struct value load_whole(struct soft *s, struct code *f, const struct place *place, uint32_t at)
{
    struct value v = {new_ids(s->e, place->whole.now, 1), place->whole.old, place->whole.now};
    put_access(s, f, SpvOpLoad, WORDS(v.now, v.id, place->whole.id), at);
    return v;
}

static struct value load(struct soft *s, struct code *f, const struct place *place, uint32_t at)
{
    return part_at(s, f, load_whole(s, f, place, at), place->path.items, place->path.count);
}

static void store(struct soft *s, struct code *f, const struct place *place, struct value v, uint32_t at)
{
    // Of a store's memory operands, a load can take only the alignment.
    bool is_aligned = at < length_of(s->current) && s->current[at] == SpvMemoryAccessAlignedMask;
    if (place->path.count)
        v = with_part_at(s, f, load_whole(s, f, place, is_aligned ? at : length_of(s->current)), place->path.items,
                         place->path.count, v);
    put_access(s, f, SpvOpStore, WORDS(place->whole.id, convert(s, f, v, place->whole.old, place->whole.now).id), at);
}

static bool is_plain(const struct soft *s, const struct place *place)
{
    return !place->path.count && place->whole.now == new_type(s, place->whole.old);
}

bool soften_access(struct soft *s, struct code *f)
{
    const uint32_t *inst = s->current;
    struct place to = {0};
    struct place from = {0};
    switch (opcode_of(inst)) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        return soften_chain(s, f);
    case SpvOpLoad:
        if (!find_place(s, inst[3], &from) || is_plain(s, &from))
            return false;
        define_result(s, f, load(s, f, &from, 4));
        return true;
    case SpvOpStore:
        if (!find_place(s, inst[1], &to) || is_plain(s, &to))
            return false;
        store(s, f, &to, value_of(s, inst[2]), 3);
        return true;
    case SpvOpCopyMemory:
        if (!find_place(s, inst[1], &to) || !find_place(s, inst[2], &from) || (is_plain(s, &to) && is_plain(s, &from)))
            return false;
        store(s, f, &to, load(s, f, &from, length_of(inst)), length_of(inst));
        return true;
    default:
        return false;
    }
}
