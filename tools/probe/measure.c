// The probe's uses of the accuracy suite and the benchmark.
#include "probe/probe.h"

enum { ROUNDS = 7 };

void open_suite(struct suite *suite, const struct options *options)
{
    *suite = (struct suite){.options = *options};
    open_device(&suite->device, options->device, true);
    suite->queue = create_queue(&suite->device);
}

bool plan_forms(struct suite *suite, struct row *row, const struct subject *subject, const struct builtin *builtin,
                enum type type, bool every_form)
{
    static const struct subject any_target = {.target = "generic", .options = ""};
    suite->options.widths = every_form ? ALL_WIDTHS : is_geometric(builtin) ? "3" : "1";
    suite->options.spaces = every_form ? ALL_SPACES : "private";
    struct row judged;
    if (!plan_row(suite, &judged, &any_target, builtin, type) || !plan_row(suite, row, subject, builtin, type))
        return false;
    // The device's builtin is judged as a part of a target; and where OpenCL sets no limit, by the library's.
    row->rules = judged.rules;
    if (row->rules.limit.kind == LIMIT_NONE)
        row->rules.limit = builtin->ours[type];
    return !row->skipped;
}

bool passes(struct suite *suite, struct row *row, uint64_t samples, bool search)
{
    cl_program program = build_rows(suite, row, 1);
    if (!program)
        return false;
    suite->options.samples = samples;
    suite->options.search = search;
    measure_sampled(suite, row);
    clReleaseProgram(program);
    return !row->worst.verdict.failed;
}

struct comparison race(const struct suite *suite, const struct subject *ours, const struct subject *peer,
                       struct form form)
{
    struct bench bench = {.device = suite->device, .queue = suite->queue, .subjects = {*ours, *peer}, .rounds = ROUNDS};
    return compare(&bench, (struct form[]){form, form});
}
