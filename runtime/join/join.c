// Joins users' modules with spirv-link.
#include "join/join.h"

#include "api/handles.h"
#include "compile/process.h"
#include "reflect/text.h"

#include <errno.h>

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

// The reader's copy of a module's words is the job's own.
static uint32_t *writable(const uint32_t *words)
{
    return (uint32_t *)words;
}

// spirv-link takes only modules of one version. A later version adds to a kernel's instructions, but for one.
static void raise_versions(struct piece *pieces, size_t count)
{
    uint32_t newest = 0;
    for (size_t i = 0; i < count; i++)
        newest = pieces[i].module.version > newest ? pieces[i].module.version : newest;
    for (size_t i = 0; i < count; i++) {
        writable(pieces[i].module.words)[1] = newest;
        FOR_MODULE (inst, &pieces[i].module)
            if (newest >= SPIRV_VERSION(1, 6) && opcode_of(inst) == SpvOpLessOrGreater)
                *writable(inst) = first_word(SpvOpFOrdNotEqual, length_of(inst));
    }
}

// spirv-link adds up the bounds, whatever ids are used.
static void trim_bounds(struct context *c, struct piece *pieces, size_t count)
{
    uint64_t total = 1;
    for (size_t i = 0; i < count; i++) {
        struct module *m = &pieces[i].module;
        if (!m->has_unknown)
            writable(m->words)[3] = m->highest_id + 1;
        total += m->words[3] - 1;
    }
    if (total > UINT32_MAX)
        fail(c, CLCSPV_UNSUPPORTED, "the modules' ids together pass the limit; run spirv-opt --compact-ids");
}

// Of the definitions that may be repeated, the first becomes the export, unless a plain one has its name.
static void choose_link_once(struct context *c, struct piece *pieces, size_t count)
{
    static const uint32_t order[] = {SpvLinkageTypeExport, SpvLinkageTypeLinkOnceODR};
    struct key_map defined = {0};
    for (size_t turn = 0; turn < 2 * count; turn++) {
        FOR_MODULE (inst, &pieces[turn % count].module) {
            if (opcode_of(inst) != SpvOpDecorate || inst[2] != SpvDecorationLinkageAttributes)
                continue;
            uint32_t *linkage = writable(inst) + 3 + string_words(inst, 3);
            size_t size = string_words(inst, 3) * sizeof *inst;
            if (*linkage == order[turn / count] && !key_map_get(&defined, inst + 3, size)) {
                key_map_set(c, &defined, inst + 3, size, 1);
                *linkage = SpvLinkageTypeExport;
            }
        }
    }
}

static struct words words_of(const struct module *m)
{
    return (struct words){.items = writable(m->words), .count = (uint32_t)(m->end - m->words)};
}

// The definitions that choose_link_once() passed over become private, since a newer spirv-link refuses them.
static struct bytes without_link_once(struct context *c, const struct module *m)
{
    uint32_t *words = allocate(c, words_of(m).count, sizeof *words);
    uint32_t *end = mempcpy(words, m->words, HEADER_WORDS * sizeof *words);
    FOR_MODULE (inst, m)
        if (opcode_of(inst) != SpvOpDecorate || inst[2] != SpvDecorationLinkageAttributes ||
            inst[3 + string_words(inst, 3)] != SpvLinkageTypeLinkOnceODR)
            end = mempcpy(end, inst, length_of(inst) * sizeof *inst);
    return (struct bytes){(char *)words, (size_t)(end - words) * sizeof *words};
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
    for (size_t i = 0; i < job->count; i++)
        files[i] = without_link_once(c, &pieces[i].module);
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

static void run_join(struct context *c, void *argument)
{
    struct join_job *job = argument;
    struct piece *pieces = read_pieces(c, job);
    if (job->count > 1) {
        raise_versions(pieces, job->count);
        trim_bounds(c, pieces, job->count);
        choose_link_once(c, pieces, job->count);
    }
    check_symbols(c, pieces, job->count, job->library);
    struct words joined = job->count > 1 ? repair_joined(c, run_spirv_link(c, job, pieces)) : words_of(&pieces->module);
    export_words(c, joined, job->joined, job->joined_size);
}

clcspv_result clcspv_join(const clcspv_input *inputs, size_t count, unsigned flags, uint32_t **joined,
                          size_t *joined_size, clcspv_log *log)
{
    if (joined)
        *joined = NULL;
    if (joined_size)
        *joined_size = 0;
    if (!inputs || !count || !joined || !joined_size || flags & ~CLCSPV_JOIN_CREATE_LIBRARY)
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_join: no input, an unknown flag or a NULL argument");
    struct context c = {.log = log};
    struct join_job job = {inputs, count, flags & CLCSPV_JOIN_CREATE_LIBRARY, joined, .joined_size = joined_size};
    clcspv_result result = context_run(&c, run_join, &job);
    if (job.reading && job.detail.length)
        log_add(log, "%s: %.*s", job.reading, (int)job.detail.length - 1, job.detail.text);
    else if (job.reading)
        result = report(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
    free(job.detail.text);
    free(job.output.data);
    context_release(&c);
    return result;
}
