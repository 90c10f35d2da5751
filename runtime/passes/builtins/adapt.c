// Fits a scalar function of the library to the types of a call: its lanes, its scalar arguments among vectors, and
// its output pointers, whatever their address space and pointee type.
#include "passes/builtins/linker.h"

struct adapter {
    struct code code;
    const struct overload *overload;
    uint32_t lanes;
    uint32_t outputs[MAX_ARGUMENTS][MAX_LANES]; // private variables, for the parameters that are outputs
};

static bool is_output(struct shape parameter)
{
    return parameter.is_pointer && parameter.storage == SpvStorageClassFunction;
}

static uint32_t output_type(struct editor *e, struct shape s)
{
    return value_type(e, s.kind, s.bits, s.lanes);
}

static void declare_outputs(struct adapter *a)
{
    struct editor *e = a->code.e;
    const struct signature *s = &a->overload->signature;
    for (uint32_t i = 0; i < s->count; i++) {
        if (!is_output(s->parameters[i]))
            continue;
        uint32_t type = pointer_type(e, SpvStorageClassFunction, output_type(e, s->parameters[i]));
        for (uint32_t lane = 0; lane < a->lanes; lane++)
            a->outputs[i][lane] = EMIT(&a->code, SpvOpVariable, type, SpvStorageClassFunction);
    }
}

static void store_outputs(struct adapter *a)
{
    struct code *f = &a->code;
    const struct signature *s = &a->overload->signature;
    for (uint32_t i = 0; i < s->count; i++) {
        if (!is_output(s->parameters[i]))
            continue;
        uint32_t type = output_type(f->e, s->parameters[i]);
        uint32_t parts[MAX_LANES] = {0};
        for (uint32_t lane = 0; lane < a->lanes; lane++)
            parts[lane] = EMIT(f, SpvOpLoad, type, a->outputs[i][lane]);
        uint32_t value = emit_vector(f, 0, parts, a->lanes);
        uint32_t pointer = emit_pointer_cast(f, f->parameters[i], type_of(f->e, value));
        // A pointer to another type promises no more than the alignment of an element.
        if (pointer == f->parameters[i] || s->parameters[i].kind == KIND_BOOL)
            PUT(f, SpvOpStore, pointer, value);
        else
            PUT(f, SpvOpStore, pointer, value, SpvMemoryAccessAlignedMask, s->parameters[i].bits / 8U);
    }
}

static uint32_t call_wide(struct adapter *a, uint32_t function)
{
    struct code *f = &a->code;
    const struct signature *s = &a->overload->signature;
    uint32_t arguments[MAX_ARGUMENTS * MAX_LANES] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        if (!is_output(s->parameters[i]))
            arguments[count++] = emit_splat(f, 0, f->parameters[i], a->lanes);
        for (uint32_t lane = 0; is_output(s->parameters[i]) && lane < a->lanes; lane++)
            arguments[count++] = a->outputs[i][lane];
    }
    return emit_call(f, 0, f->result_type, function, arguments, count);
}

static uint32_t call_each_lane(struct adapter *a, uint32_t function)
{
    struct code *f = &a->code;
    const struct signature *s = &a->overload->signature;
    uint32_t results[MAX_LANES] = {0};
    for (uint32_t lane = 0; lane < a->lanes; lane++) {
        uint32_t arguments[MAX_ARGUMENTS] = {0};
        for (uint32_t i = 0; i < s->count; i++)
            arguments[i] = is_output(s->parameters[i]) ? a->outputs[i][lane] : emit_lane(f, f->parameters[i], lane);
        results[lane] = emit_call(f, 0, element_type(f->e, f->result_type), function, arguments, s->count);
    }
    return emit_vector(f, 0, results, a->lanes);
}

static const struct overload *find_overload(struct linker *l, const char *name, uint32_t result_type,
                                            const uint32_t *types, uint32_t count, uint32_t *lanes)
{
    struct signature call = {.result = shape_of(l->e, result_type), .count = count};
    for (uint32_t i = 0; i < count; i++)
        call.parameters[i] = shape_of(l->e, types[i]);
    return library_find(l->library, name, &call, lanes);
}

bool library_has(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count)
{
    uint32_t lanes = 0;
    return find_overload(l, name, result_type, types, count, &lanes);
}

// Soft double works lane by lane, so widened code would only be longer.
static bool may_soften(const struct linker *l, const struct overload *overload)
{
    return l->options->soft_double &&
           (overload->signature.result.bits == 64 || overload->signature.parameters->bits == 64 ||
            l->library->works_in_double || l->options->correctly_rounded);
}

uint32_t library_call(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count)
{
    struct adapter a = {0};
    a.overload = find_overload(l, name, result_type, types, count, &a.lanes);
    if (!a.overload)
        return 0;
    bool wide = a.lanes == 1 || (!may_soften(l, a.overload) && can_widen(&l->copier, a.overload->function));
    uint32_t function = copy_function(&l->copier, a.overload->function, wide ? a.lanes : 1);

    bool fits = wide;
    uint32_t key[2 + MAX_ARGUMENTS] = {function, result_type};
    for (uint32_t i = 0; i < count; i++) {
        struct shape parameter = a.overload->signature.parameters[i];
        fits &= !is_output(parameter) && shape_of(l->e, types[i]).lanes == parameter.lanes * a.lanes;
        key[2 + i] = types[i];
    }
    uint32_t known = fits ? function : key_map_get(&l->adapters, key, sizeof key);
    if (known)
        return known;

    begin_helper(l->e, &a.code, 0, name, result_type, types, count);
    declare_outputs(&a);
    uint32_t result = wide ? call_wide(&a, function) : call_each_lane(&a, function);
    store_outputs(&a);
    key_map_set(l->c, &l->adapters, key, sizeof key, a.code.id);
    return end_helper(&a.code, result);
}

uint32_t emit_library_call(struct linker *l, struct code *f, const char *name, uint32_t type, const uint32_t *arguments,
                           uint32_t count)
{
    uint32_t types[MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_of(f->e, arguments[i]);
    uint32_t function = library_call(l, name, type, types, count);
    if (!function)
        fail(f->e->c, CLCSPV_BAD_LIBRARY, "the library lacks a form of " RESERVED_PREFIX "%s that the linker needs",
             name);
    return emit_call(f, 0, type, function, arguments, count);
}
