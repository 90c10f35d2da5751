#include "toolchain/spellings.h"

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
static const char *copy_text(const char *at, const char *ends, FILE *out)
{
    for (; *at && !strchr(ends, *at); at++) {
        bool escaped = at[0] == '\\' && at[1] && at[2];
        fputc(escaped ? (int)strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at, out);
        at += escaped ? 2 : 0;
    }
    return at;
}

// A kernel's head has "@NAME(...) ... !KIND !7", and a later line is: !7 = !{!"float*", !"uint"}
static void copy_list(const char *head, const char *kind, FILE *out)
{
    char key[64];
    snprintf(key, sizeof key, " !%s !", kind);
    const char *name = find_in_line(head, "@");
    const char *node = find_in_line(head, key);
    if (!name || !node)
        return;
    snprintf(key, sizeof key, "\n!%lu = ", strtoul(node + strlen(key), NULL, 10));
    const char *at = strstr(head, key);
    if (!at)
        return;
    fprintf(out, "%s.", kind);
    copy_text(name + 1 + (name[1] == '"'), "\"(", out);
    fputc('.', out);
    while ((at = find_in_line(at + 1, "!\"")) && *(at = copy_text(at + 2, "\"", out)))
        fputc(',', out);
    fputc('\0', out);
}

// One string after another, each with its zero byte.
static bool gather_lists(const char *ir, struct bytes *lists)
{
    FILE *out = open_memstream(&lists->data, &lists->size);
    if (!out)
        return false;
    for (const char *at = strstr(ir, "\ndefine "); at; at = strstr(at + 1, "\ndefine ")) {
        if (find_in_line(at + 1, " spir_kernel ")) {
            copy_list(at + 1, TYPE_LIST, out);
            copy_list(at + 1, QUALIFIER_LIST, out);
        }
    }
    bool done = !ferror(out);
    return fclose(out) == 0 && done && lists->data;
}

static size_t source_section(const uint32_t *words, size_t count)
{
    size_t at = HEADER_WORDS;
    while (at < count && length_of(words + at) && length_of(words + at) <= count - at) {
        const struct grammar_instruction *row = grammar_find(&core_grammar, opcode_of(words + at));
        if (!row || row->section >= SECTION_SOURCE)
            break;
        at += length_of(words + at);
    }
    return at;
}

static bool insert_strings(struct bytes lists, struct bytes *module)
{
    // An instruction adds at most 12 bytes to its text, and every list is longer than that.
    uint32_t *words = calloc(module->size / 4 + lists.size / 2 + 2, sizeof *words);
    if (!words)
        return false;
    size_t head = source_section((const void *)module->data, module->size / 4);
    uint32_t *end = mempcpy(words, module->data, 4 * head);
    uint32_t *bound = &words[3];
    for (const char *text = lists.data; text < lists.data + lists.size; text += strlen(text) + 1) {
        size_t length = 2 + strlen(text) / 4 + 1;
        if (length > SpvOpCodeMask)
            continue;
        end[0] = first_word(SpvOpString, (uint32_t)length);
        end[1] = (*bound)++;
        memcpy(end + 2, text, strlen(text) + 1);
        end += length;
    }
    char *last = mempcpy(end, module->data + 4 * head, module->size - 4 * head);
    free(module->data);
    *module = (struct bytes){(char *)words, (size_t)(last - (char *)words)};
    return true;
}

bool add_spellings(const char *ir, struct bytes *module, clcspv_log *log)
{
    struct bytes lists = {0};
    // What is too short to be a module is left for the reader to refuse.
    bool done = module->size / 4 < HEADER_WORDS || (gather_lists(ir, &lists) && insert_strings(lists, module));
    free(lists.data);
    if (!done)
        log_add(log, "out of memory");
    return done;
}
