// Ids, capabilities, types and constants of the output, merged with those that the module has.
#include "spirv/editor.h"

// The id bound that every consumer must accept.
enum { PORTABLE_BOUND = 0x3fffff, SHORT_KEY = 24 };

uint32_t new_ids(struct editor *e, uint32_t type, uint32_t count)
{
    uint32_t first = e->first_new_id + e->new_ids.count;
    if (count >= UINT32_MAX - first)
        fail(e->c, CLCSPV_UNSUPPORTED, "word 3: the id bound leaves no room for new ids; run spirv-opt --compact-ids");
    for (uint32_t i = 0; i < count; i++)
        LIST_ADD(e->c, e->new_ids)->type = type;
    return first;
}

static const struct new_id *find_new(const struct editor *e, uint32_t id)
{
    return id >= e->first_new_id && id - e->first_new_id < e->new_ids.count ? &e->new_ids.items[id - e->first_new_id]
                                                                            : NULL;
}

const uint32_t *definition_of(const struct editor *e, uint32_t id)
{
    const struct new_id *added = find_new(e, id);
    return added ? added->definition : module_definition(e->m, id);
}

uint32_t type_of(const struct editor *e, uint32_t id)
{
    const struct new_id *added = find_new(e, id);
    return added ? added->type : module_type_of(e->m, id);
}

static const uint32_t *find_definition(const void *editor, uint32_t id)
{
    return definition_of(editor, id);
}

struct shape shape_of(const struct editor *e, uint32_t type)
{
    struct shape s = describe_type(find_definition, e, type);
    // OpenCL forbids signed types, though spirv-val lets some pass. They are not the library's integers.
    if (is_of_kind(s, KIND_INT) && definition_of(e, element_type(e, type))[3])
        return (struct shape){.kind = KIND_OTHER, .lanes = 1};
    return s;
}

void need_capability(struct editor *e, uint32_t capability)
{
    if (module_has_capability(e->m, capability) || id_map_get(&e->capabilities, capability + 1))
        return;
    id_map_set(e->c, &e->capabilities, capability + 1, 1);
    add_instruction(e, &e->added[SECTION_CAPABILITIES], SpvOpCapability, &capability, 1);
}

static uint32_t import_set(struct editor *e, uint32_t *id, const char *name)
{
    if (!*id) {
        *id = new_ids(e, 0, 1);
        add_string_instruction(e, &e->added[SECTION_IMPORTS], SpvOpExtInstImport, *id, name);
    }
    return *id;
}

uint32_t opencl_set(struct editor *e)
{
    return import_set(e, &e->opencl_set, "OpenCL.std");
}

uint32_t glsl_set(struct editor *e)
{
    return import_set(e, &e->glsl_set, "GLSL.std.450");
}

void need_type_capability(struct editor *e, uint32_t type)
{
    const uint32_t *inst = definition_of(e, type);
    uint32_t opcode = opcode_of(inst);
    uint32_t first = length_of(inst) > 2 ? inst[2] : 0;
    uint32_t half = e->m->is_shader ? SpvCapabilityFloat16 : SpvCapabilityFloat16Buffer;
    if (opcode == SpvOpTypeInt && first != 32)
        need_capability(e, first == 8 ? SpvCapabilityInt8 : first == 16 ? SpvCapabilityInt16 : SpvCapabilityInt64);
    else if (opcode == SpvOpTypeFloat && first != 32)
        need_capability(e, first == 16 ? half : SpvCapabilityFloat64);
    else if (opcode == SpvOpTypeVector && length_of(inst) > 3 && inst[3] > 4 && !e->m->is_shader)
        need_capability(e, SpvCapabilityVector16);
    else if (opcode == SpvOpTypePointer && first == SpvStorageClassGeneric)
        need_capability(e, SpvCapabilityGenericPointer);
}

uint32_t new_global(struct editor *e, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count)
{
    uint32_t id = new_ids(e, type, 1);
    uint32_t head = type ? 3 : 2;
    if (count > MAX_INSTRUCTION_WORDS - head)
        fail(e->c, CLCSPV_UNSUPPORTED, "an %s would be longer than SPIR-V allows", opcode_name(opcode));
    uint32_t *inst = allocate(e->c, head + count, sizeof *inst);
    inst[0] = first_word(opcode, head + count);
    inst[1] = type;
    inst[head - 1] = id;
    if (count)
        memcpy(inst + head, operands, count * sizeof *inst);
    e->new_ids.items[id - e->first_new_id].definition = inst;
    words_add(e->c, &e->added[SECTION_GLOBALS], inst, head + count);
    need_type_capability(e, id);
    return id;
}

// Finds a global equal to the one described. If there is none, `id` becomes it, or a new one if `id` is zero.
static uint32_t intern(struct editor *e, uint32_t id, uint32_t opcode, uint32_t type, const uint32_t *operands,
                       uint32_t count)
{
    uint32_t small[SHORT_KEY];
    uint32_t *key = count + 2 <= SHORT_KEY ? small : allocate(e->c, (size_t)count + 2, sizeof *key);
    key[0] = opcode;
    key[1] = type;
    if (count)
        memcpy(key + 2, operands, count * sizeof *key);
    size_t size = ((size_t)count + 2) * sizeof *key;
    uint32_t known = key_map_get(&e->globals, key, size);
    if (known)
        return known;
    if (!id)
        id = new_global(e, opcode, type, operands, count);
    key_map_set(e->c, &e->globals, key, size, id);
    return id;
}

uint32_t shared_global(struct editor *e, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count)
{
    return intern(e, 0, opcode, type, operands, count);
}

static void index_global(struct editor *e, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    switch (opcode) {
    case SpvOpExtInstImport:
        if (!e->opencl_set && id_map_get(&e->m->opencl_sets, inst[1]))
            e->opencl_set = inst[1];
        if (!e->glsl_set && id_map_get(&e->m->glsl_sets, inst[1]))
            e->glsl_set = inst[1];
        break;
    case SpvOpTypeArray:
    case SpvOpTypeStruct:
    case SpvOpTypePointer:
        // These may be declared twice, and a decoration may set one apart.
        if (!id_map_get(&e->m->decorated, inst[1]))
            intern(e, inst[1], opcode, 0, inst + 2, length_of(inst) - 2);
        break;
    case SpvOpTypeVoid:
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpTypeVector:
    case SpvOpTypeFunction:
    case SpvOpTypeEvent:
        intern(e, inst[1], opcode, 0, inst + 2, length_of(inst) - 2);
        break;
    case SpvOpUndef:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstant:
    case SpvOpConstantComposite:
    case SpvOpConstantNull:
        intern(e, inst[2], opcode, inst[1], inst + 3, length_of(inst) - 3);
        break;
    case SpvOpVariable: {
        const uint32_t *builtin = module_decoration(e->m, inst[2], SpvDecorationBuiltIn);
        if (builtin)
            id_map_set(e->c, &e->builtin_variables, builtin[3] + 1, inst[2]);
        break;
    }
    default:
        break;
    }
}

void editor_open(struct editor *e, struct context *c, const struct module *m)
{
    *e = (struct editor){.c = c, .m = m, .version = m->version, .bound = m->bound};
    // Only an unknown instruction can hold an id above the highest one seen.
    bool trim = m->bound > PORTABLE_BOUND / 2 && !m->has_unknown;
    e->first_new_id = trim ? m->highest_id + 1 : m->bound;
    if (!e->first_new_id)
        e->first_new_id = 1;
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_GLOBALS])
        index_global(e, inst);
}

uint32_t scalar_type(struct editor *e, enum kind kind, uint32_t bits)
{
    if (kind == KIND_INT)
        return shared_global(e, SpvOpTypeInt, 0, WORDS(bits, 0));
    if (kind == KIND_FLOAT)
        return shared_global(e, SpvOpTypeFloat, 0, &bits, 1);
    return shared_global(e, kind == KIND_BOOL ? SpvOpTypeBool : SpvOpTypeVoid, 0, NULL, 0);
}

uint32_t vector_type(struct editor *e, uint32_t element, uint32_t lanes)
{
    return lanes == 1 ? element : shared_global(e, SpvOpTypeVector, 0, WORDS(element, lanes));
}

uint32_t element_type(const struct editor *e, uint32_t type)
{
    const uint32_t *inst = definition_of(e, type);
    return inst && opcode_of(inst) == SpvOpTypeVector ? inst[2] : type;
}

uint32_t pointer_type(struct editor *e, uint32_t storage, uint32_t pointee)
{
    return shared_global(e, SpvOpTypePointer, 0, WORDS(storage, pointee));
}

uint32_t value_type(struct editor *e, enum kind kind, uint32_t bits, uint32_t lanes)
{
    return vector_type(e, scalar_type(e, kind, bits), lanes);
}

uint32_t splat_constant(struct editor *e, uint32_t constant, uint32_t lanes)
{
    if (lanes == 1)
        return constant;
    uint32_t type = vector_type(e, type_of(e, constant), lanes);
    const uint32_t *inst = definition_of(e, constant);
    if (inst && opcode_of(inst) == SpvOpUndef)
        return shared_global(e, SpvOpUndef, type, NULL, 0);
    uint32_t parts[MAX_LANES];
    for (uint32_t i = 0; i < lanes; i++)
        parts[i] = constant;
    return shared_global(e, SpvOpConstantComposite, type, parts, lanes);
}

uint32_t int_constant(struct editor *e, uint32_t type, uint64_t value)
{
    struct shape s = shape_of(e, type);
    if (s.bits < 64)
        value &= (UINT64_C(1) << s.bits) - 1;
    uint32_t parts[] = {(uint32_t)value, (uint32_t)(value >> 32)};
    return splat_constant(e, shared_global(e, SpvOpConstant, element_type(e, type), parts, s.bits == 64 ? 2 : 1),
                          s.lanes);
}

// By integer steps, which the process's rounding mode cannot change.
uint32_t float_constant(struct editor *e, uint32_t type, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    uint32_t width = shape_of(e, type).bits;
    if (!bits || width == 64)
        return int_constant(e, type, bits);
    unsigned lost = 52 - (width == 16 ? 10 : 23);
    uint64_t size = (bits & INT64_MAX) - ((uint64_t)(1023 - (width == 16 ? 15 : 127)) << 52);
    size += (UINT64_C(1) << (lost - 1)) - 1 + (size >> lost & 1);
    return int_constant(e, type, size >> lost | bits >> 63 << (width - 1));
}

uint32_t uint_constant(struct editor *e, uint32_t value)
{
    return int_constant(e, scalar_type(e, KIND_INT, 32), value);
}

bool float_literal(const struct editor *e, uint32_t id, uint32_t *bits)
{
    const uint32_t *inst = definition_of(e, id);
    struct shape s = shape_of(e, type_of(e, id));
    if (!inst || !is_of_kind(s, KIND_FLOAT) || s.bits != 32 || length_of(inst) < 4)
        return false;
    if (opcode_of(inst) == SpvOpConstantComposite || opcode_of(inst) == SpvOpCompositeConstruct) {
        for (uint32_t at = 4; at < length_of(inst); at++)
            if (inst[at] != inst[3])
                return false;
        inst = definition_of(e, inst[3]);
    }
    bool is_literal = inst && opcode_of(inst) == SpvOpConstant && length_of(inst) == 4;
    *bits = is_literal ? inst[3] : 0;
    return is_literal;
}

bool constant_value(const struct editor *e, uint32_t id, uint32_t *value)
{
    const uint32_t *inst = definition_of(e, id);
    struct shape s = shape_of(e, type_of(e, id));
    *value = 0;
    if (!inst || !is_scalar(s) || s.kind != KIND_INT)
        return false;
    if (opcode_of(inst) == SpvOpConstant && (length_of(inst) == 4 || !inst[4]))
        *value = inst[3];
    else if (opcode_of(inst) != SpvOpConstantNull)
        return false;
    return true;
}
