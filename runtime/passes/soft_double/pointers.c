// Rewrites loads, stores and copies. A type's form in memory may differ from the form of its values.
#include "passes/soft_double/soft.h"

// The memory operands of a load or a store.
struct access {
    uint32_t mask, alignment, available, visible;
};

// Reads the memory operands at word `*at` of the current instruction. Mask bits above NonPrivatePointer are hints, and
// are dropped.
static struct access read_access(const struct soft *s, uint32_t *at)
{
    const uint32_t *inst = s->current;
    uint32_t mask = *at < length_of(inst) ? inst[(*at)++] : 0;
    const uint32_t bits[] = {SpvMemoryAccessAlignedMask, SpvMemoryAccessMakePointerAvailableMask,
                             SpvMemoryAccessMakePointerVisibleMask, SpvMemoryAccessAliasScopeINTELMaskMask,
                             SpvMemoryAccessNoAliasINTELMaskMask};
    uint32_t operands[COUNT_OF(bits)] = {0};
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        operands[i] = mask & bits[i] && *at < length_of(inst) ? inst[(*at)++] : 0;
    return (struct access){mask & (2 * SpvMemoryAccessNonPrivatePointerMask - 1), operands[0], operands[1],
                           operands[2]};
}

static struct access for_a_lane(struct access how)
{
    how.alignment = how.alignment < sizeof(uint64_t) ? how.alignment : sizeof(uint64_t);
    return how;
}

// Emits a load or a store. `how` may come from an OpCopyMemory, and then has operands for both, so those that do not
// apply are left out.
static void put_access(struct soft *s, struct code *f, uint32_t opcode, const uint32_t *operands, uint32_t count,
                       struct access how)
{
    uint32_t scope = opcode == SpvOpLoad ? how.visible : how.available;
    how.mask &= ~(uint32_t)(opcode == SpvOpLoad ? SpvMemoryAccessMakePointerAvailableMask
                                                : SpvMemoryAccessMakePointerVisibleMask);
    struct words words = {0};
    words_add(s->c, &words, operands, count);
    words_add(s->c, &words, &how.mask, how.mask != 0);
    words_add(s->c, &words, &how.alignment, (how.mask & SpvMemoryAccessAlignedMask) != 0);
    words_add(s->c, &words, &scope, scope != 0);
    put(f, opcode, words.items, words.count);
}

// In load_at() and store_at(), `pointer.id` is the pointer, and `pointer.old` and `pointer.now` are the pointee's
// types.
static struct value load_at(struct soft *s, struct code *f, struct value pointer, struct access how)
{
    struct value v = {new_ids(s->e, pointer.now, 1), pointer.old, pointer.now};
    put_access(s, f, SpvOpLoad, WORDS(v.now, v.id, pointer.id), how);
    return v;
}

static void store_at(struct soft *s, struct code *f, struct value pointer, struct value v, struct access how)
{
    put_access(s, f, SpvOpStore, WORDS(pointer.id, convert(s, f, v, pointer.old, pointer.now).id), how);
}

static uint32_t scattered_type(const struct soft *s, const struct place *place)
{
    return place->path.count ? part_type(s, place->whole.old, 0) : place->whole.old;
}

static struct value load(struct soft *s, struct code *f, const struct place *place, struct access how)
{
    if (!is_scattered(s, place))
        return part_at(s, f, load_at(s, f, place->whole, how), place->path.items, place->path.count);
    uint32_t old = scattered_type(s, place);
    struct value lanes[MAX_LANES] = {0};
    for (uint32_t i = 0; i < part_count(s, old); i++)
        lanes[i] = load_at(s, f, lane_pointer(s, f, 0, place, uint_constant(s->e, i)), for_a_lane(how));
    return assemble(s, f, (struct value){0, old, new_type(s, old)}, lanes);
}

static void store(struct soft *s, struct code *f, const struct place *place, struct value v, struct access how)
{
    if (is_scattered(s, place)) {
        for (uint32_t i = 0; i < part_count(s, scattered_type(s, place)); i++) {
            struct value pointer = lane_pointer(s, f, 0, place, uint_constant(s->e, i));
            store_at(s, f, pointer, part_of(s, f, v, i), for_a_lane(how));
        }
    } else if (place->path.count) {
        cannot_do(s, "a store to a uniform block");
    } else {
        store_at(s, f, place->whole, v, how);
    }
}

// Whether an access needs only its types changed.
static bool is_plain(const struct soft *s, const struct place *place)
{
    return !id_map_get(&s->place_numbers, place->whole.id) && place->whole.now == new_type(s, place->whole.old) &&
           !is_scattered(s, place);
}

static uint32_t pointee_of(const struct soft *s, uint32_t pointer)
{
    const uint32_t *type = module_definition(s->m, module_type_of(s->m, pointer));
    return type ? pointee_type(type) : 0;
}

static bool soften_copy(struct soft *s, struct code *f)
{
    const uint32_t *inst = s->current;
    uint32_t type = pointee_of(s, inst[1]) ? pointee_of(s, inst[1]) : pointee_of(s, inst[2]);
    struct place to;
    struct place from;
    if (!find_place(s, inst[1], type, &to) || !find_place(s, inst[2], type, &from) ||
        (is_plain(s, &to) && is_plain(s, &from)))
        return false;
    uint32_t at = 3;
    struct access storing = read_access(s, &at);
    struct access loading = at < length_of(inst) ? read_access(s, &at) : storing;
    store(s, f, &to, load(s, f, &from, loading), storing);
    return true;
}

static bool copy_place(struct soft *s, struct code *f)
{
    uint32_t number = id_map_get(&s->place_numbers, s->current[3]);
    if (!number)
        return false;
    struct place place = s->places.items[number - 1];
    place.whole.id =
        emit_as(f, s->current[2], SpvOpCopyObject,
                place.untyped ? place.untyped : pointer_type(s->e, place.storage, place.whole.now), &place.whole.id, 1);
    note_place(s, place);
    return true;
}

bool soften_access(struct soft *s, struct code *f)
{
    const uint32_t *inst = s->current;
    struct place place;
    switch (opcode_of(inst)) {
    case SpvOpLoad:
        if (!find_place(s, inst[3], inst[1], &place) || is_plain(s, &place))
            return false;
        define_result(s, f, load(s, f, &place, read_access(s, &(uint32_t){4})));
        return true;
    case SpvOpStore:
        if (!find_place(s, inst[1], module_type_of(s->m, inst[2]), &place) || is_plain(s, &place))
            return false;
        store(s, f, &place, value_of(s, inst[2]), read_access(s, &(uint32_t){3}));
        return true;
    case SpvOpCopyMemory:
        return soften_copy(s, f);
    case SpvOpCopyObject:
        return copy_place(s, f);
    case OP_UNTYPED_ARRAY_LENGTH:
        if (length_of(inst) != 6 || !find_place(s, inst[4], inst[3], &place))
            return false;
        PUT(f, OP_UNTYPED_ARRAY_LENGTH, inst[1], inst[2], untyped_form(s, inst[3], place.storage), inst[4], inst[5]);
        return true;
    default:
        return soften_chain(s, f);
    }
}
