// Makes modules fit for joining.
#include "passes/joining/joining.h"

// The modules must have one version. A later version adds to a kernel's instructions, but for one.
static void raise_versions(struct editor *modules, size_t count)
{
    uint32_t newest = 0;
    for (size_t i = 0; i < count; i++)
        newest = modules[i].version > newest ? modules[i].version : newest;
    for (struct editor *e = modules; e < modules + count; e++) {
        e->version = newest;
        FOR_MODULE (inst, e->m)
            if (newest >= SPIRV_VERSION(1, 6) && opcode_of(inst) == SpvOpLessOrGreater)
                replace_instruction(e, inst, SpvOpFOrdNotEqual, inst + 1, length_of(inst) - 1);
    }
}

// Joining adds up the bounds, whatever ids are used.
static void trim_bounds(struct editor *modules, size_t count)
{
    uint64_t total = 1;
    for (struct editor *e = modules; e < modules + count; e++) {
        if (!e->m->has_unknown)
            e->bound = e->m->highest_id + 1;
        total += e->bound - 1;
    }
    if (total > UINT32_MAX)
        fail(modules->c, CLCSPV_UNSUPPORTED, "the modules' ids together pass the limit; run spirv-opt --compact-ids");
}

static void make_export(struct editor *e, const uint32_t *decoration)
{
    struct words operands = {0};
    words_add(e->c, &operands, decoration + 1, length_of(decoration) - 2);
    words_add(e->c, &operands, WORDS(SpvLinkageTypeExport));
    replace_instruction(e, decoration, SpvOpDecorate, operands.items, operands.count);
}

// Of the definitions that may be repeated, the first becomes the export, unless a plain one has its name. The others
// become private, since a newer spirv-link refuses them.
static void choose_link_once(struct editor *modules, size_t count)
{
    static const uint32_t order[] = {SpvLinkageTypeExport, SpvLinkageTypeLinkOnceODR};
    struct key_map defined = {0};
    for (size_t turn = 0; turn < 2 * count; turn++) {
        struct editor *e = &modules[turn < count ? turn : turn - count];
        uint32_t linkage = order[turn >= count];
        FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_GLOBALS]) {
            if (opcode_of(inst) != SpvOpDecorate || inst[2] != SpvDecorationLinkageAttributes ||
                inst[length_of(inst) - 1] != linkage)
                continue;
            size_t size = string_words(inst, 3) * sizeof *inst;
            if (linkage == SpvLinkageTypeLinkOnceODR && key_map_get(&defined, inst + 3, size))
                delete_instruction(e, inst);
            else if (linkage == SpvLinkageTypeLinkOnceODR)
                make_export(e, inst);
            key_map_set(e->c, &defined, inst + 3, size, 1);
        }
    }
}

void prepare_for_joining(struct editor *modules, size_t count)
{
    raise_versions(modules, count);
    trim_bounds(modules, count);
    choose_link_once(modules, count);
}
