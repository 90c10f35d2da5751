// The pass that takes the names of a whole program's functions out of a driver's way. SPIR-V cannot say that fmaxf is
// not the C library's, and a driver that reads it into LLVM would replace each call of the program's own.
#include "passes/pass.h"
#include "spirv/names.h"

// `at` is the word at which the name starts.
static void rename_function(struct editor *e, const uint32_t *inst, uint32_t at, const struct key_map *kernels)
{
    const struct function *f = module_function(e->m, inst[1]);
    const char *name = f && f->has_body ? string_at(e->c, inst, at) : NULL;
    if (!name || starts_with(name, "__") || key_map_get(kernels, name, strlen(name)) ||
        length_of(inst) + sizeof OWN_PREFIX > MAX_INSTRUCTION_WORDS)
        return;
    struct words operands = {0};
    words_add(e->c, &operands, inst + 1, at - 1);
    words_add_string(e->c, &operands, format_text(e->c, OWN_PREFIX "%s", name));
    at += string_words(inst, at);
    words_add(e->c, &operands, inst + at, length_of(inst) - at);
    replace_instruction(e, inst, opcode_of(inst), operands.items, operands.count);
}

link_pass hide_own_names;

void hide_own_names(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    struct key_map kernels = {0};
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_DECORATIONS]) {
        if (opcode_of(inst) == SpvOpEntryPoint)
            key_map_set(e->c, &kernels, string_at(e->c, inst, 3), strlen(string_at(e->c, inst, 3)), 1);
        else if (opcode_of(inst) == SpvOpName)
            rename_function(e, inst, 2, &kernels);
        else if (opcode_of(inst) == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes)
            rename_function(e, inst, 3, &kernels);
    }
}
