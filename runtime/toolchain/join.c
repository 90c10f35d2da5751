#include "toolchain/join.h"

#include "passes/joining/joining.h"
#include "toolchain/spirv_link.h"

#include <stdlib.h>

struct join_job {
    const clcspv_input *inputs;
    size_t count;
    bool library;
    uint32_t **joined;
    size_t *joined_size;
    // These are freed after the job, however it ends.
    clcspv_log detail;
    struct tool_results tool;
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
        if (pieces[i].module.is_shader && job->count > 1)
            fail(c, CLCSPV_UNSUPPORTED, "%s is a shader, which cannot be joined: link each by itself", pieces[i].name);
        if (pieces[i].module.pointer_bits != pieces[0].module.pointer_bits)
            fail(c, CLCSPV_JOIN_FAILED, "%s has %u-bit pointers, but %s has %u-bit ones", pieces[0].name,
                 pieces[0].module.pointer_bits, pieces[i].name, pieces[i].module.pointer_bits);
    }
    return pieces;
}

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

// Takes time in step with the modules' size, as spirv-link does not. The result is empty if they need that tool.
static struct words join_directly(struct context *c, const struct piece *pieces, size_t count, bool is_library)
{
    const struct module **modules = allocate(c, count, sizeof(void *));
    for (size_t i = 0; i < count; i++) {
        modules[i] = &pieces[i].module;
        if (!can_renumber(c, modules[i]))
            return (struct words){0};
    }
    struct module m;
    module_read_words(c, &m, apply_edit(c, concatenate(c, modules, count), merge_equal_globals));
    struct editor e;
    editor_open(&e, c, &m);
    return resolve_imports(&e, is_library) ? write_module(&e) : (struct words){0};
}

static struct words join_pieces(struct context *c, struct join_job *job, const struct piece *pieces)
{
    static void (*const steps[])(struct editor *) = {merge_imports, merge_linked_builtins, separate_private_names,
                                                     complete_interfaces, put_declarations_first};
    struct words joined = join_directly(c, pieces, job->count, job->library);
    if (!joined.items)
        joined = apply_edit(c, run_spirv_link(c, pieces, job->count, job->library, &job->tool), merge_equal_globals);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        joined = apply_edit(c, joined, steps[i]);
    return joined;
}

static void run_join(struct context *c, void *argument)
{
    struct join_job *job = argument;
    struct piece *pieces = read_pieces(c, job);
    if (job->count > 1)
        prepare_pieces(c, pieces, job->count);
    check_symbols(c, pieces, job->count, job->library);
    export_words(c, job->count > 1 ? join_pieces(c, job, pieces) : words_of(&pieces->module), job->joined,
                 job->joined_size);
}

clcspv_result join_modules(const clcspv_input *inputs, size_t count, bool library, uint32_t **joined,
                           size_t *joined_size, clcspv_log *log)
{
    struct join_job job = {inputs, count, library, .joined = joined};
    job.joined_size = joined_size;
    clcspv_result result = run_job(log, run_join, &job);
    if (job.reading && job.detail.length)
        log_add(log, "%s: %.*s", job.reading, (int)job.detail.length - 1, job.detail.text);
    else if (job.reading)
        result = log_result(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
    free(job.detail.text);
    free(job.tool.said.text);
    free(job.tool.output.data);
    return result;
}
