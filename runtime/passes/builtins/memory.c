// Loads, stores and copies. The linker does the addressing, for any address space and pointee type, and the library
// converts to and from half.
#include "passes/builtins/makers.h"

// `address` holds the types of the offset and the pointer.
static bool is_access(const struct linker *l, const struct request *r, uint32_t data_type, const uint32_t *address)
{
    struct shape data = shape_of(l->e, data_type);
    struct shape offset = shape_of(l->e, address[0]);
    return (moves_halves(r) ? is_of_kind(data, KIND_FLOAT) && data.bits > 16 : is_number(data)) && is_scalar(offset) &&
           offset.kind == KIND_INT && shape_of(l->e, address[1]).is_pointer;
}

// The pointers through which a value is moved, with the alignment of one element.
struct access {
    uint32_t pointers[3];
    uint32_t count;
    uint32_t type; // of what each points to
    uint32_t alignment;
};

// A vector of three takes the room of four, so its lanes are moved one by one.
static struct access locate(struct code *f, const struct request *r, uint32_t type, uint32_t offset, uint32_t pointer)
{
    struct editor *e = f->e;
    struct shape s = shape_of(e, type);
    bool padded = r->number == OpenCLstd_Vloada_halfn || r->number == OpenCLstd_Vstorea_halfn ||
                  r->number == OpenCLstd_Vstorea_halfn_r;
    uint32_t index_type = type_of(e, offset);
    uint32_t stride = int_constant(e, index_type, padded && s.lanes == 3 ? 4 : s.lanes);
    uint32_t index = EMIT(f, SpvOpIMul, index_type, offset, stride);
    uint32_t elements = emit_pointer_cast(f, pointer, element_type(e, type));
    uint32_t first = EMIT(f, SpvOpInBoundsPtrAccessChain, type_of(e, elements), elements, index);
    if (s.lanes != 3)
        return (struct access){{emit_pointer_cast(f, first, type)}, 1, type, s.bits / 8U};
    struct access a = {{first}, 3, element_type(e, type), s.bits / 8U};
    for (uint32_t i = 1; i < 3; i++) {
        uint32_t step = int_constant(e, index_type, i);
        a.pointers[i] = EMIT(f, SpvOpInBoundsPtrAccessChain, type_of(e, elements), first, step);
    }
    return a;
}

uint32_t lower_load(struct linker *l, const struct request *r)
{
    struct shape result = shape_of(l->e, r->result_type);
    if (!is_access(l, r, r->result_type, r->types) ||
        result.lanes != (r->number == OpenCLstd_Vload_half ? 1 : r->literals[0]))
        return 0;
    struct code f;
    begin_request(l, &f, r);
    uint32_t stored_type = moves_halves(r) ? value_type(l->e, KIND_INT, 16, result.lanes) : r->result_type;
    struct access a = locate(&f, r, stored_type, f.parameters[0], f.parameters[1]);
    uint32_t parts[3] = {0};
    for (uint32_t i = 0; i < a.count; i++)
        parts[i] = EMIT(&f, SpvOpLoad, a.type, a.pointers[i], SpvMemoryAccessAlignedMask, a.alignment);
    uint32_t value = emit_vector(&f, 0, parts, a.count);
    if (moves_halves(r))
        value = emit_library_call(l, &f, result.bits == 32 ? "widen_to_float" : "widen_to_double", r->result_type,
                                  &value, 1);
    return end_helper(&f, value);
}

uint32_t lower_store(struct linker *l, const struct request *r)
{
    if (!is_access(l, r, r->types[0], r->types + 1) || r->literals[0] > SpvFPRoundingModeRTN ||
        !is_of_kind(shape_of(l->e, r->result_type), KIND_VOID))
        return 0;
    struct code f;
    begin_request(l, &f, r);
    uint32_t value = f.parameters[0];
    if (moves_halves(r)) {
        uint32_t stored_type = value_type(l->e, KIND_INT, 16, shape_of(l->e, r->types[0]).lanes);
        uint32_t mode = uint_constant(l->e, r->literals[0]);
        value = emit_library_call(l, &f, "narrow_to_half", stored_type, WORDS(value, mode));
    }
    struct access a = locate(&f, r, type_of(l->e, value), f.parameters[1], f.parameters[2]);
    for (uint32_t i = 0; i < a.count; i++) {
        uint32_t part = a.count == 1 ? value : emit_lane(&f, value, i);
        PUT(&f, SpvOpStore, a.pointers[i], part, SpvMemoryAccessAlignedMask, a.alignment);
    }
    return end_helper(&f, 0);
}

// A prefetch is a hint, and plain SPIR-V has no way to give it.
uint32_t lower_prefetch(struct linker *l, const struct request *r)
{
    if (!is_of_kind(shape_of(l->e, r->result_type), KIND_VOID) || !r->types[0] || !r->types[1])
        return 0;
    struct code f;
    begin_request(l, &f, r);
    return end_helper(&f, 0);
}

// `types` are those of the destination, the source, the count and the stride.
static bool is_async_copy(const struct linker *l, const uint32_t *types)
{
    struct shape to = shape_of(l->e, types[0]);
    struct shape from = shape_of(l->e, types[1]);
    struct shape count = shape_of(l->e, types[2]);
    bool inwards = to.storage == SpvStorageClassWorkgroup && from.storage == SpvStorageClassCrossWorkgroup;
    bool outwards = from.storage == SpvStorageClassWorkgroup && to.storage == SpvStorageClassCrossWorkgroup;
    return (inwards || outwards) && to.bits && is_scalar(count) && count.kind == KIND_INT && types[3] == types[2];
}

static bool holds_event(const struct linker *l, uint32_t type)
{
    const uint32_t *inst = definition_of(l->e, type);
    inst = inst && is_pointer_type(inst) ? definition_of(l->e, pointee_type(inst)) : inst;
    return inst && opcode_of(inst) == SpvOpTypeEvent;
}

static bool is_foreign_event(const struct linker *l, const struct function *f, const uint32_t *inst)
{
    if (opcode_of(inst) == SpvOpGroupAsyncCopy)
        return !is_async_copy(l, (const uint32_t[]){type_of(l->e, inst[4]), type_of(l->e, inst[5]),
                                                    type_of(l->e, inst[6]), type_of(l->e, inst[7])});
    return length_of(inst) > 2 && (!f->has_body || !grammar_find(&core_grammar, opcode_of(inst))) &&
           holds_event(l, inst[1]);
}

static bool has_event_type(const struct module *m)
{
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->section_end[SECTION_GLOBALS])
        if (opcode_of(inst) == SpvOpTypeEvent)
            return true;
    return false;
}

bool has_foreign_events(const struct linker *l)
{
    const struct module *m = l->user;
    if (!has_event_type(m))
        return false;
    FOR_FUNCTIONS (f, m)
        FOR_INSTRUCTIONS (inst, f->start, f->end)
            if (is_foreign_event(l, f, inst))
                return true;
    return false;
}

uint32_t lower_async_copy(struct linker *l, const struct request *r)
{
    if (!is_async_copy(l, r->types))
        return 0;
    struct shape element = shape_of(l->e, r->types[0]);
    uint32_t unit_bits = element.bits < 32 ? element.bits : 32;
    uint32_t units = element.bits / unit_bits * (element.lanes == 3 ? 4 : element.lanes);
    uint32_t unit = scalar_type(l->e, KIND_INT, unit_bits);
    uint32_t size = scalar_type(l->e, KIND_INT, l->user->pointer_bits);

    struct code f;
    begin_request(l, &f, r);
    uint32_t arguments[5];
    for (uint32_t i = 0; i < 4; i++)
        arguments[i] =
            i < 2 ? emit_pointer_cast(&f, f.parameters[i], unit) : emit_resize(&f, size, f.parameters[i], false);
    arguments[4] = int_constant(l->e, size, units);
    emit_library_call(l, &f, "async_copy", r->result_type, arguments, 5);
    return end_helper(&f, 0);
}
