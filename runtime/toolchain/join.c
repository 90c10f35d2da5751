#include "toolchain/join.h"

#include "base/process.h"
#include "passes/joining/joining.h"
#include "toolchain/symbols.h"

#include <errno.h>
#include <stdlib.h>

struct join_job {
    const clcspv_input *inputs;
    size_t count;
    bool library;
    uint32_t **joined;
    size_t *joined_size;
    // These are freed after the job, however it ends.
    clcspv_log detail;
    struct bytes output;
    const char *reading; // the name of the input that is being read
};

static struct piece *read_pieces(struct context *c, struct join_job *job)
{
    struct piece *pieces = allocate(c, job->count, sizeof *pieces);
    clcspv_log *log = c->log;
    for (size_t i = 0; i < job->count; i++) {
        const clcspv_input *input = &job->inputs[i];
        pieces[i].name = input->name ? input->name : format_text(c, "module %zu", i + 1);
        if (!input->data && input->size)
            fail(c, CLCSPV_BAD_ARGUMENT, "clcspv_join: the data of %s is NULL", pieces[i].name);
        job->reading = pieces[i].name;
        c->log = &job->detail;
        module_read(c, &pieces[i].module, input->data, input->size, CLCSPV_BAD_MODULE);
        c->log = log;
        job->reading = NULL;
        if (pieces[i].module.pointer_bits != pieces[0].module.pointer_bits)
            fail(c, CLCSPV_JOIN_FAILED, "%s has %u-bit pointers, but %s has %u-bit ones", pieces[0].name,
                 pieces[0].module.pointer_bits, pieces[i].name, pieces[i].module.pointer_bits);
    }
    return pieces;
}

// Edits the pieces as spirv-link needs them.
static void prepare_pieces(struct context *c, struct piece *pieces, size_t count)
{
    struct editor *editors = allocate(c, count, sizeof *editors);
    for (size_t i = 0; i < count; i++)
        editor_open(&editors[i], c, &pieces[i].module);
    prepare_for_joining(editors, count);
    for (size_t i = 0; i < count; i++)
        module_read_words(c, &pieces[i].module, write_module(&editors[i]));
}

static struct words words_of(const struct module *m)
{
    return (struct words){.items = (uint32_t *)m->words, .count = (uint32_t)(m->end - m->words)};
}

// Whether each function returns one type in all modules, which spirv-link overlooks when it overlooks pointers.
static bool results_agree(struct context *c, const struct piece *pieces, size_t count)
{
    struct key_map results = {0};
    for (size_t i = 0; i < count; i++) {
        const struct module *m = &pieces[i].module;
        for (uint32_t k = 0; k < m->functions.count; k++) {
            const struct function *f = &m->functions.items[k];
            const char *symbol = module_linkage_name(c, m, f->id, SpvLinkageTypeImport);
            symbol = symbol ? symbol : module_linkage_name(c, m, f->id, SpvLinkageTypeExport);
            if (!symbol)
                continue;
            struct shape shape = module_shape(m, f->start[1]);
            uint32_t code = shape.is_pointer
                                ? UINT32_MAX
                                : 1 + ((uint32_t)shape.kind << 16 | (uint32_t)shape.bits << 8 | shape.lanes);
            uint32_t known = key_map_get(&results, symbol, strlen(symbol));
            if (known && known != code)
                return false;
            key_map_set(c, &results, symbol, strlen(symbol), code);
        }
    }
    return true;
}

// `option` may be NULL.
static bool try_spirv_link(struct join_job *job, const struct bytes *files, const char *option, clcspv_log *log)
{
    const char *program = secure_getenv("CLCSPV_SPIRV_LINK");
    const char *arguments[] = {program && *program ? program : "spirv-link",
                               "--target-env",
                               "spv1.6",
                               "--allow-partial-linkage",
                               "-o",
                               "-",
                               job->library ? "--create-library" : option,
                               job->library ? option : NULL,
                               NULL};
    return run_tool_on_files(arguments, "spirv-tools", files, job->count, &job->output, log);
}

static struct words run_spirv_link(struct context *c, struct join_job *job, const struct piece *pieces)
{
    struct bytes *files = allocate(c, job->count, sizeof *files);
    for (size_t i = 0; i < job->count; i++) {
        struct words words = words_of(&pieces[i].module);
        files[i] = (struct bytes){(char *)words.items, words.count * sizeof *words.items};
    }
    bool done = try_spirv_link(job, files, NULL, &job->detail);
    // From LLVM 17 on, a declaration's pointee types are guesses. Only a newer spirv-link has the option for that.
    if (!done && errno != ENOMEM && job->detail.length && strstr(job->detail.text, "Type mismatch") &&
        results_agree(c, pieces, job->count))
        done = try_spirv_link(job, files, "--allow-pointer-mismatch", NULL);
    if (!done) {
        if (errno == ENOMEM || job->detail.lost)
            fail_for_memory(c);
        log_add_text(c->log, demangle_text(c, job->detail.text));
        unwind(c, CLCSPV_JOIN_FAILED);
    }
    return (struct words){.items = (void *)job->output.data, .count = (uint32_t)(job->output.size / 4)};
}

// Does what spirv-link leaves undone.
static struct words repair_joined(struct context *c, struct words joined)
{
    static void (*const repairs[])(struct editor *) = {merge_imports, complete_interfaces, put_declarations_first};
    for (size_t i = 0; i < COUNT_OF(repairs); i++) {
        struct module m;
        module_read_words(c, &m, joined);
        struct editor e;
        editor_open(&e, c, &m);
        repairs[i](&e);
        joined = write_module(&e);
    }
    return joined;
}

static void run_join(struct context *c, void *argument)
{
    struct join_job *job = argument;
    struct piece *pieces = read_pieces(c, job);
    if (job->count > 1)
        prepare_pieces(c, pieces, job->count);
    check_symbols(c, pieces, job->count, job->library);
    struct words joined = job->count > 1 ? repair_joined(c, run_spirv_link(c, job, pieces)) : words_of(&pieces->module);
    export_words(c, joined, job->joined, job->joined_size);
}

clcspv_result join_modules(const clcspv_input *inputs, size_t count, bool library, uint32_t **joined,
                           size_t *joined_size, clcspv_log *log)
{
    struct join_job job = {inputs, count, library, joined, .joined_size = joined_size};
    clcspv_result result = run_job(log, run_join, &job);
    if (job.reading && job.detail.length)
        log_add(log, "%s: %.*s", job.reading, (int)job.detail.length - 1, job.detail.text);
    else if (job.reading)
        result = log_result(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
    free(job.detail.text);
    free(job.output.data);
    return result;
}
