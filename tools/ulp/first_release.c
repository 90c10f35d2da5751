// The `code` column as release 0.1.0 wrote it, so that its results files still resume: one hash of the words of the
// first form's module and of the run's conditions. Nothing here may change.
#include "measure/editing.h"
#include "ulp/suite.h"

#include <stdlib.h>

static void hash_module(struct context *c, const struct module *m, void *argument)
{
    (void)c;
    uint64_t *hash = argument;
    FOR_MODULE (inst, m)
        for (size_t i = 0; opcode_of(inst) != SpvOpName && i < length_of(inst); i++)
            *hash = hash_word(*hash, inst[i]);
}

uint64_t first_release_code(const struct suite *suite, const struct row *row)
{
    const struct options *options = &suite->options;
    uint64_t hash = HASH_START;
    struct words module = make_module(row->subject, &suite->device, row->forms, 1);
    inspect_module(module, hash_module, &hash);
    free(module.items);
    if (row->code.origin != LIBRARY)
        hash = hash_text(hash, suite->device.name);

    uint64_t worst_device = options->worst_device ? 1 + (strcmp(options->worst_device, "fused") != 0) : 0;
    const uint64_t judging[] = {row->rules.limit.kind, (uint64_t)(4 * row->rules.limit.ulps),
                                row->rules.may_flush,  worst_device,
                                options->exhaustive,   options->search,
                                options->seed};
    for (size_t i = 0; i < COUNT_OF(judging); i++)
        hash = hash_word(hash, judging[i]);
    if (options->max_ulp > 0)
        hash = hash_word(hash, from_double(DOUBLE, options->max_ulp));
    for (int i = 0; !options->exhaustive && strcmp(options->widths, "base") != 0 && i < row->form_count; i++)
        hash = hash_word(hash_word(hash, (uint64_t)row->forms[i].width), row->forms[i].space);
    hash = hash_text(hash, options->model ? options->model : "");
    hash = hash_text(hash, row->subject->source ? "source" : "");
    return hash_text(hash, row->subject->options);
}
