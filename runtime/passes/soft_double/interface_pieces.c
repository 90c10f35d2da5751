// Declares the pieces of each input and output with doubles, with their locations and other decorations.
#include "passes/soft_double/interfaces.h"

// Far more than any device has locations.
enum { MAX_PIECES = 4096 };

bool is_of_doubles(const struct interfaces *all, uint32_t type)
{
    return id_map_get(&all->with_doubles, type) && is_value(module_shape(all->m, type));
}

uint32_t type_of_part(const struct interfaces *all, const uint32_t *at, uint32_t type, uint32_t index)
{
    const uint32_t *inst = module_definition(all->m, type);
    uint32_t opcode = inst ? opcode_of(inst) : SpvOpNop;
    if (opcode == SpvOpTypeStruct && index < length_of(inst) - 2)
        return inst[2 + index];
    if (opcode != SpvOpTypeVector && opcode != SpvOpTypeMatrix && opcode != SpvOpTypeArray)
        module_fail(all->e->c, all->m, at, "an input or output has no such part");
    return inst[2];
}

uint32_t count_parts(const struct interfaces *all, const uint32_t *at, uint32_t type)
{
    const uint32_t *inst = module_definition(all->m, type);
    uint32_t opcode = inst ? opcode_of(inst) : SpvOpNop;
    const uint32_t *length = opcode == SpvOpTypeArray ? module_definition(all->m, inst[3]) : NULL;
    uint32_t count = opcode == SpvOpTypeStruct                                ? length_of(inst) - 2
                     : opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix ? inst[3]
                     : length && opcode_of(length) == SpvOpConstant           ? length[3]
                                                                              : 0;
    if (!count || count > MAX_PIECES)
        refuse_soft(all->e, at,
                    "an input or output with doubles whose size is specialised, or beyond any device's limit");
    spend(all->e->c, count);
    return count;
}

uint32_t count_pieces(const struct interfaces *all, uint32_t type)
{
    uint32_t count = id_map_get(&all->piece_counts, type);
    return count ? count : 1;
}

// The walk through one variable's type.
struct walk {
    struct interfaces *all;
    struct interface *interface;
    const struct key_map *lists; // an id and a member -> the word offset of its last decoration
    const struct id_map *before; // a decoration's word offset -> that of the previous one on the same target
    uint32_t location;           // of the next piece
    uint32_t offset;             // the next piece's XfbOffset plus one, or zero if it is not captured
    struct words inherited;      // the word offsets of the decorations of the variable and of the members on the way
    struct words initialisers;   // for each piece in turn, while one vertex's initialiser is read
};

static uint32_t says(const struct walk *w, uint32_t id, uint32_t member, uint32_t decoration)
{
    return decoration_of(&w->all->decorations, id, member, decoration);
}

static void inherit(struct walk *w, uint32_t id, uint32_t member)
{
    uint32_t offset = key_map_get(w->lists, (uint32_t[]){id, member}, 2 * sizeof(uint32_t));
    for (; offset; offset = id_map_get(w->before, offset))
        words_add(w->all->e->c, &w->inherited, &offset, 1);
}

static bool is_about_layout(uint32_t decoration)
{
    return decoration == SpvDecorationLocation || decoration == SpvDecorationOffset ||
           decoration == SpvDecorationRowMajor || decoration == SpvDecorationColMajor ||
           decoration == SpvDecorationMatrixStride;
}

// A member's decoration overrides the variable's.
static void decorate_piece(struct walk *w, uint32_t piece)
{
    struct editor *e = w->all->e;
    struct words *to = &e->added[SECTION_DECORATIONS];
    struct id_map given = {0};
    add_instruction(e, to, SpvOpDecorate, WORDS(piece, SpvDecorationLocation, w->location));
    if (w->offset)
        add_instruction(e, to, SpvOpDecorate, WORDS(piece, SpvDecorationOffset, w->offset - 1));
    spend(e->c, w->inherited.count);
    for (uint32_t i = w->inherited.count; i--;) {
        const uint32_t *inst = e->m->words + w->inherited.items[i];
        uint32_t at = opcode_of(inst) == SpvOpMemberDecorate ? 3 : 2;
        if (is_about_layout(inst[at]) || id_map_get(&given, inst[at] + 1))
            continue;
        id_map_set(e->c, &given, inst[at] + 1, 1);
        struct words operands = {0};
        words_add(e->c, &operands, &piece, 1);
        words_add(e->c, &operands, inst + at, length_of(inst) - at);
        add_instruction(e, to, SpvOpDecorate, operands.items, operands.count);
    }
}

static void align_offset(struct walk *w, uint32_t alignment)
{
    if (w->offset)
        w->offset = (w->offset - 1 + alignment - 1) / alignment * alignment + 1;
}

// NOLINTBEGIN(misc-no-recursion): the reader limits how deep types nest

// Moves past the locations and the bytes of a piece.
static void step_over(struct walk *w, uint32_t type)
{
    struct shape shape = module_definition(w->all->m, type) ? module_shape(w->all->m, type) : shape_of(w->all->e, type);
    if (!is_value(shape)) {
        for (uint32_t i = 0, count = count_parts(w->all, w->interface->variable, type); i < count; i++)
            step_over(w, type_of_part(w->all, w->interface->variable, type, i));
        return;
    }
    w->location += shape.bits == 64 && shape.lanes > 2 ? 2 : 1;
    w->offset += w->offset ? shape.lanes * shape.bits / 8U : 0;
}

// Reserves the piece's id. Its OpVariable is written later, when the initialisers are known.
static void add_piece(struct walk *w, uint32_t type)
{
    struct editor *e = w->all->e;
    if (w->interface->pieces.count == MAX_PIECES)
        refuse_soft(e, w->interface->variable, "an input or output with more than %d locations", MAX_PIECES);
    uint32_t piece = new_ids(e, 0, 1);
    words_add(e->c, &w->interface->pieces, &piece, 1);
    words_add(e->c, &w->interface->piece_types, &type, 1);
    decorate_piece(w, piece);
    step_over(w, type);
}

static void add_pieces(struct walk *w, uint32_t type)
{
    struct interfaces *all = w->all;
    const uint32_t *variable = w->interface->variable;
    uint32_t first = w->interface->pieces.count;
    if (!id_map_get(&all->with_doubles, type)) {
        add_piece(w, type);
        return;
    }
    align_offset(w, sizeof(uint64_t));
    bool is_vector = is_of_doubles(all, type);
    for (uint32_t lane = 0, lanes = module_shape(all->m, type).lanes; is_vector && lane < lanes; lane += 2)
        add_piece(w, value_type(all->e, KIND_INT, 32, lane + 1 < lanes ? 4 : 2));
    for (uint32_t i = 0, count = is_vector ? 0 : count_parts(all, variable, type); i < count; i++) {
        uint32_t part = type_of_part(all, variable, type, i);
        uint32_t inherited = w->inherited.count;
        inherit(w, type, i);
        if (says(w, type, i, SpvDecorationLocation))
            w->location = says(w, type, i, SpvDecorationLocation) - 1;
        if (says(w, type, WHOLE, SpvDecorationBlock))
            w->offset = says(w, type, i, SpvDecorationOffset);
        if (says(w, type, i, SpvDecorationPerViewNV) ||
            (says(w, part, WHOLE, SpvDecorationBlock) && module_has_capability(all->m, SpvCapabilityTransformFeedback)))
            refuse_soft(all->e, variable,
                        "doubles in a block for each view, or in an array of blocks for transform feedback");
        add_pieces(w, part);
        w->inherited.count = inherited;
    }
    align_offset(w, sizeof(uint64_t));
    id_map_set(all->e->c, &all->piece_counts, type, w->interface->pieces.count - first);
}

// `constant` is zero for a part of an OpConstantNull or an OpUndef.
static void add_initialisers(struct walk *w, uint32_t type, uint32_t constant)
{
    struct editor *e = w->all->e;
    const uint32_t *variable = w->interface->variable;
    if (!id_map_get(&w->all->with_doubles, type)) {
        words_add(e->c, &w->initialisers,
                  WORDS(constant ? constant : shared_global(e, SpvOpConstantNull, type, NULL, 0)));
        return;
    }
    if (!is_of_doubles(w->all, type)) {
        for (uint32_t i = 0, count = count_parts(w->all, variable, type); i < count; i++)
            add_initialisers(w, type_of_part(w->all, variable, type, i), constant_part(e, constant, i));
        return;
    }
    uint32_t lanes = module_shape(e->m, type).lanes;
    uint32_t words[2 * MAX_LANES] = {0};
    for (uint32_t i = 0; i < 2 * lanes; i++) {
        const uint32_t *lane = module_definition(e->m, lanes > 1 ? constant_part(e, constant, i / 2) : constant);
        if (lane && (opcode_of(lane) == SpvOpSpecConstant || opcode_of(lane) == SpvOpSpecConstantOp))
            refuse_soft(e, variable, "a double specialisation constant as an output's initialiser");
        words[i] = uint_constant(e, lane && length_of(lane) == 5 ? lane[3 + i % 2] : 0);
    }
    for (uint32_t i = 0; i < 2 * lanes; i += 4) {
        uint32_t count = i + 2 < 2 * lanes ? 4 : 2;
        uint32_t piece = shared_global(e, SpvOpConstantComposite, value_type(e, KIND_INT, 32, count), words + i, count);
        words_add(e->c, &w->initialisers, &piece, 1);
    }
}

// NOLINTEND(misc-no-recursion)

static void add_variables(struct walk *w)
{
    struct editor *e = w->all->e;
    const struct interface *v = w->interface;
    uint32_t initialiser = length_of(v->variable) > 4 ? v->variable[4] : 0;
    uint32_t vertices = !initialiser ? 0 : v->vertices ? count_parts(w->all, v->variable, v->vertices[1]) : 1;
    for (uint32_t i = 0; i < vertices; i++)
        add_initialisers(w, v->type, v->vertices ? constant_part(e, initialiser, i) : initialiser);
    uint32_t *elements = allocate(e->c, (size_t)vertices + 1, sizeof *elements);
    for (uint32_t k = 0; k < v->pieces.count; k++) {
        uint32_t type = v->piece_types.items[k];
        type = v->vertices ? shared_global(e, SpvOpTypeArray, 0, WORDS(type, v->vertices[3])) : type;
        for (uint32_t i = k; i < w->initialisers.count; i += v->pieces.count)
            elements[i / v->pieces.count] = w->initialisers.items[i];
        uint32_t opcode = initialiser ? opcode_of(module_definition(e->m, initialiser)) : SpvOpNop;
        bool is_special = opcode == SpvOpSpecConstantComposite || opcode == OP_SPEC_CONSTANT_COMPOSITE_REPLICATE;
        uint32_t value = initialiser && v->vertices
                             ? new_global(e, is_special ? SpvOpSpecConstantComposite : SpvOpConstantComposite, type,
                                          elements, vertices)
                             : *elements;
        uint32_t operands[] = {pointer_type(e, v->variable[3], type), v->pieces.items[k], v->variable[3], value};
        add_instruction(e, &e->added[SECTION_GLOBALS], SpvOpVariable, operands, initialiser ? 4 : 3);
    }
}

// A block may have the decoration on its members.
static bool has_decoration(const struct interfaces *all, const uint32_t *variable, uint32_t decoration)
{
    const uint32_t *type = module_definition(all->m, module_definition(all->m, variable[1])[3]);
    for (; opcode_of(type) == SpvOpTypeArray; spend(all->e->c, 1))
        type = module_definition(all->m, type[2]);
    return decoration_of(&all->decorations, variable[2], WHOLE, decoration) ||
           decoration_of(&all->decorations, type[1], 0, decoration);
}

static bool is_for_each_vertex(const struct interfaces *all, const uint32_t *variable, uint32_t stage)
{
    bool is_input = variable[3] == SpvStorageClassInput;
    switch (stage) {
    case SpvExecutionModelTessellationControl:
        return !has_decoration(all, variable, SpvDecorationPatch);
    case SpvExecutionModelTessellationEvaluation:
        return is_input && !has_decoration(all, variable, SpvDecorationPatch);
    case SpvExecutionModelGeometry:
        return is_input;
    case SpvExecutionModelMeshNV:
    case SpvExecutionModelMeshEXT:
        return !is_input;
    default:
        return has_decoration(all, variable, SpvDecorationPerVertexKHR);
    }
}

// NULL for a variable that needs no splitting. A block between NVIDIA's task and mesh stages has offsets instead of
// locations.
static const uint32_t *variable_with_doubles(const struct interfaces *all, uint32_t id)
{
    const uint32_t *inst = module_definition(all->m, id);
    if (!inst || opcode_of(inst) != SpvOpVariable ||
        (inst[3] != SpvStorageClassInput && inst[3] != SpvStorageClassOutput) || !module_definition(all->m, inst[1]) ||
        !id_map_get(&all->with_doubles, pointee_type(module_definition(all->m, inst[1]))) ||
        has_decoration(all, inst, SpvDecorationPerTaskNV))
        return NULL;
    if (!has_decoration(all, inst, SpvDecorationLocation) || has_decoration(all, inst, SpvDecorationPerViewNV))
        refuse_soft(all->e, inst,
                    "an input or output with doubles that is for each view, or has no Location of its own");
    return inst;
}

static const struct interface *split_variable(struct walk w, const uint32_t *variable, uint32_t stage)
{
    struct interfaces *all = w.all;
    const uint32_t *type = module_definition(all->m, module_definition(all->m, variable[1])[3]);
    bool is_array = is_for_each_vertex(all, variable, stage) && opcode_of(type) == SpvOpTypeArray;
    uint32_t number = id_map_get(&all->numbers, variable[2]);
    if (number && is_array != (all->split.items[number - 1].vertices != NULL))
        refuse_soft(all->e, variable, "an array of doubles that is for each vertex in only some of its entry points");
    if (number)
        return &all->split.items[number - 1];
    w.interface = LIST_ADD(all->e->c, all->split);
    *w.interface = (struct interface){variable, is_array ? type : NULL, .type = type[is_array ? 2 : 1]};
    id_map_set(all->e->c, &all->numbers, variable[2], all->split.count);
    w.location = says(&w, variable[2], WHOLE, SpvDecorationLocation) - 1;
    w.offset = says(&w, variable[2], WHOLE, SpvDecorationOffset);
    inherit(&w, variable[2], WHOLE);
    add_pieces(&w, w.interface->type);
    add_variables(&w);
    delete_instruction(all->e, variable);
    drop_annotations(all->e, variable[2]);
    return w.interface;
}

void declare_pieces(struct interfaces *all)
{
    struct editor *e = all->e;
    struct key_map lists = {0};
    struct id_map before = {0};
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_DECORATIONS]) {
        for (uint32_t at = 2; opcode_of(inst) == SpvOpGroupDecorate && at < length_of(inst); at++)
            if (variable_with_doubles(all, inst[at]))
                refuse_soft(e, inst,
                            "a decoration group on a variable with doubles: run spirv-opt --flatten-decorations");
        if (opcode_of(inst) != SpvOpDecorate && opcode_of(inst) != SpvOpMemberDecorate)
            continue;
        uint32_t key[] = {inst[1], opcode_of(inst) == SpvOpDecorate ? WHOLE : inst[2]};
        uint32_t offset = (uint32_t)(inst - e->m->words);
        if (key_map_get(&lists, key, sizeof key))
            id_map_set(e->c, &before, offset, key_map_get(&lists, key, sizeof key));
        key_map_set(e->c, &lists, key, sizeof key, offset);
    }
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint)
            continue;
        uint32_t first = 3 + string_words(inst, 3);
        struct words operands = {0};
        words_add(e->c, &operands, inst + 1, first - 1);
        for (uint32_t at = first; at < length_of(inst); at++) {
            const uint32_t *variable = variable_with_doubles(all, inst[at]);
            const struct interface *v =
                variable ? split_variable((struct walk){all, .lists = &lists, .before = &before}, variable, inst[1])
                         : NULL;
            words_add(e->c, &operands, v ? v->pieces.items : inst + at, v ? v->pieces.count : 1);
        }
        replace_instruction(e, inst, SpvOpEntryPoint, operands.items, operands.count);
    }
}
