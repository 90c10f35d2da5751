// Brings the library's types, constants and variables into the output, as copied code reaches them.
#include "link/linker.h"

enum { MAX_NESTING = 64 };

const char *library_function_name(struct linker *l, const struct function *f)
{
    const struct module *m = &l->library->module;
    const uint32_t *linkage = module_decoration(m, f->id, SpvDecorationLinkageAttributes);
    const char *symbol = linkage ? string_at(l->c, linkage, 3) : module_name(l->c, m, f->id);
    if (!symbol)
        return "helper";
    size_t length = 0;
    const char *name = unmangled(symbol, &length);
    return memcpy(allocate(l->c, length + 1, 1), name, length);
}

static void import_decoration(struct linker *l, const uint32_t *decoration, uint32_t id)
{
    struct words *to = &l->added[SECTION_DECORATIONS];
    uint32_t start = to->count;
    words_add(l->c, to, decoration, length_of(decoration));
    to->items[start + 1] = id;
}

void import_decorations(struct linker *l, uint32_t library_id, uint32_t id)
{
    const struct module *m = &l->library->module;
    if (!id_map_get(&m->decorated, library_id))
        return;
    for (size_t i = 0; i < INDEXED_DECORATIONS; i++) {
        const uint32_t *decoration = module_decoration(m, library_id, indexed_decorations[i]);
        if (decoration && indexed_decorations[i] != SpvDecorationLinkageAttributes)
            import_decoration(l, decoration, id);
    }
}

static uint32_t pointee_of(const struct linker *l, uint32_t type)
{
    const uint32_t *inst = definition_of(l, type);
    return inst && opcode_of(inst) == SpvOpTypePointer ? inst[3] : 0;
}

static uint32_t import_builtin_variable(struct linker *l, const uint32_t *inst, uint32_t type, uint32_t builtin)
{
    uint32_t id = id_map_get(&l->builtin_variables, builtin + 1);
    // The library only loads the whole variable, so the storage class that the user's front end chose will do.
    if (id && pointee_of(l, type_of(l, id)) == pointee_of(l, type))
        return id;
    if (id)
        module_fail(l->c, l->user, definition_of(l, id),
                    "this builtin variable does not have the type that OpenCL gives it");
    id = new_global(l, SpvOpVariable, type, inst + 3, 1);
    import_decorations(l, inst[2], id);
    const uint32_t *linkage = module_decoration(&l->library->module, inst[2], SpvDecorationLinkageAttributes);
    if (linkage) {
        need_capability(l, SpvCapabilityLinkage);
        import_decoration(l, linkage, id);
    }
    return id;
}

static uint32_t import_variable(struct linker *l, const uint32_t *inst, uint32_t type, const uint32_t *operands)
{
    const struct module *m = &l->library->module;
    const uint32_t *builtin = module_decoration(m, inst[2], SpvDecorationBuiltIn);
    uint32_t id = 0;
    if (builtin) {
        id = import_builtin_variable(l, inst, type, builtin[3]);
    } else {
        const char *import = module_linkage_name(l->c, m, inst[2], SpvLinkageTypeImport);
        if (import)
            module_fail(l->c, m, inst, "%s is imported, but nothing defines it", import);
        id = new_global(l, SpvOpVariable, type, operands, length_of(inst) - 3);
        import_decorations(l, inst[2], id);
    }
    note_variable(l, id);
    return id;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_NESTING
static uint32_t import_nested(struct linker *l, uint32_t library_id, unsigned nesting)
{
    uint32_t id = id_map_get(&l->imported, library_id);
    if (id)
        return id;
    const struct module *m = &l->library->module;
    const uint32_t *inst = module_definition(m, library_id);
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    if (g->section != SECTION_GLOBALS || inst >= m->section_end[SECTION_GLOBALS] || nesting > MAX_NESTING ||
        g->is_type == g->has_type)
        module_fail(l->c, m, inst, "this %s cannot be copied as a type, constant or variable", g->name);

    uint32_t head = 2U + g->has_type;
    uint32_t count = length_of(inst) - head;
    uint32_t *operands = memcpy(allocate(l->c, count, sizeof *inst), inst + head, count * sizeof *inst);
    uint32_t type = g->has_type ? import_nested(l, inst[1], nesting + 1) : 0;
    struct words positions = {0};
    find_id_operands(l->c, m, inst, &positions);
    for (uint32_t i = 0; i < positions.count; i++)
        operands[positions.items[i] - head] = import_nested(l, inst[positions.items[i]], nesting + 1);

    if (g->opcode == SpvOpVariable) {
        id = import_variable(l, inst, type, operands);
    } else if (g->opcode == SpvOpTypeStruct && id_map_get(&m->decorated, library_id)) {
        id = new_global(l, g->opcode, type, operands, count);
        import_decorations(l, library_id, id);
    } else {
        id = shared_global(l, g->opcode, type, operands, count);
    }

    for (uint32_t i = 0; i < positions.count; i++) {
        uint32_t part = operands[positions.items[i] - head];
        if (id_map_get(&l->addresses, part)) {
            note_use(l, id, part);
            id_map_set(l->c, &l->addresses, id, 1);
        }
    }
    id_map_set(l->c, &l->imported, library_id, id);
    return id;
}

uint32_t import_global(struct linker *l, uint32_t library_id)
{
    return import_nested(l, library_id, 0);
}
