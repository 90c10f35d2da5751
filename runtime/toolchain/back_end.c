#include "toolchain/back_end.h"

#include "spirv/editor.h"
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

struct repair {
    struct bytes lists, module;
    uint32_t *repaired;
    size_t size;
};

// The back end drops the source's spelling of kernels' argument types, which the translator keeps in strings.
static void add_spellings(struct editor *e, struct bytes lists)
{
    for (const char *text = lists.data; text < lists.data + lists.size; text += strlen(text) + 1)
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

static void run_repair(struct context *c, void *argument)
{
    struct repair *job = argument;
    struct module m;
    module_read(c, &m, job->module.data, job->module.size, CLCSPV_BAD_MODULE);
    struct editor e;
    editor_open(&e, c, &m);
    add_spellings(&e, job->lists);
    weaken_float16(&e);
    export_words(c, write_module(&e), &job->repaired, &job->size);
}

bool repair_back_end_output(const char *ir, struct bytes *module, clcspv_log *log)
{
    struct repair job = {.module = *module};
    clcspv_result result = gather_lists(ir, &job.lists) ? run_job(log, run_repair, &job)
                                                        : log_result(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
    free(job.lists.data);
    free(module->data);
    *module = (struct bytes){(char *)job.repaired, job.size};
    return result == CLCSPV_OK;
}
