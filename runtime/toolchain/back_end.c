#include "toolchain/back_end.h"

#include "spirv/code.h"
#include "spirv/names.h"

#include <stdlib.h>
#include <string.h>

static const char *line_end(const char *at)
{
    return at + strcspn(at, "\n");
}

static const char *find_in_line(const char *at, const char *text)
{
    return memmem(at, (size_t)(line_end(at) - at), text, strlen(text));
}

// Copies a name or a string of the IR, in which a byte may be written \XX, and returns where it ends.
static const char *copy_text(const char *at, const char *ends, char **out)
{
    for (; *at && !strchr(ends, *at); at++) {
        bool escaped = at[0] == '\\' && at[1] && at[2];
        *(*out)++ = (char)(escaped ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += escaped ? 2 : 0;
    }
    return at;
}

// The back end drops the source's spelling of kernels' argument types, which the translator keeps in strings.
// A kernel's head has "@NAME(...) ... !KIND !7", and a later line is: !7 = !{!"float*", !"uint"}
static void add_spelling(struct editor *e, const char *head, const char *kind)
{
    const char *key = format_text(e->c, " !%s !", kind);
    const char *name = find_in_line(head, "@");
    const char *node = find_in_line(head, key);
    if (!name || !node)
        return;
    const char *at = strstr(head, format_text(e->c, "\n!%lu = ", strtoul(node + strlen(key), NULL, 10)));
    if (!at)
        return;
    char *text = allocate(e->c, (size_t)(line_end(head) - head) + (size_t)(line_end(at + 1) - at), 1);
    char *out = stpcpy(stpcpy(text, kind), ".");
    copy_text(name + 1 + (name[1] == '"'), "\"(\n", &out);
    *out++ = '.';
    while ((at = find_in_line(at + 1, "!\"")) && *(at = copy_text(at + 2, "\"\n", &out)) == '"')
        *out++ = ',';
    if (strlen(text) / 4 + 3 <= MAX_INSTRUCTION_WORDS)
        add_string_instruction(e, &e->added[SECTION_SOURCE], SpvOpString, new_ids(e, 0, 1), text);
}

// The back end declares Float16 for any half, even one that is only stored, and Clover refuses that capability.
// The translator declares Float16Buffer for all.
static void weaken_float16(struct editor *e)
{
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_CAPABILITIES])
        if (opcode_of(inst) == SpvOpCapability && inst[1] == SpvCapabilityFloat16)
            replace_instruction(e, inst, SpvOpCapability, WORDS(SpvCapabilityFloat16Buffer));
}

// The back end gives printf the format's array, where a pointer to its first character is due.
static void point_to_formats(struct editor *e)
{
    enum { FORMAT = 5 };
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        if (!module_is_opencl_call(e->m, inst) || inst[4] != OpenCLstd_Printf || length_of(inst) <= FORMAT)
            continue;
        struct shape format = shape_of(e, type_of(e, inst[FORMAT]));
        if (!format.is_pointer || format.kind == KIND_INT)
            continue;
        struct code f = {.e = e};
        uint32_t first = emit_pointer_cast(&f, inst[FORMAT], scalar_type(e, KIND_INT, 8));
        uint32_t start = f.words.count;
        words_add(e->c, &f.words, inst, length_of(inst));
        f.words.items[start + FORMAT] = first;
        replace_instructions(e, inst, inst + length_of(inst), f.words);
    }
}

void repair_back_end_output(struct editor *e, const char *ir)
{
    for (const char *at = strstr(ir, "\ndefine "); at; at = strstr(at + 1, "\ndefine ")) {
        if (find_in_line(at + 1, " spir_kernel ")) {
            add_spelling(e, at + 1, TYPE_LIST);
            add_spelling(e, at + 1, QUALIFIER_LIST);
        }
    }
    weaken_float16(e);
    point_to_formats(e);
}
