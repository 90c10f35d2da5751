// Finds what in a module uses a capability, in the terms of the user's source.
#include "passes/device_check/check.h"
#include "spirv/names.h"

#include <string.h>

enum { MAX_PLACES = 4 };

struct search {
    struct context *c;
    const struct module *m;
    uint32_t capability;
    struct id_map needing; // types, constants, variables and linked functions
    struct words positions;
};

static bool image_needs(const uint32_t *type, uint32_t capability)
{
    switch (capability) {
    case SpvCapabilityImageReadWrite:
        return length_of(type) > 9 && type[9] == SpvAccessQualifierReadWrite;
    case SpvCapabilitySampled1D:
    case SpvCapabilityImage1D:
        return type[3] == SpvDim1D;
    case SpvCapabilitySampledBuffer:
    case SpvCapabilityImageBuffer:
        return type[3] == SpvDimBuffer;
    default:
        return capability == SpvCapabilityImageBasic;
    }
}

// Whether the instruction needs the capability itself, and not through a type or an operand.
static bool needs_itself(const struct search *s, const uint32_t *inst, const struct grammar_instruction *g)
{
    uint32_t wanted = s->capability;
    switch (g->opcode) {
    case SpvOpTypeInt:
        return inst[2] == (wanted == SpvCapabilityInt8    ? 8U
                           : wanted == SpvCapabilityInt16 ? 16U
                           : wanted == SpvCapabilityInt64 ? 64U
                                                          : 0U);
    case SpvOpTypeFloat:
        return inst[2] == 16 ? wanted == SpvCapabilityFloat16 || wanted == SpvCapabilityFloat16Buffer
                             : inst[2] == 64 && wanted == SpvCapabilityFloat64;
    case SpvOpTypeVector:
        return inst[3] > 4 && wanted == SpvCapabilityVector16;
    case SpvOpTypePointer:
        return inst[2] == SpvStorageClassGeneric && wanted == SpvCapabilityGenericPointer;
    case SpvOpTypeImage:
        return image_needs(inst, wanted);
    case SpvOpTypeSampler:
        return wanted == SpvCapabilityImageBasic;
    default:
        break;
    }
    if (!starts_with(g->name, "OpAtomic") || g->capability != NO_CAPABILITY)
        return g->capability == wanted;
    struct shape type = module_shape(s->m, module_type_of(s->m, inst[1 + g->has_type + g->has_result]));
    if (g->opcode == SpvOpAtomicFAddEXT)
        return wanted == (type.bits == 64 ? SpvCapabilityAtomicFloat64AddEXT : SpvCapabilityAtomicFloat32AddEXT);
    if (g->opcode == SpvOpAtomicFMinEXT || g->opcode == SpvOpAtomicFMaxEXT)
        return wanted == (type.bits == 64 ? SpvCapabilityAtomicFloat64MinMaxEXT : SpvCapabilityAtomicFloat32MinMaxEXT);
    return wanted == SpvCapabilityInt64Atomics && type.bits == 64;
}

static bool needs(struct search *s, const uint32_t *inst)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    if (!g || g->opcode == SpvOpFunction)
        return false;
    if (needs_itself(s, inst, g) || (g->has_type && id_map_get(&s->needing, inst[1])))
        return true;
    find_id_operands(s->c, s->m, inst, &s->positions);
    for (uint32_t i = 0; i < s->positions.count; i++) {
        uint32_t id = inst[s->positions.items[i]];
        if (id_map_get(&s->needing, id) || id_map_get(&s->needing, module_type_of(s->m, id)))
            return true;
    }
    return false;
}

// A builtin says more than the loads around it, and any instruction more than a parameter.
static int rank(const struct search *s, const uint32_t *inst)
{
    const char *type = NULL;
    uint32_t opcode = opcode_of(inst);
    if (module_set_grammar(s->m, inst) || (opcode == SpvOpFunctionCall && linked_builtin(s->c, s->m, inst[3], &type)))
        return 4;
    if (opcode == SpvOpFunctionCall)
        return 0;
    if (opcode == SpvOpFunctionParameter || opcode == SpvOpVariable)
        return 1;
    return opcode >= SpvOpLoad && opcode <= SpvOpInBoundsPtrAccessChain ? 2 : 3;
}

static const uint32_t *best_witness(struct search *s, const struct function *f)
{
    const uint32_t *best = NULL;
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        if (needs(s, inst) && (!best || rank(s, inst) > rank(s, best)))
            best = inst;
    return best;
}

static const char *witness_text(const struct search *s, const uint32_t *inst)
{
    const char *type = "";
    const char *name = opcode_of(inst) == SpvOpFunctionCall ? linked_builtin(s->c, s->m, inst[3], &type) : NULL;
    if (name)
        return format_text(s->c, "%s%s%s", name, *type ? " on " : "", type);
    const struct grammar *set = module_set_grammar(s->m, inst);
    const struct grammar_instruction *g = set ? grammar_find(set, inst[4]) : NULL;
    name = g ? g->name : opcode_of(inst) == SpvOpFunctionParameter ? "a parameter" : opcode_name(opcode_of(inst));
    struct shape shape = module_shape(s->m, module_type_of(s->m, result_of(inst)));
    char text[SHAPE_TEXT_SIZE];
    shape_text(shape, text);
    if (shape.kind < KIND_BOOL)
        return name;
    return format_text(s->c, "%s %s %s", name, opcode_of(inst) == SpvOpFunctionParameter ? "of type" : "on", text);
}

// The linker writes a function after those that it calls, so one pass follows the calls.
static void mark_linked_functions(struct search *s)
{
    for (uint32_t i = 0; i < s->m->functions.count; i++) {
        const struct function *f = &s->m->functions.items[i];
        const char *type = NULL;
        if (linked_builtin(s->c, s->m, f->id, &type) && best_witness(s, f))
            id_map_set(s->c, &s->needing, f->id, 1);
    }
}

// Whether this is a kernel of Clang 22, which only hands its arguments to the function that has its code.
static bool only_forwards(const struct search *s, const struct function *f)
{
    const char *own = module_name(s->c, s->m, f->id);
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        const char *callee = own && opcode_of(inst) == SpvOpFunctionCall ? module_name(s->c, s->m, inst[3]) : NULL;
        if (callee)
            return source_symbol(callee) != callee && strcmp(source_symbol(callee), own) == 0;
    }
    return false;
}

const char *describe_need(struct context *c, const struct module *m, uint32_t capability)
{
    struct search s = {.c = c, .m = m, .capability = capability};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->section_end[SECTION_GLOBALS])
        if (result_of(inst) && needs(&s, inst))
            id_map_set(c, &s.needing, result_of(inst), 1);
    mark_linked_functions(&s);

    const char *text = NULL;
    struct key_map named = {0};
    for (uint32_t i = 0; i < m->functions.count && named.count <= MAX_PLACES; i++) {
        const struct function *f = &m->functions.items[i];
        const uint32_t *witness = id_map_get(&s.needing, f->id) || only_forwards(&s, f) ? NULL : best_witness(&s, f);
        const char *title = witness ? function_title(c, m, f->id) : NULL;
        if (!title || key_map_get(&named, title, strlen(title)))
            continue;
        key_map_set(c, &named, title, strlen(title), 1);
        if (named.count > MAX_PLACES)
            text = format_text(c, "%s, and more", text);
        else
            text = format_text(c, "%s%s%s in %s", text ? text : "", text ? ", " : "", witness_text(&s, witness), title);
    }
    return text;
}
