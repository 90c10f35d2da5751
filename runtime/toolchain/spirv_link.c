#include "toolchain/spirv_link.h"

#include "base/process.h"
#include "spirv/shape.h"

#include <errno.h>
#include <stdlib.h>

// Each file of a run takes a descriptor.
enum { MOST_FILES = 64 };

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
static bool try_spirv_link(const struct bytes *files, size_t count, bool is_library, const char *option,
                           struct bytes *output, clcspv_log *log)
{
    const char *program = secure_getenv("CLCSPV_SPIRV_LINK");
    const char *arguments[] = {program && *program ? program : "spirv-link",
                               "--target-env",
                               "spv1.6",
                               "--allow-partial-linkage",
                               "-o",
                               "-",
                               is_library ? "--create-library" : option,
                               is_library ? option : NULL,
                               NULL};
    return run_tool_on_files(arguments, "spirv-tools", files, count, output, log);
}

// The result is in the context's memory.
static struct bytes link_files(struct context *c, const struct bytes *files, size_t count, bool is_library,
                               bool may_overlook_pointers, struct tool_results *r)
{
    r->said.length = 0;
    bool done = try_spirv_link(files, count, is_library, NULL, &r->output, &r->said);
    // From LLVM 17 on, a declaration's pointee types are guesses. Only a newer spirv-link has the option for that.
    if (!done && errno != ENOMEM && r->said.length && strstr(r->said.text, "Type mismatch") && may_overlook_pointers)
        done = try_spirv_link(files, count, is_library, "--allow-pointer-mismatch", &r->output, NULL);
    if (!done) {
        if (errno == ENOMEM || r->said.lost)
            fail_for_memory(c);
        log_add_text(c->log, demangle_text(c, log_text(&r->said)));
        unwind(c, CLCSPV_JOIN_FAILED);
    }
    struct bytes joined = {memcpy(allocate(c, r->output.size, 1), r->output.data, r->output.size), r->output.size};
    free(r->output.data);
    r->output = (struct bytes){0};
    return joined;
}

struct words run_spirv_link(struct context *c, const struct piece *pieces, size_t count, bool is_library,
                            struct tool_results *results)
{
    bool agree = results_agree(c, pieces, count);
    struct bytes *files = allocate(c, count, sizeof *files);
    for (size_t i = 0; i < count; i++) {
        const struct module *m = &pieces[i].module;
        files[i] = (struct bytes){(char *)m->words, (size_t)(m->end - m->words) * sizeof *m->words};
    }
    while (count > MOST_FILES) {
        size_t made = 0;
        for (size_t i = 0; i < count; i += MOST_FILES)
            files[made++] =
                link_files(c, files + i, count - i < MOST_FILES ? count - i : MOST_FILES, true, agree, results);
        count = made;
    }
    struct bytes joined = link_files(c, files, count, is_library, agree, results);
    return (struct words){.items = (void *)joined.data, .count = (uint32_t)(joined.size / 4)};
}
