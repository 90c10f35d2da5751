// Brings the library's types, constants and variables into the output, as copied code reaches them.
#include "spirv/copy.h"

enum { MAX_NESTING = 64 };

static void import_decoration(struct copier *from, const uint32_t *decoration, uint32_t id)
{
    struct words *to = &from->e->added[SECTION_DECORATIONS];
    uint32_t start = to->count;
    words_add(from->e->c, to, decoration, length_of(decoration));
    to->items[start + 1] = id;
}

void import_decorations(struct copier *from, uint32_t library_id, uint32_t id)
{
    const struct module *m = from->library;
    // The library's decorations are all for kernels.
    if (!id_map_get(&m->decorated, library_id) || from->e->m->is_shader)
        return;
    for (size_t i = 0; i < INDEXED_DECORATIONS; i++) {
        const uint32_t *decoration = module_decoration(m, library_id, indexed_decorations[i]);
        if (decoration && indexed_decorations[i] != SpvDecorationLinkageAttributes)
            import_decoration(from, decoration, id);
    }
}

static uint32_t pointee_of(const struct copier *from, uint32_t type)
{
    const uint32_t *inst = definition_of(from->e, type);
    return inst && opcode_of(inst) == SpvOpTypePointer ? inst[3] : 0;
}

static uint32_t import_builtin_variable(struct copier *from, const uint32_t *inst, uint32_t type, uint32_t builtin)
{
    uint32_t id = id_map_get(&from->e->builtin_variables, builtin + 1);
    // The library only loads the whole variable, so the storage class that the user's front end chose will do.
    if (id && pointee_of(from, type_of(from->e, id)) == pointee_of(from, type))
        return id;
    if (id)
        module_fail(from->e->c, from->e->m, definition_of(from->e, id),
                    "this builtin variable does not have the type that OpenCL gives it");
    id = new_global(from->e, SpvOpVariable, type, inst + 3, 1);
    import_decorations(from, inst[2], id);
    const uint32_t *linkage = module_decoration(from->library, inst[2], SpvDecorationLinkageAttributes);
    if (linkage) {
        need_capability(from->e, SpvCapabilityLinkage);
        import_decoration(from, linkage, id);
    }
    return id;
}

static uint32_t import_variable(struct copier *from, const uint32_t *inst, uint32_t type, const uint32_t *operands)
{
    const struct module *m = from->library;
    const uint32_t *builtin = module_decoration(m, inst[2], SpvDecorationBuiltIn);
    uint32_t id = 0;
    if (builtin) {
        id = import_builtin_variable(from, inst, type, builtin[3]);
    } else {
        const char *import = module_linkage_name(from->e->c, m, inst[2], SpvLinkageTypeImport);
        if (import)
            module_fail(from->e->c, m, inst, "%s is imported, but nothing defines it", import);
        id = new_global(from->e, SpvOpVariable, type, operands, length_of(inst) - 3);
        import_decorations(from, inst[2], id);
    }
    note_variable(from->e, id);
    return id;
}

// LLVM's back end writes a zero as OpConstantNull, and SwiftShader miscompiles vectors that are made of those.
static uint32_t plain_zero(struct editor *e, uint32_t type)
{
    struct shape s = shape_of(e, type);
    if (s.kind == KIND_BOOL)
        return shared_global(e, SpvOpConstantFalse, type, NULL, 0);
    return s.kind == KIND_INT ? int_constant(e, type, 0) : float_constant(e, type, 0);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_NESTING
static uint32_t import_nested(struct copier *from, uint32_t library_id, unsigned nesting)
{
    uint32_t id = id_map_get(&from->imported, library_id);
    if (id)
        return id;
    const struct module *m = from->library;
    const uint32_t *inst = module_definition(m, library_id);
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    if (g->section != SECTION_GLOBALS || inst >= m->section_end[SECTION_GLOBALS] || nesting > MAX_NESTING ||
        g->is_type == g->has_type)
        module_fail(from->e->c, m, inst, "this %s cannot be copied as a type, constant or variable", g->name);

    uint32_t head = 2U + g->has_type;
    uint32_t count = length_of(inst) - head;
    uint32_t *operands = memcpy(allocate(from->e->c, count, sizeof *inst), inst + head, count * sizeof *inst);
    uint32_t type = g->has_type ? import_nested(from, inst[1], nesting + 1) : 0;
    struct words positions = {0};
    find_id_operands(from->e->c, m, inst, &positions);
    for (uint32_t i = 0; i < positions.count; i++)
        operands[positions.items[i] - head] = import_nested(from, inst[positions.items[i]], nesting + 1);

    if (g->opcode == SpvOpVariable) {
        id = import_variable(from, inst, type, operands);
    } else if (g->opcode == SpvOpTypeStruct && id_map_get(&m->decorated, library_id)) {
        id = new_global(from->e, g->opcode, type, operands, count);
        import_decorations(from, library_id, id);
    } else if (g->opcode == SpvOpConstantNull && from->e->m->is_shader && is_scalar(shape_of(from->e, type))) {
        id = plain_zero(from->e, type);
    } else {
        id = shared_global(from->e, g->opcode, type, operands, count);
    }
    // A shader may have had a narrow type only to store it.
    if (g->is_type && from->e->m->is_shader)
        need_type_capability(from->e, id);

    for (uint32_t i = 0; i < positions.count; i++) {
        uint32_t part = operands[positions.items[i] - head];
        if (id_map_get(&from->e->addresses, part)) {
            note_use(from->e, id, part);
            id_map_set(from->e->c, &from->e->addresses, id, 1);
        }
    }
    id_map_set(from->e->c, &from->imported, library_id, id);
    return id;
}

uint32_t import_global(struct copier *from, uint32_t library_id)
{
    return import_nested(from, library_id, 0);
}
