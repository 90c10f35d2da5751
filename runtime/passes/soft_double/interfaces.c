// Rewrites each access to an input or output with doubles as accesses to its pieces. A store touches only the words of
// its own doubles, since other invocations of a tessellation control or mesh shader may write the rest. So where a
// dynamic index chooses the piece, the access becomes a call of a function with a case for each value of the index.
#include "passes/soft_double/interfaces.h"

#include "spirv/code.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

// What a pointer leads to: a split variable, and the ids of the indices from there.
struct path {
    const struct interface *interface;
    struct words indices;
};

struct rewriter {
    struct interfaces all;
    struct id_map numbers; // the result of an access chain -> an index in `paths` plus one
    LIST(struct path) paths;
    const uint32_t *current;
};

// A part of a split variable.
struct cursor {
    const struct interface *interface;
    uint32_t vertex; // an id, or zero
    uint32_t type;
    uint32_t piece; // the part's first
};

static bool find_path(const struct rewriter *r, uint32_t pointer, struct path *path)
{
    uint32_t variable = id_map_get(&r->all.numbers, pointer);
    uint32_t number = id_map_get(&r->numbers, pointer);
    if (variable)
        *path = (struct path){.interface = &r->all.split.items[variable - 1]};
    else if (number)
        *path = r->paths.items[number - 1];
    return variable || number;
}

static bool is_constant(const struct editor *e, uint32_t id, uint32_t *value)
{
    const uint32_t *inst = definition_of(e, id);
    *value = inst && opcode_of(inst) == SpvOpConstant ? inst[3] : 0;
    return inst && opcode_of(inst) == SpvOpConstant;
}

static struct cursor step_into(const struct rewriter *r, struct cursor at, uint32_t index)
{
    // An index out of range gives an undefined result, and here the first part.
    index = index < count_parts(&r->all, r->current, at.type) ? index : 0;
    for (uint32_t i = 0; i < index; i++)
        at.piece += count_pieces(&r->all, type_of_part(&r->all, r->current, at.type, i));
    at.type = type_of_part(&r->all, r->current, at.type, index);
    return at;
}

// A pointer to `type`, by the given indices from a piece. `id` is the result's, or zero.
static uint32_t emit_pointer(struct code *f, uint32_t id, struct cursor at, uint32_t type, const uint32_t *indices,
                             uint32_t count)
{
    struct words operands = {0};
    words_add(f->e->c, &operands, at.interface->pieces.items + at.piece, 1);
    words_add(f->e->c, &operands, &at.vertex, at.vertex != 0);
    words_add(f->e->c, &operands, indices, count);
    if (operands.count == 1 && !id)
        return *operands.items;
    return emit_as(f, id, SpvOpAccessChain, pointer_type(f->e, at.interface->variable[3], type), operands.items,
                   operands.count);
}

// In the functions below, `value` is what is stored, or zero for a load. A load returns its result, and a store returns
// zero.
static uint32_t access_piece(struct code *f, struct cursor at, uint32_t type, const uint32_t *indices, uint32_t count,
                             uint32_t value)
{
    uint32_t pointer = emit_pointer(f, 0, at, type, indices, count);
    if (!value)
        return EMIT(f, SpvOpLoad, type, pointer);
    PUT(f, SpvOpStore, pointer, value);
    return 0;
}

// `at` is a vector. Its lane may share a piece with another lane.
static uint32_t access_lane(struct code *f, struct cursor at, uint32_t lane, uint32_t value)
{
    uint32_t word = scalar_type(f->e, KIND_INT, 32);
    uint32_t pair = vector_type(f->e, word, 2);
    uint32_t bits = value ? EMIT(f, SpvOpBitcast, pair, value) : 0;
    uint32_t words[2];
    at.piece += lane / 2;
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t index = uint_constant(f->e, lane % 2 * 2 + i);
        words[i] = access_piece(f, at, word, &index, 1, value ? emit_lane(f, bits, i) : 0);
    }
    return value ? 0
                 : EMIT(f, SpvOpBitcast, element_type(f->e, at.type),
                        emit_as(f, 0, SpvOpCompositeConstruct, pair, words, 2));
}

static uint32_t access_vector(struct code *f, struct cursor at, uint32_t value)
{
    uint32_t real = element_type(f->e, at.type);
    uint32_t pair = value_type(f->e, KIND_INT, 32, 2);
    uint32_t count = shape_of(f->e, at.type).lanes;
    uint32_t lanes[MAX_LANES] = {0};
    for (uint32_t i = 0; value && i < count; i++)
        lanes[i] = EMIT(f, SpvOpBitcast, pair, emit_lane(f, value, i));
    for (uint32_t i = 0; i < count; i += 2, at.piece++) {
        uint32_t type = at.interface->piece_types.items[at.piece];
        uint32_t words =
            value && type != pair ? EMIT(f, SpvOpVectorShuffle, type, lanes[i], lanes[i + 1], 0, 1, 2, 3) : lanes[i];
        words = access_piece(f, at, type, NULL, 0, words);
        for (uint32_t k = 0; !value && k < 2 && i + k < count; k++)
            lanes[i + k] =
                EMIT(f, SpvOpBitcast, real, EMIT(f, SpvOpVectorShuffle, pair, words, words, 2 * k, 2 * k + 1));
    }
    return value ? 0 : count == 1 ? *lanes : emit_as(f, 0, SpvOpCompositeConstruct, at.type, lanes, count);
}

// NOLINTBEGIN(misc-no-recursion): the reader limits how deep types nest

static uint32_t access(struct rewriter *r, struct code *f, struct cursor at, const uint32_t *indices, uint32_t count,
                       uint32_t type, uint32_t value);

// `at.type` is that of the array for the vertices, where the cursor has no vertex yet.
static uint32_t access_parts(struct rewriter *r, struct code *f, struct cursor at, uint32_t value)
{
    bool is_of_vertices = at.interface->vertices && !at.vertex;
    uint32_t count = count_parts(&r->all, r->current, at.type);
    uint32_t *parts = allocate(f->e->c, count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        struct cursor part = is_of_vertices
                                 ? (struct cursor){at.interface, uint_constant(f->e, i), at.interface->type, 0}
                                 : step_into(r, at, i);
        parts[i] =
            access(r, f, part, NULL, 0, part.type, value ? EMIT(f, SpvOpCompositeExtract, part.type, value, i) : 0);
    }
    return value ? 0 : emit_as(f, 0, SpvOpCompositeConstruct, at.type, parts, count);
}

// The first index is dynamic. It chooses a case, and each case goes on as if it were constant.
static uint32_t access_by_cases(struct rewriter *r, struct code *f, struct cursor at, const uint32_t *indices,
                                uint32_t count, uint32_t type, uint32_t value)
{
    struct editor *e = f->e;
    struct words arguments = {0};
    words_add(e->c, &arguments, indices, count);
    words_add(e->c, &arguments, &at.vertex, at.vertex != 0);
    words_add(e->c, &arguments, &value, value != 0);
    struct words signature = {0};
    words_add(e->c, &signature, WORDS(value ? scalar_type(e, KIND_VOID, 0) : type));
    struct words passed = {0};
    for (uint32_t i = 0, index = 0; i < arguments.count; i++) {
        // An index into a structure must stay a constant.
        if (i < count && is_constant(e, arguments.items[i], &index))
            continue;
        if (!type_of(e, arguments.items[i]))
            module_fail(e->c, e->m, r->current, "an operand of %s is not a value", title_of(e, r->current));
        words_add(e->c, &passed, arguments.items + i, 1);
        words_add(e->c, &signature, WORDS(type_of(e, arguments.items[i])));
    }
    struct code helper;
    begin_function(e, &helper, 0, shared_global(e, SpvOpTypeFunction, 0, signature.items, signature.count),
                   SpvFunctionControlInlineMask, value ? "soft_store" : "soft_load", 0);
    uint32_t *own = arguments.items;
    for (uint32_t i = 0, index = 0; i < arguments.count; i++)
        if (i >= count || !is_constant(e, own[i], &index))
            own[i] = emit_as(&helper, 0, SpvOpFunctionParameter, type_of(e, own[i]), NULL, 0);
    at.vertex = at.vertex ? own[count] : 0;

    uint32_t cases = count_parts(&r->all, r->current, at.type);
    uint32_t labels = new_ids(e, 0, cases + 2);
    uint32_t end = labels + cases;
    struct words choice = {0};
    struct words results = {0};
    words_add(e->c, &choice, WORDS(*own, labels));
    for (uint32_t i = 1; i < cases; i++) {
        words_add(e->c, &choice, (uint32_t[]){i, 0}, module_shape(e->m, signature.items[1]).bits == 64 ? 2 : 1);
        words_add(e->c, &choice, WORDS(labels + i));
    }
    PUT(&helper, SpvOpLabel, end + 1);
    PUT(&helper, SpvOpSelectionMerge, end, SpvSelectionControlMaskNone);
    put(&helper, SpvOpSwitch, choice.items, choice.count);
    for (uint32_t i = 0; i < cases; i++) {
        PUT(&helper, SpvOpLabel, labels + i);
        *own = uint_constant(e, i);
        uint32_t result = access(r, &helper, at, own, count, type, value ? own[arguments.count - 1] : 0);
        words_add(e->c, &results, WORDS(result, labels + i));
        PUT(&helper, SpvOpBranch, end);
    }
    PUT(&helper, SpvOpLabel, end);
    end_helper(&helper, value ? 0 : emit_as(&helper, 0, SpvOpPhi, type, results.items, results.count));
    uint32_t result = emit_call(f, 0, *signature.items, helper.id, passed.items, passed.count);
    return value ? 0 : result;
}

// `type` is that of the part that the indices lead to.
static uint32_t access(struct rewriter *r, struct code *f, struct cursor at, const uint32_t *indices, uint32_t count,
                       uint32_t type, uint32_t value)
{
    uint32_t index = 0;
    if (!id_map_get(&r->all.with_doubles, at.type))
        return access_piece(f, at, type, indices, count, value);
    bool is_vector = is_of_doubles(&r->all, at.type);
    if (!count)
        return is_vector ? access_vector(f, at, value) : access_parts(r, f, at, value);
    if (!is_constant(f->e, *indices, &index))
        return access_by_cases(r, f, at, indices, count, type, value);
    if (is_vector)
        return access_lane(f, at, index < count_parts(&r->all, r->current, at.type) ? index : 0, value);
    return access(r, f, step_into(r, at, index), indices + 1, count - 1, type, value);
}

// NOLINTEND(misc-no-recursion)

// Takes the vertex off the path's indices.
static struct cursor start_of(struct path *path)
{
    const struct interface *v = path->interface;
    if (!v->vertices || !path->indices.count)
        return (struct cursor){v, .type = v->vertices ? v->vertices[1] : v->type};
    path->indices.count--;
    return (struct cursor){v, *path->indices.items++, .type = v->type};
}

static uint32_t pointee_of(const struct rewriter *r, uint32_t pointer)
{
    const uint32_t *type = module_definition(r->all.m, module_type_of(r->all.m, pointer));
    if (!type || !pointee_type(type))
        refuse_soft(r->all.e, r->current, "an untyped pointer in an access to an input or output with doubles");
    return pointee_type(type);
}

// The pointer may lead to any memory.
static uint32_t access_through(struct rewriter *r, struct code *f, uint32_t pointer, uint32_t value)
{
    struct path path;
    if (find_path(r, pointer, &path)) {
        struct cursor at = start_of(&path);
        return access(r, f, at, path.indices.items, path.indices.count, pointee_of(r, pointer), value);
    }
    if (length_of(r->current) > 3)
        refuse_soft(f->e, r->current, "OpCopyMemory with memory operands on an input or output with doubles");
    if (!value)
        return EMIT(f, SpvOpLoad, pointee_of(r, pointer), pointer);
    PUT(f, SpvOpStore, pointer, value);
    return 0;
}

// An access chain that reaches a member without doubles by constant indices stays a pointer, which InterpolateAtSample
// and its like can take. For any other chain only the path is recorded, for the loads and stores that use it.
static void rewrite_chain(struct rewriter *r, struct code *f, struct path base)
{
    const uint32_t *inst = r->current;
    struct path path = {.interface = base.interface};
    words_add(f->e->c, &path.indices, base.indices.items, base.indices.count);
    words_add(f->e->c, &path.indices, inst + 4, length_of(inst) - 4);
    struct path rest = path;
    struct cursor at = start_of(&rest);
    uint32_t done = 0;
    for (uint32_t index = 0; done < rest.indices.count && id_map_get(&r->all.with_doubles, at.type) &&
                             !is_of_doubles(&r->all, at.type) && is_constant(f->e, rest.indices.items[done], &index);
         done++)
        at = step_into(r, at, index);
    if (!id_map_get(&r->all.with_doubles, at.type)) {
        emit_pointer(f, inst[2], at, pointee_of(r, inst[2]), rest.indices.items + done, rest.indices.count - done);
        return;
    }
    *LIST_ADD(f->e->c, r->paths) = path;
    id_map_set(f->e->c, &r->numbers, inst[2], r->paths.count);
    drop_annotations(f->e, inst[2]);
}

// Gives false for an instruction that is no access to a split variable.
static bool rewrite_access(struct rewriter *r, struct code *f)
{
    const uint32_t *inst = r->current;
    struct path path;
    switch (opcode_of(inst)) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpCopyObject:
        if (!find_path(r, inst[3], &path))
            return false;
        rewrite_chain(r, f, path);
        return true;
    case SpvOpLoad:
        if (!find_path(r, inst[3], &path))
            return false;
        PUT(f, SpvOpCopyObject, inst[1], inst[2], access_through(r, f, inst[3], 0));
        return true;
    case SpvOpStore:
        if (!find_path(r, inst[1], &path))
            return false;
        access_through(r, f, inst[1], inst[2]);
        return true;
    case SpvOpCopyMemory:
        if (!find_path(r, inst[1], &path) && !find_path(r, inst[2], &path))
            return false;
        access_through(r, f, inst[1], access_through(r, f, inst[2], 0));
        return true;
    default:
        return false;
    }
}

// Debug information cannot describe a variable in pieces, so it says that the variable was optimised away.
static bool rewrite_debug_variable(struct rewriter *r, struct code *f)
{
    enum { VARIABLE = 12 };
    const uint32_t *inst = r->current;
    const uint32_t *set = opcode_of(inst) == SpvOpExtInst ? module_definition(r->all.m, inst[3]) : NULL;
    if (!set || opcode_of(set) != SpvOpExtInstImport || !strstr(string_at(f->e->c, set, 2), ".DebugInfo.") ||
        inst[4] != NonSemanticShaderDebugInfo100DebugGlobalVariable || length_of(inst) <= VARIABLE ||
        !id_map_get(&r->all.numbers, inst[VARIABLE]))
        return false;
    uint32_t none = EMIT(f, SpvOpExtInst, inst[1], inst[3], NonSemanticShaderDebugInfo100DebugInfoNone);
    words_add(f->e->c, &f->words, inst, length_of(inst));
    f->words.items[f->words.count - length_of(inst) + VARIABLE] = none;
    return true;
}

link_pass split_double_interfaces;

void split_double_interfaces(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    const struct module *m = e->m;
    struct rewriter r = {.all = {e, m, .with_doubles = find_types_with_doubles(e)}};
    if (!r.all.with_doubles.count)
        return;
    r.all.decorations = index_decorations(e);
    declare_pieces(&r.all);
    if (!r.all.split.count)
        return;
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->end) {
        struct code f = {.e = e};
        struct path path;
        r.current = inst;
        if (rewrite_access(&r, &f) || rewrite_debug_variable(&r, &f)) {
            replace_instructions(e, inst, inst + length_of(inst), f.words);
            continue;
        }
        find_operands(e, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++)
            if (find_path(&r, inst[positions.items[i]], &path))
                refuse_soft(e, inst, "%s on a pointer into an input or output with doubles", title_of(e, inst));
    }
}
