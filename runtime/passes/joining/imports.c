// Resolves the imports of a joined module, and puts those that are left as drivers need them.
#include "passes/joining/joining.h"

// Zero for anything but a variable or a function.
static uint32_t symbol_type(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpFunction ? inst[4] : opcode_of(inst) == SpvOpVariable ? inst[1] : 0;
}

static const char *symbol_of(const struct editor *e, const uint32_t *inst, uint32_t linkage)
{
    return symbol_type(inst) ? module_linkage_name(e->c, e->m, inst[2], linkage) : NULL;
}

// A global cannot use one that is defined after it.
static bool uses_later_export(struct editor *e, const struct id_map *exports)
{
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_DECORATIONS], e->m->section_end[SECTION_GLOBALS]) {
        find_id_operands(e->c, e->m, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++) {
            uint32_t export = id_map_get(exports, inst[positions.items[i]]);
            if (export && module_definition(e->m, export) > inst)
                return true;
        }
    }
    return false;
}

bool resolve_imports(struct editor *e, bool is_library)
{
    const struct module *m = e->m;
    struct key_map by_name = {0};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->end) {
        const char *symbol = symbol_of(e, inst, SpvLinkageTypeExport);
        if (symbol)
            key_map_set(e->c, &by_name, symbol, strlen(symbol), inst[2]);
    }
    struct id_map exports = {0};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->end) {
        const char *symbol = symbol_of(e, inst, SpvLinkageTypeImport);
        uint32_t export = symbol ? key_map_get(&by_name, symbol, strlen(symbol)) : 0;
        if (export && symbol_type(module_definition(m, export)) == symbol_type(inst))
            id_map_set(e->c, &exports, inst[2], export);
        else if (export && !forward_import(e, inst[2], export))
            return false;
    }
    replace_ids(e, &exports);
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_DECORATIONS])
        if (!is_library && opcode_of(inst) == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes &&
            inst[length_of(inst) - 1] == SpvLinkageTypeExport)
            delete_instruction(e, inst);
    return !uses_later_export(e, &exports);
}

// LLVM-based drivers find a builtin variable by its name, which only one can have.
void merge_imports(struct editor *e)
{
    struct id_map pinned = find_pinned_ids(e);
    struct id_map repeated = {0};
    struct key_map first = {0};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_DECORATIONS], e->m->end) {
        const char *symbol = symbol_of(e, inst, SpvLinkageTypeImport);
        if (!symbol)
            continue;
        struct words key = {0};
        words_add(e->c, &key, WORDS(symbol_type(inst)));
        words_add_string(e->c, &key, symbol);
        uint32_t known = key_map_get(&first, key.items, key.count * sizeof *key.items);
        if (!known)
            key_map_set(e->c, &first, key.items, key.count * sizeof *key.items, inst[2]);
        else if (!id_map_get(&pinned, inst[2]))
            id_map_set(e->c, &repeated, inst[2], known);
    }
    replace_ids(e, &repeated);
}

// What stands between functions, such as OpLine, goes with the next one.
void put_declarations_first(struct editor *e)
{
    const struct module *m = e->m;
    const uint32_t *start = m->section_end[SECTION_GLOBALS];
    for (uint32_t i = 0; i < m->functions.count; i++) {
        const struct function *f = &m->functions.items[i];
        if (!f->has_body) {
            words_add(e->c, &e->added[SECTION_GLOBALS], start, (size_t)(f->end - start));
            replace_instructions(e, start, f->end, (struct words){0});
        }
        start = f->end;
    }
}
