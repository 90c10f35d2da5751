// The sizes, alignments and names of a module's types.
#include "passes/reflection/reflect.h"

#include <string.h>

static const uint64_t SIZE_LIMIT = UINT64_C(1) << 62;

uint64_t constant_bits(const struct module *m, uint32_t id)
{
    const uint32_t *inst = module_definition(m, id);
    uint32_t opcode = inst ? opcode_of(inst) : SpvOpNop;
    if (opcode != SpvOpConstant && opcode != SpvOpSpecConstant)
        return opcode == SpvOpConstantTrue || opcode == SpvOpSpecConstantTrue;
    return inst[3] | (length_of(inst) > 4 ? (uint64_t)inst[4] << 32 : 0);
}

struct layout layout_of(const struct reflector *r, uint32_t type)
{
    uint32_t number = id_map_get(&r->layout_numbers, type);
    return number ? r->layouts.items[number - 1] : (struct layout){0};
}

static uint64_t times(const struct reflector *r, const uint32_t *type, uint64_t size, uint64_t count)
{
    if (count && size > SIZE_LIMIT / count)
        module_fail(r->c, r->m, type, "the type is larger than any memory");
    return size * count;
}

static struct layout lay_out_struct(const struct reflector *r, const uint32_t *type)
{
    bool packed = module_decoration(r->m, type[1], SpvDecorationCPacked);
    struct layout whole = {0, 1};
    for (uint32_t at = 2; at < length_of(type); at++) {
        struct layout member = layout_of(r, type[at]);
        uint64_t alignment = packed ? 1 : member.alignment;
        whole.size = times(r, type, round_up(whole.size, alignment) + member.size, 1);
        if (alignment > whole.alignment)
            whole.alignment = alignment;
    }
    whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

static struct layout lay_out(const struct reflector *r, const uint32_t *type)
{
    uint64_t size = r->m->pointer_bits / 8;
    switch (opcode_of(type)) {
    case SpvOpTypeVoid:
    case SpvOpTypeOpaque:
    case SpvOpTypeFunction:
        return (struct layout){0};
    case SpvOpTypeStruct:
        return lay_out_struct(r, type);
    case SpvOpTypeArray: {
        struct layout element = layout_of(r, type[2]);
        return (struct layout){times(r, type, element.size, constant_bits(r->m, type[3])), element.alignment};
    }
    case SpvOpTypeBool:
        size = 1;
        break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        size = type[2] / 8;
        break;
    case SpvOpTypeVector:
        size = times(r, type, layout_of(r, type[2]).size, type[3] == 3 ? 4 : type[3]);
        break;
    default:
        break;
    }
    return (struct layout){size, size};
}

// A type follows its members, but for a pointer that is declared ahead.
void lay_out_types(struct reflector *r)
{
    FOR_INSTRUCTIONS (inst, r->m->words + HEADER_WORDS, r->m->section_end[SECTION_GLOBALS]) {
        const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
        bool has_size = g && g->is_type && (g->has_result || g->opcode == SpvOpTypeForwardPointer);
        if (!has_size && !is_pointer_type(inst))
            continue;
        struct layout layout = lay_out(r, inst);
        *LIST_ADD(r->c, r->layouts) = layout;
        id_map_set(r->c, &r->layout_numbers, inst[1], r->layouts.count);
    }
}

static const char *image_text(const struct reflector *r, const uint32_t *type)
{
    const char *dimension = type[3] == SpvDimBuffer ? "1d_buffer"
                            : type[3] == SpvDim1D   ? "1d"
                            : type[3] == SpvDim3D   ? "3d"
                                                    : "2d";
    return format_text(r->c, "image%s%s%s%s_t", dimension, type[5] ? "_array" : "", type[6] ? "_msaa" : "",
                       type[4] == 1 ? "_depth" : "");
}

static const char *plain_type_text(const struct reflector *r, uint32_t id)
{
    const uint32_t *type = module_definition(r->m, id);
    char *name = NULL;
    switch (type ? opcode_of(type) : SpvOpNop) {
    case SpvOpTypeImage:
        return image_text(r, type);
    case SpvOpTypeSampler:
        return "sampler_t";
    case SpvOpTypeQueue:
        return "queue_t";
    case SpvOpTypePipe:
        return "pipe";
    case SpvOpTypeArray:
        return "array";
    case SpvOpTypePointer:
    case OP_TYPE_UNTYPED_POINTER:
        return "void*";
    case SpvOpTypeStruct:
        // LLVM calls them struct.NAME and union.NAME.
        name = format_text(r->c, "%s", module_name(r->c, r->m, id) ? module_name(r->c, r->m, id) : "struct");
        if (strchr(name, '.'))
            *strchr(name, '.') = ' ';
        return name;
    default:
        name = allocate(r->c, SHAPE_TEXT_SIZE, 1);
        shape_text(module_shape(r->m, id), name);
        return name;
    }
}

const char *type_text(const struct reflector *r, uint32_t type)
{
    const uint32_t *inst = module_definition(r->m, type);
    if (inst && opcode_of(inst) == SpvOpTypePointer)
        return format_text(r->c, "%s*", plain_type_text(r, inst[3]));
    return plain_type_text(r, type);
}
