// clcspv-ulp: measures the chosen functions one after another.
#include "ulp/suite.h"

#include <stdlib.h>

const char tool_name[] = "clcspv-ulp";

// The subjects share the work on the exact values.
static void sweep_together(struct suite *suite, struct row *rows, int count)
{
    struct row *together[MAX_SUBJECTS];
    int together_count = 0;
    for (int i = 0; i < count; i++)
        if (needs_run(&rows[i]) && is_swept(&suite->options, &rows[i]) && !rows[i].peer.subject)
            together[together_count++] = &rows[i];
    if (together_count)
        measure_exhaustive(suite, together, together_count);
}

static void finish_row(struct suite *suite, struct row *row)
{
    if (needs_run(row) && !is_swept(&suite->options, row))
        measure_sampled(suite, row);
    else if (needs_run(row) && row->peer.subject)
        compare_exhaustively(suite, row);
    else if (suite->options.results && has_peers_code(row) && !row->unchanged && !row->skipped && !is_missing(row))
        store_result(suite, row);
}

static void measure_builtin(struct suite *suite, const struct builtin *builtin, struct tally *tally)
{
    const struct options *options = &suite->options;
    struct row *rows = checked_calloc((size_t)MAX_SUBJECTS * TYPE_COUNT, sizeof *rows);
    cl_program programs[2 * MAX_SUBJECTS] = {NULL};
    int count = 0;
    for (int i = 0; i < options->subject_count; i++) {
        int first = count;
        for (enum type type = HALF; type < TYPE_COUNT; type++)
            count += plan_row(suite, &rows[count], &options->subjects[i], builtin, type);
        programs[i] = build_rows(suite, rows + first, count - first);
        programs[MAX_SUBJECTS + i] = build_peers(suite, rows + first, count - first);
    }

    for (int i = 0; options->results && i < count; i++)
        if (needs_run(&rows[i]))
            check_output(options->results);
    for (int i = 0; suite->device.only_compiles && i < count; i++)
        rows[i].skipped = "its PTX is written, not run";

    sweep_together(suite, rows, count);
    for (int i = 0; i < count; i++) {
        finish_row(suite, &rows[i]);
        report_row(suite, &rows[i], tally);
    }
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        if (programs[i])
            clReleaseProgram(programs[i]);
    free(rows);
}

int main(int argc, char **argv)
{
    struct suite suite = {.options = read_options(argc, argv)};
    const struct options *options = &suite.options;
    if (options->list) {
        list_rows(&suite);
        return 0;
    }
    if (options->plot)
        check_output(options->plot);
    open_device(&suite.device, options->device, false);
    suite.queue = create_queue(&suite.device);

    struct tally tally = {0};
    begin_report(&suite);
    for (const struct builtin *builtin = builtins; builtin < builtins + builtin_count; builtin++)
        if (is_chosen(options, builtin))
            measure_builtin(&suite, builtin, &tally);
    end_report(&suite, &tally);
    if (!tally.passed && !tally.failed && !(suite.device.only_compiles && tally.skipped) &&
        (!count_selected(options, builtins + builtin_count) || options->shards == 1))
        die("nothing was measured: no chosen function has such a form on %s", suite.device.name);
    clReleaseCommandQueue(suite.queue);
    close_device(&suite.device);
    return tally.failed != 0;
}
