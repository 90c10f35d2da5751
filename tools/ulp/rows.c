// Chooses the forms to measure and the rules to judge them by, and builds their kernels.
#include "ulp/relaxed.h"
#include "ulp/suite.h"

#include <stdlib.h>
#include <string.h>

static bool wants_form(const struct suite *suite, const struct form *form)
{
    static const int vector_widths[] = {2, 3, 4, 8, 16};
    const struct options *options = &suite->options;
    bool pointer = form->builtin->results[1];
    if (!has_width(form->builtin, form->width) || (!pointer && form->space != PRIVATE))
        return false;
    if (options->exhaustive)
        return form->width == 1 && form->space == PRIVATE;
    if (pointer && (!listed(options->spaces, space_names[form->space]) ||
                    (form->space == GENERIC && !suite->device.generic_space)))
        return false;
    if (!listed("base,some", options->widths)) {
        char width[NAME_SIZE] = "";
        append(width, sizeof width, "%d", form->width);
        return listed(options->widths, width);
    }
    if (form->width == 1 || is_geometric(form->builtin))
        return form->space == PRIVATE;
    // Between them, the functions and types try every width and space.
    size_t turn = form->builtin->opcode + 2 * (size_t)form->type;
    return !strcmp(options->widths, "some") && form->width == vector_widths[turn % COUNT_OF(vector_widths)] &&
           (!pointer || form->space == turn % (suite->device.generic_space ? SPACE_COUNT : GENERIC));
}

static struct rules rules_for(const struct suite *suite, const struct subject *subject, const struct form *form)
{
    const struct options *options = &suite->options;
    if (subject->relaxed && has_relaxed_limit(form))
        return (struct rules){.limit = {LIMIT_AT_MOST, 1, 0}, .may_flush = true, .no_screen = true, .relaxed = true};
    bool ours = options->limit ? !strcmp(options->limit, "ours") : subject->target != NULL;
    struct limit limit = ours ? our_limit(subject, form) : form->builtin->opencl[form->type];
    bool exact = form->builtin->opencl[form->type].kind == LIMIT_NEAREST;
    if (options->max_ulp > 0 && !exact && !is_relaxed(form->builtin) &&
        form->builtin->ours[form->type].kind != LIMIT_NONE && form->builtin->ours[form->type].ulps > 0)
        limit = (struct limit){LIMIT_AT_MOST, options->max_ulp, 0};
    return (struct rules){
        .limit = limit,
        .may_flush = options->may_flush || (!subject->target && !suite->device.has_subnormals[form->type]),
        .no_screen = options->no_screen,
    };
}

// Adds to the hash of a row's code all else that its verdict depends on, so that no stored result answers another
// question. Some conditions count only where they differ from those of the runs in results.
static uint64_t hash_conditions(const struct options *options, const struct row *row)
{
    uint64_t worst_device = options->worst_device ? 1 + (strcmp(options->worst_device, "fused") != 0) : 0;
    const uint64_t judging[] = {row->rules.limit.kind, (uint64_t)(4 * row->rules.limit.ulps),
                                row->rules.may_flush,  worst_device,
                                options->exhaustive,   options->search,
                                options->seed};
    uint64_t hash = row->code;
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

bool plan_row(const struct suite *suite, struct row *row, const struct subject *subject, const struct builtin *builtin,
              enum type type)
{
    const struct options *options = &suite->options;
    *row = (struct row){.subject = subject, .digest = HASH_START};
    if (!(builtin->types >> type & 1) || !listed(options->types, formats[type].name) ||
        (options->exhaustive && type != FLOAT))
        return false;
    for (struct form form = {builtin, type, 1, PRIVATE}; form.width <= 16; form.width++)
        for (form.space = PRIVATE; form.space < SPACE_COUNT; form.space++)
            if (wants_form(suite, &form))
                row->forms[row->form_count++] = form;
    if (!row->form_count)
        return false;
    row->rules = rules_for(suite, subject, row->forms);
    row->origin = find_origin(subject, &suite->device, row->forms, &row->code);
    if (!suite->device.has_type[type])
        row->skipped = "the device lacks the type";
    row->code = hash_conditions(options, row);
    if (options->results && !row->skipped && row->origin != MISSING) {
        load_result(options->results, row);
        row->unchanged =
            row->worst.found && row->inputs >= (options->exhaustive ? UINT64_C(1) << 32 : options->samples);
    }
    return true;
}

bool needs_run(const struct row *row)
{
    return !row->skipped && !row->unchanged && row->origin != MISSING;
}

cl_program build_rows(const struct suite *suite, struct row *rows, int count)
{
    struct form forms[TYPE_COUNT * MAX_FORMS];
    size_t form_count = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; needs_run(&rows[i]) && j < rows[i].form_count; j++)
            forms[form_count++] = rows[i].forms[j];
    if (!form_count)
        return NULL;
    cl_program program = NULL;
    const struct options *options = &suite->options;
    if (options->worst_device || options->model) {
        struct words module = make_module(rows->subject, &suite->device, forms, form_count);
        module = options->model ? model_gpu(module, options->model, options->seed)
                                : degrade(module, strcmp(options->worst_device, "fused") == 0);
        program = build_spirv(&suite->device, module.items, module.count, rows->subject->options);
        free(module.items);
    } else {
        program = build_forms(rows->subject, &suite->device, forms, form_count);
    }
    for (int i = 0; i < count; i++)
        rows[i].program = program;
    return program;
}
