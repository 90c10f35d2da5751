#include "spirv/code.h"

#include "spirv/names.h"

#include <stdio.h>

enum { NAME_SIZE = 160, STEM_SIZE = 128 };

static bool is_name_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static void index_reserved_names(struct editor *e)
{
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_ENTRY_POINTS], e->m->section_end[SECTION_GLOBALS]) {
        const char *name = NULL;
        if (opcode_of(inst) == SpvOpName)
            name = string_at(e->c, inst, 2);
        else if (opcode_of(inst) == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes)
            name = string_at(e->c, inst, 3);
        if (is_reserved(name))
            key_map_set(e->c, &e->reserved_names, name, strlen(name), 1);
    }
}

// Mesa finds functions by name and LLVM-based drivers capture calls by name, so each is unique and reserved.
void add_reserved_name(struct editor *e, uint32_t id, const char *name, uint32_t named_type)
{
    if (!e->reserved_names.count)
        index_reserved_names(e);
    char type[SHAPE_TEXT_SIZE] = "";
    if (named_type)
        shape_text(shape_of(e, named_type), type);
    char stem[STEM_SIZE];
    snprintf(stem, sizeof stem, "%s%.80s%s%s", is_reserved(name) ? "" : RESERVED_PREFIX, name, *type ? "_" : "", type);
    for (char *at = stem; *at; at++)
        if (!is_name_character(*at))
            *at = 'p';

    char unique[NAME_SIZE];
    uint32_t taken = key_map_get(&e->reserved_names, stem, strlen(stem));
    do {
        snprintf(unique, sizeof unique, "%s%s%.0u", stem, taken ? "_" : "", taken);
        taken++;
    } while (key_map_get(&e->reserved_names, unique, strlen(unique)));
    key_map_set(e->c, &e->reserved_names, unique, strlen(unique), 1);
    key_map_set(e->c, &e->reserved_names, stem, strlen(stem), taken);
    add_string_instruction(e, &e->added[SECTION_NAMES], SpvOpName, id, unique);
}

void begin_function(struct editor *e, struct code *f, uint32_t id, uint32_t type, uint32_t control, const char *name,
                    uint32_t named_type)
{
    *f = (struct code){.e = e, .id = id ? id : new_ids(e, 0, 1), .result_type = definition_of(e, type)[2]};
    add_reserved_name(e, f->id, name, named_type);
    PUT(f, SpvOpFunction, f->result_type, f->id, control, type);
}

void end_function(struct code *f)
{
    struct editor *e = f->e;
    put(f, SpvOpFunctionEnd, NULL, 0);
    words_add(e->c, &e->added[SECTION_FUNCTIONS], f->words.items, f->words.count);
    if (f->exact)
        note_exact(e, f->id);
}

void begin_helper(struct editor *e, struct code *f, uint32_t id, const char *name, uint32_t result_type,
                  const uint32_t *parameter_types, uint32_t count)
{
    uint32_t signature[1 + MAX_ARGUMENTS] = {result_type};
    for (uint32_t i = 0; i < count; i++)
        signature[1 + i] = parameter_types[i];
    uint32_t type = shared_global(e, SpvOpTypeFunction, 0, signature, 1 + count);
    bool returns = is_value(shape_of(e, result_type));
    begin_function(e, f, id, type, SpvFunctionControlInlineMask, name, returns ? result_type : signature[1]);
    for (uint32_t i = 0; i < count; i++)
        f->parameters[i] = emit_as(f, 0, SpvOpFunctionParameter, parameter_types[i], NULL, 0);
    f->first_block = new_ids(e, 0, 1);
    PUT(f, SpvOpLabel, f->first_block);
}

uint32_t end_helper(struct code *f, uint32_t result)
{
    if (is_of_kind(shape_of(f->e, f->result_type), KIND_VOID))
        put(f, SpvOpReturn, NULL, 0);
    else
        PUT(f, SpvOpReturnValue, result);
    end_function(f);
    return f->id;
}

void mark_as_import(struct editor *e, uint32_t id, const char *symbol)
{
    struct words linkage = {0};
    words_add(e->c, &linkage, WORDS(id, SpvDecorationLinkageAttributes));
    words_add_string(e->c, &linkage, symbol);
    words_add(e->c, &linkage, WORDS(SpvLinkageTypeImport));
    add_instruction(e, &e->added[SECTION_DECORATIONS], SpvOpDecorate, linkage.items, linkage.count);
    need_capability(e, SpvCapabilityLinkage);
}

uint32_t declare_import(struct editor *e, struct words *to, const char *symbol, uint32_t control, const uint32_t *types,
                        uint32_t count)
{
    uint32_t id = new_ids(e, 0, 1);
    mark_as_import(e, id, symbol);
    add_instruction(e, to, SpvOpFunction,
                    WORDS(*types, id, control, shared_global(e, SpvOpTypeFunction, 0, types, count)));
    for (uint32_t i = 1; i < count; i++)
        add_instruction(e, to, SpvOpFunctionParameter, WORDS(types[i], new_ids(e, types[i], 1)));
    add_instruction(e, to, SpvOpFunctionEnd, NULL, 0);
    return id;
}

uint32_t declare_intrinsic(struct editor *e, struct words *to, const char *name, uint32_t type, uint32_t count)
{
    struct shape s = shape_of(e, type);
    const char *symbol = s.lanes > 1 ? format_text(e->c, "llvm.%s.v%uf%u", name, s.lanes, s.bits)
                                     : format_text(e->c, "llvm.%s.f%u", name, s.bits);
    struct words types = {0};
    while (types.count <= count)
        words_add(e->c, &types, &type, 1);
    return declare_import(e, to, symbol, SpvFunctionControlConstMask, types.items, types.count);
}

void put(struct code *f, uint32_t opcode, const uint32_t *operands, uint32_t count)
{
    f->exact |= is_contractible(opcode);
    add_instruction(f->e, &f->words, opcode, operands, count);
}

uint32_t emit_as(struct code *f, uint32_t id, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count)
{
    if (count > MAX_INSTRUCTION_WORDS - 4)
        fail(f->e->c, CLCSPV_UNSUPPORTED, "an %s would be longer than SPIR-V allows", opcode_name(opcode));
    if (!id)
        id = new_ids(f->e, type, 1);
    f->exact |= is_contractible(opcode);
    words_add(f->e->c, &f->words, WORDS(first_word(opcode, count + 3), type, id));
    words_add(f->e->c, &f->words, operands, count);
    return id;
}

uint32_t emit_call(struct code *f, uint32_t id, uint32_t type, uint32_t function, const uint32_t *arguments,
                   uint32_t count)
{
    uint32_t *operands = allocate(f->e->c, (size_t)count + 1, sizeof *operands);
    operands[0] = function;
    for (uint32_t i = 0; i < count; i++)
        operands[1 + i] = arguments[i];
    note_use(f->e, f->id, function);
    return emit_as(f, id, SpvOpFunctionCall, type, operands, count + 1);
}

uint32_t emit_lane(struct code *f, uint32_t value, uint32_t lane)
{
    uint32_t type = type_of(f->e, value);
    uint32_t element = element_type(f->e, type);
    return element == type ? value : EMIT(f, SpvOpCompositeExtract, element, value, lane);
}

// Inserting lane by lane is the form that every consumer takes: the LLVM translator's reader long accepted
// OpCompositeConstruct only for constants.
uint32_t emit_vector(struct code *f, uint32_t id, const uint32_t *lanes, uint32_t count)
{
    if (count == 1)
        return lanes[0];
    uint32_t type = vector_type(f->e, type_of(f->e, lanes[0]), count);
    uint32_t vector = shared_global(f->e, SpvOpUndef, type, NULL, 0);
    for (uint32_t i = 0; i < count; i++)
        vector = emit_as(f, i + 1 == count ? id : 0, SpvOpCompositeInsert, type, WORDS(lanes[i], vector, i));
    return vector;
}

uint32_t emit_splat(struct code *f, uint32_t id, uint32_t value, uint32_t lanes)
{
    uint32_t element = type_of(f->e, value);
    if (lanes == 1 || !is_scalar(shape_of(f->e, element)))
        return value;
    uint32_t type = vector_type(f->e, element, lanes);
    uint32_t undefined = shared_global(f->e, SpvOpUndef, type, NULL, 0);
    uint32_t operands[2 + MAX_LANES] = {EMIT(f, SpvOpCompositeInsert, type, value, undefined, 0), undefined};
    return emit_as(f, id, SpvOpVectorShuffle, type, operands, 2 + lanes);
}

uint32_t emit_pointer_cast(struct code *f, uint32_t pointer, uint32_t pointee)
{
    const uint32_t *type = definition_of(f->e, type_of(f->e, pointer));
    return pointee_type(type) == pointee ? pointer
                                         : EMIT(f, SpvOpBitcast, pointer_type(f->e, type[2], pointee), pointer);
}

uint32_t emit_bitcast(struct code *f, uint32_t type, uint32_t value)
{
    return type_of(f->e, value) == type ? value : EMIT(f, SpvOpBitcast, type, value);
}

uint32_t emit_resize(struct code *f, uint32_t type, uint32_t value, bool is_signed)
{
    return type_of(f->e, value) == type ? value : EMIT(f, is_signed ? SpvOpSConvert : SpvOpUConvert, type, value);
}

uint32_t emit_fold(struct code *f, uint32_t id, uint32_t opcode, uint32_t vector)
{
    uint32_t lanes = shape_of(f->e, type_of(f->e, vector)).lanes;
    uint32_t total = emit_lane(f, vector, 0);
    for (uint32_t i = 1; i < lanes; i++) {
        uint32_t lane = emit_lane(f, vector, i);
        total = emit_as(f, i + 1 == lanes ? id : 0, opcode, type_of(f->e, total), WORDS(total, lane));
    }
    return total;
}
