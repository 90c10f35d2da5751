// A zero that no optimiser knows. For any integer n, the product n (n + 1) (n + 2) (n + 3) is a multiple of 8, which
// neither a range nor the known bits of n tell. n is an input that is known only at the launch.
#include "passes/hiding/hiding.h"

static uint32_t emit_multiple_of_8(struct code *f, uint32_t n)
{
    struct editor *e = f->e;
    uint32_t word = scalar_type(e, KIND_INT, 32);
    uint32_t outer = EMIT(f, SpvOpIMul, word, n, EMIT(f, SpvOpIAdd, word, n, uint_constant(e, 3)));
    return EMIT(f, SpvOpIMul, word, outer, EMIT(f, SpvOpIAdd, word, outer, uint_constant(e, 2)));
}

static uint32_t new_variable(struct editor *e, uint32_t storage, uint32_t type)
{
    return new_global(e, SpvOpVariable, pointer_type(e, storage, type), &storage, 1);
}

static uint32_t new_input(struct editor *e, uint32_t builtin, uint32_t type)
{
    uint32_t variable = new_variable(e, SpvStorageClassInput, type);
    add_instruction(e, &e->added[SECTION_DECORATIONS], SpvOpDecorate, WORDS(variable, SpvDecorationBuiltIn, builtin));
    return variable;
}

// The first lane, as a word.
static uint32_t emit_load(struct code *f, uint32_t variable)
{
    struct editor *e = f->e;
    const uint32_t *pointer = definition_of(e, type_of(e, variable));
    if (!pointer || !is_pointer_type(pointer) || !pointee_type(pointer))
        fail(e->c, CLCSPV_UNSUPPORTED, "a builtin variable has no type that says what it holds");
    note_variable(e, variable);
    note_use(e, f->id, variable);
    uint32_t lane = emit_lane(f, EMIT(f, SpvOpLoad, pointer[3], variable), 0);
    uint32_t word = scalar_type(e, KIND_INT, 32);
    return shape_of(e, type_of(e, lane)).bits == 64 ? emit_resize(f, word, lane, false) : emit_bitcast(f, word, lane);
}

// Drivers that read SPIR-V into LLVM find a builtin variable by its name.
uint32_t kernel_input(struct editor *e, bool varies)
{
    uint32_t builtin = varies ? SpvBuiltInGlobalInvocationId : SpvBuiltInWorkDim;
    uint32_t variable = id_map_get(&e->builtin_variables, builtin + 1);
    if (variable)
        return variable;
    variable =
        new_input(e, builtin, varies ? value_type(e, KIND_INT, e->m->pointer_bits, 3) : scalar_type(e, KIND_INT, 32));
    mark_as_import(e, variable, varies ? "__spirv_BuiltInGlobalInvocationId" : "__spirv_BuiltInWorkDim");
    return variable;
}

uint32_t emit_opaque_zero(struct code *f, uint32_t *variable, unsigned side)
{
    struct editor *e = f->e;
    uint32_t word = scalar_type(e, KIND_INT, 32);
    if (!*variable)
        *variable = new_variable(e, SpvStorageClassPrivate, word);
    uint32_t loaded = emit_load(f, *variable);
    uint32_t multiple = e->m->is_shader ? loaded : emit_multiple_of_8(f, loaded);
    // The product leaves no bit of an exponent known, or a test for subnormals would make a constant of a hidden 0.
    uint32_t bit = EMIT(f, SpvOpBitwiseAnd, word, multiple, uint_constant(e, 4 >> side));
    return EMIT(f, SpvOpIMul, word, bit, uint_constant(e, UINT32_MAX / 4));
}

struct stage_input {
    uint32_t builtin;
    enum kind kind;
    uint32_t lanes;
};

// An input that the stage has without any feature.
static struct stage_input input_of(uint32_t model)
{
    if (model == SpvExecutionModelVertex)
        return (struct stage_input){SpvBuiltInVertexIndex, KIND_INT, 1};
    if (model >= SpvExecutionModelTessellationControl && model <= SpvExecutionModelGeometry)
        return (struct stage_input){SpvBuiltInPrimitiveId, KIND_INT, 1};
    if (model == SpvExecutionModelFragment)
        return (struct stage_input){SpvBuiltInFragCoord, KIND_FLOAT, 4};
    bool traces = model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR;
    return (struct stage_input){traces ? SpvBuiltInLaunchIdKHR : SpvBuiltInWorkgroupId, KIND_INT, 3};
}

// An entry point may have each builtin only once.
static uint32_t find_input(struct editor *e, const uint32_t *entry_point, struct stage_input input)
{
    for (uint32_t at = 3 + string_words(entry_point, 3); at < length_of(entry_point); at++) {
        const uint32_t *variable = module_definition(e->m, entry_point[at]);
        const uint32_t *builtin = module_decoration(e->m, entry_point[at], SpvDecorationBuiltIn);
        if (builtin && builtin[3] == input.builtin && variable && opcode_of(variable) == SpvOpVariable &&
            variable[3] == SpvStorageClassInput)
            return entry_point[at];
    }
    return new_input(e, input.builtin, value_type(e, input.kind, 32, input.lanes));
}

// The last of the instructions that must come first in a function, or NULL if it has no body.
static const uint32_t *end_of_head(const struct function *f)
{
    const uint32_t *last = NULL;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) == SpvOpLabel && last)
            break;
        last = opcode_of(inst) == SpvOpLabel || opcode_of(inst) == SpvOpVariable ? inst : last;
    }
    return last;
}

void set_opaque_zero(struct editor *e, uint32_t variable)
{
    struct id_map builtins = {0}; // an entry point's function -> the builtin that it reads, plus one
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_ENTRY_POINTS]) {
        const struct function *function = opcode_of(inst) == SpvOpEntryPoint ? module_function(e->m, inst[2]) : NULL;
        if (!function || !function->has_body)
            continue;
        struct stage_input input = input_of(inst[1]);
        uint32_t known = id_map_get(&builtins, function->id);
        if (known && known != input.builtin + 1)
            fail(e->c, CLCSPV_UNSUPPORTED, "one function is the entry point of two stages: give each its own");
        if (known)
            continue;
        id_map_set(e->c, &builtins, function->id, input.builtin + 1);
        const uint32_t *last = end_of_head(function);
        struct code f = {.e = e, .id = function->id};
        words_add(e->c, &f.words, last, length_of(last));
        uint32_t multiple = emit_multiple_of_8(&f, emit_load(&f, find_input(e, inst, input)));
        PUT(&f, SpvOpStore, variable, multiple);
        note_use(e, f.id, variable);
        replace_instructions(e, last, last + length_of(last), f.words);
    }
}
