// Gives a body to each imported function that is a builtin under its mangled OpenCL C name.
//
// The body is the instruction that the builtin stands for, lowered like any other. The function keeps its id, so its
// calls stay as they are, but it becomes private and takes a reserved name.
#include "link/lower.h"

#include <stdio.h>

enum { NAME_SIZE = 48 };

struct import {
    const struct function *function;
    char name[NAME_SIZE];
    bool is_float, is_signed; // of the first parameter's element
    uint32_t result_type;
    const uint32_t *types;
    uint32_t count;
};

static bool take(const char **text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool read_import(struct linker *l, const struct function *f, struct import *import)
{
    const char *symbol = f->has_body ? NULL : module_linkage_name(l->c, l->user, f->id, SpvLinkageTypeImport);
    if (!symbol || !f->parameter_count || f->parameter_count > 4)
        return false;
    size_t length = 0;
    const char *name = unmangled(symbol, &length);
    const char *parameters = name + length;
    if (name == symbol || length >= NAME_SIZE || (take(&name, "__spirv_ocl_") && name >= parameters))
        return false;
    const uint32_t *type = module_definition(l->user, f->start[4]);
    *import = (struct import){f, .result_type = type[2], .types = type + 3, .count = f->parameter_count};
    memcpy(import->name, name, (size_t)(parameters - name));
    if (take(&parameters, "Dv"))
        parameters += strspn(parameters, "0123456789_");
    import->is_signed = *parameters && strchr("casil", *parameters);
    import->is_float = shape_of(l, type[3]).kind == KIND_FLOAT;
    return true;
}

static const struct grammar_instruction *find_extended(const char *prefix, const char *name, const char *suffix)
{
    char whole[2 * NAME_SIZE];
    snprintf(whole, sizeof whole, "%s%s%s", prefix, name, suffix);
    return grammar_find_name(&opencl_grammar, whole, strlen(whole));
}

// OpenCL C has one name where the grammar has one for each kind of number.
static const struct grammar_instruction *choose_extended(const struct import *import)
{
    const char *name = import->name;
    const struct grammar_instruction *g = find_extended("", name, "");
    if (g)
        return g;
    if (!import->is_float)
        return find_extended(import->is_signed ? "s_" : "u_", name, "");
    if (strcmp(name, "max") == 0 || strcmp(name, "min") == 0)
        return find_extended("f", name, "_common");
    return strcmp(name, "clamp") == 0 ? find_extended("f", name, "") : NULL;
}

static void begin_import(struct linker *l, struct code *f, const struct import *import)
{
    FOR_INSTRUCTIONS (inst, import->function->start, import->function->end) {
        id_map_set(l->c, &l->removed_ids, result_of(inst), 1);
        delete_instruction(l, inst);
    }
    begin_helper(l, f, import->function->id, import->name, import->result_type, import->types, import->count);
}

static void define_extended(struct linker *l, const struct import *import)
{
    const struct grammar_instruction *g = choose_extended(import);
    if (!g || strspn(g->operands, "i") != import->count || g->operands[import->count] ||
        !library_has(l, g->name, import->result_type, import->types, import->count))
        return;
    struct code f;
    begin_import(l, &f, import);
    uint32_t inst[5 + MAX_ARGUMENTS] = {first_word(SpvOpExtInst, 5 + import->count), import->result_type, 0, 0,
                                        g->opcode};
    // OpenCL C lets a scalar stand beside vectors, and SPIR-V does not.
    for (uint32_t i = 0; i < import->count; i++)
        inst[5 + i] = emit_splat(&f, 0, f.parameters[i], shape_of(l, import->result_type).lanes);
    end_helper(&f, emit_lowered(&f, inst, (struct modifiers){0}));
}

void define_imported_builtins(struct linker *l)
{
    for (uint32_t i = 0; i < l->user->functions.count; i++) {
        struct import import;
        l->current = l->user->functions.items[i].start;
        if (read_import(l, &l->user->functions.items[i], &import))
            define_extended(l, &import);
    }
}
