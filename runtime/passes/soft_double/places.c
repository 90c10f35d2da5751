// Rewrites access chains, and records what each pointer points to in the output.
#include "passes/soft_double/soft.h"

bool find_place(struct soft *s, uint32_t pointer, uint32_t accessed, struct place *place)
{
    uint32_t number = id_map_get(&s->place_numbers, pointer);
    const struct place *noted = number ? &s->places.items[number - 1] : NULL;
    // An untyped pointer may be accessed as another type than the one at which its access chain ended.
    if (noted && (!noted->untyped || noted->path.count || noted->whole.old == accessed)) {
        *place = *noted;
        return true;
    }
    const uint32_t *type = module_definition(s->m, module_type_of(s->m, pointer));
    *place = (struct place){.whole.id = pointer};
    if (!type || !is_pointer_type(type))
        return false;
    uint32_t old = pointee_type(type) ? pointee_type(type) : accessed;
    uint32_t now = pointee_type(type) ? id_map_get(&s->pointees, type[1]) : untyped_form(s, old, type[2]);
    *place = (struct place){{pointer, old, now ? now : old}, type[2], .untyped = pointee_type(type) ? 0 : type[1]};
    return place->whole.now != old;
}

void note_place(struct soft *s, struct place place)
{
    *LIST_ADD(s->c, s->places) = place;
    id_map_set(s->c, &s->place_numbers, s->current[2], s->places.count);
}

static bool is_structure(const struct soft *s, uint32_t type)
{
    return definition_of(s->e, type) && opcode_of(definition_of(s->e, type)) == SpvOpTypeStruct;
}

// Whether the place is a column of a row-major matrix whose lanes can each have a pointer. In a uniform block they
// cannot, since a row is a structure and takes no dynamic index. That block is read-only, so the whole matrix is loaded
// instead.
static bool is_column_among_rows(const struct soft *s, const struct place *place)
{
    return place->path.count == 1 && id_map_get(&s->by_rows, place->whole.now) &&
           !is_structure(s, part_type(s, place->whole.now, 0));
}

// A flat double3 is a uint8, whose last 8 bytes may belong to other data.
bool is_scattered(const struct soft *s, const struct place *place)
{
    return is_column_among_rows(s, place) ||
           (flat_lanes(s, place->whole) == 4 && part_count(s, place->whole.old) == 3 &&
            place->storage != SpvStorageClassFunction);
}

// The library's code may index by a 64-bit integer.
static uint32_t index_for(struct soft *s, struct code *f, uint32_t id)
{
    return is_split(s, module_type_of(s->m, id)) ? EMIT(f, SpvOpCompositeExtract, s->word, id, 0) : id;
}

// The type of a new pointer to `pointee`. If the new pointer has the input's result `id`, it keeps the type that the
// input declared wherever that still fits.
static uint32_t pointer_to(struct soft *s, uint32_t id, const struct place *place, struct value pointee)
{
    uint32_t declared = module_type_of(s->m, id);
    if (place->untyped)
        return place->untyped;
    if (declared && (pointee.old == pointee.now || pointee.now == id_map_get(&s->pointees, declared)))
        return declared;
    return pointer_type(s->e, place->storage, pointee.now);
}

struct value lane_pointer(struct soft *s, struct code *f, uint32_t id, const struct place *place, uint32_t lane)
{
    struct value whole = place->whole;
    if (flat_lanes(s, whole)) {
        struct value part = {0, part_type(s, whole.old, 0), s->carrier};
        uint32_t type = pointer_to(s, id, place, part);
        part.id = place->untyped
                      ? emit_as(f, id, OP_UNTYPED_PTR_ACCESS_CHAIN, type, WORDS(part.now, whole.id, lane))
                      : emit_as(f, id, SpvOpPtrAccessChain, type, WORDS(EMIT(f, SpvOpBitcast, type, whole.id), lane));
        return part;
    }
    struct value part = {0, part_type(s, part_type(s, whole.old, 0), 0), part_type(s, part_type(s, whole.now, 0), 0)};
    uint32_t type = pointer_to(s, id, place, part);
    uint32_t column = index_for(s, f, *place->path.items);
    part.id = place->untyped ? emit_as(f, id, OP_UNTYPED_ACCESS_CHAIN, type, WORDS(whole.now, whole.id, lane, column))
                             : emit_as(f, id, SpvOpAccessChain, type, WORDS(whole.id, lane, column));
    if (!id && decoration_of(&s->decorations, whole.id, WHOLE, SpvDecorationNonUniform))
        add_instruction(s->e, &s->e->added[SECTION_DECORATIONS], SpvOpDecorate,
                        WORDS(part.id, SpvDecorationNonUniform));
    return part;
}

static bool has_pointer_to(const struct soft *s, struct value whole, uint32_t id, uint32_t *index)
{
    const uint32_t *constant = module_definition(s->m, id);
    bool is_constant = constant && opcode_of(constant) == SpvOpConstant;
    *index = is_constant ? constant[3] : 0;
    return !id_map_get(&s->by_rows, whole.now) && !tail_of(s, whole.now, *index) &&
           (!is_structure(s, whole.now) || (is_constant && module_shape(s->m, constant[1]).bits == 32));
}

// The positions, in an access chain's words, of the base pointer and of the first index into the pointee.
struct chain {
    uint32_t base, first;
};

static struct chain read_chain(const uint32_t *inst)
{
    switch (opcode_of(inst)) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return (struct chain){3, 4};
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        return (struct chain){3, 5};
    case OP_UNTYPED_ACCESS_CHAIN:
    case OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN:
        return (struct chain){4, 5};
    case OP_UNTYPED_PTR_ACCESS_CHAIN:
    case OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN:
        return (struct chain){4, 6};
    default:
        return (struct chain){0};
    }
}

// The base of an untyped access chain may be a typed pointer, to any type.
static bool find_base(struct soft *s, struct chain chain, struct place *base)
{
    const uint32_t *inst = s->current;
    if (chain.base == 3)
        return find_place(s, inst[3], 0, base);
    find_place(s, inst[4], inst[3], base);
    if (!base->path.count && base->whole.old != inst[3])
        base->whole = (struct value){inst[4], inst[3], untyped_form(s, inst[3], base->storage)};
    base->untyped = inst[1];
    return base->whole.now != base->whole.old;
}

bool soften_chain(struct soft *s, struct code *f)
{
    const uint32_t *inst = s->current;
    struct chain chain = read_chain(inst);
    if (!chain.base || length_of(inst) < chain.first || !gives_value(s->m, inst))
        return false;
    struct place base;
    bool has_changed = find_base(s, chain, &base);
    bool steps = has_changed;
    for (uint32_t at = chain.base + 1; at < length_of(inst); at++)
        has_changed |= is_split(s, module_type_of(s->m, inst[at]));
    if (!has_changed)
        return false;
    bool is_noted = id_map_get(&s->place_numbers, inst[chain.base]);
    if (chain.first > chain.base + 1 && (base.path.count || (is_noted && !base.untyped)))
        cannot_do(s, "arithmetic on a pointer to a vector or a matrix that has another form in memory");

    struct place place = {base.whole, base.storage, .untyped = base.untyped};
    struct words operands = {0};
    uint32_t lane = 0;
    words_add(s->c, &operands, &base.whole.now, base.untyped != 0);
    words_add(s->c, &operands, &base.whole.id, 1);
    words_add(s->c, &place.path, base.path.items, base.path.count);
    for (uint32_t at = chain.base + 1, index = 0; at < length_of(inst); at++) {
        if (at < chain.first || !steps) {
            words_add(s->c, &operands, WORDS(index_for(s, f, inst[at])));
        } else if (flat_lanes(s, place.whole) || is_column_among_rows(s, &place)) {
            lane = index_for(s, f, inst[at]);
        } else if (place.path.count || !has_pointer_to(s, place.whole, inst[at], &index)) {
            words_add(s->c, &place.path, inst + at, 1);
        } else {
            words_add(s->c, &operands, WORDS(index_for(s, f, inst[at])));
            place.whole = (struct value){0, part_type(s, place.whole.old, index), part_type(s, place.whole.now, index)};
        }
    }
    uint32_t id = lane ? 0 : inst[2];
    uint32_t type = pointer_to(s, id, &place, place.whole);
    place.whole.id = emit_as(f, id, opcode_of(inst), type, operands.items, operands.count);
    if (lane)
        lane_pointer(s, f, inst[2], &place, lane);
    else if (place.path.count || type != inst[1] ||
             (place.untyped && place.whole.now != untyped_form(s, place.whole.old, place.storage)))
        note_place(s, place);
    return true;
}
