// Keeps each row's largest error in the results file, with the code and the conditions that it was measured under. A
// file of --same-as has the number of differing outputs in the error's place, and three more columns.
#include "ulp/table.h"

#include <inttypes.h>
#include <stdlib.h>

enum column {
    FUNCTION,
    TYPE,
    TARGET,
    ORIGIN,
    CODE,
    INPUTS,
    ERROR,
    VERDICT,
    INPUT,
    RESULT,
    DEVICE_NAME,
    CONDITIONS,
    TOOLCHAIN,
    SAME_AS,
    SAME_AS_CODE,
};

#define HEADING(measure)                                                                                               \
    "function\ttype\ttarget\torigin\tcode\tinputs\t" measure "\tverdict\tinput\tresult\tdevice\tconditions\ttoolchain"

static struct table table_of(const struct suite *suite)
{
    if (suite->options.same_as.target)
        return (struct table){suite->options.results, HEADING("differing") "\tsame_as\tsame_as_code\tbasis", 0};
    return (struct table){suite->options.results, HEADING("error"), CONDITIONS};
}

static bool answers_row(const struct suite *suite, const struct row *row, char *const *fields)
{
    uint64_t code = strtoull(fields[CODE], NULL, 16);
    if (!strcmp(fields[CONDITIONS], NO_VALUE))
        return code == first_release_code(suite, row);
    return code == row->code.digest && strtoull(fields[CONDITIONS], NULL, 16) == row->conditions &&
           (row->code.origin == LIBRARY || !strcmp(fields[DEVICE_NAME], suite->device.name));
}

static void take_result(const struct suite *suite, struct row *row, char *const *fields)
{
    uint64_t inputs = strtoull(fields[INPUTS], NULL, 10);
    if (inputs < row->inputs || !answers_row(suite, row, fields))
        return;
    for (const struct form *form = row->forms; form < row->forms + row->form_count; form++) {
        struct layout layout = layout_of(form);
        struct worst worst = {
            {strtod(fields[ERROR], NULL), strcmp(fields[VERDICT], "ok") != 0}, true, *form, {{0}}, {{0}}};
        if (read_values(fields[INPUT], form->type, layout.inputs, worst.sample.x) &&
            read_values(fields[RESULT], form->type, layout.outputs, worst.outcome.y)) {
            row->worst = worst;
            row->inputs = inputs;
            row->unchanged = inputs >= inputs_wanted(&suite->options, row);
            return;
        }
    }
}

// A comparison that failed is run again, since the file lacks the peer's output.
static void take_comparison(const struct suite *suite, struct row *row, char *const *fields)
{
    uint64_t inputs = strtoull(fields[INPUTS], NULL, 10);
    if (inputs >= inputs_wanted(&suite->options, row) && !strcmp(fields[VERDICT], "ok") &&
        answers_row(suite, row, fields) && !strcmp(fields[SAME_AS], shown(subject_name(row->peer.subject)).text) &&
        strtoull(fields[SAME_AS_CODE], NULL, 16) == row->peer.code.digest) {
        row->inputs = inputs;
        row->unchanged = true;
    }
}

void load_result(const struct suite *suite, struct row *row)
{
    struct table table = table_of(suite);
    read_table(&table, suite, row, row->peer.subject ? take_comparison : take_result);
}

void store_result(const struct suite *suite, const struct row *row)
{
    char input[SAMPLE_TEXT_SIZE] = NO_VALUE;
    char result[SAMPLE_TEXT_SIZE] = NO_VALUE;
    const struct worst *worst = &row->worst;
    if (worst->found) {
        struct layout layout = layout_of(&worst->form);
        write_values(input, worst->form.type, layout.inputs, worst->sample.x);
        write_values(result, worst->form.type, layout.outputs, worst->outcome.y);
    }
    char values[TABLE_LINE_SIZE] = "";
    append(values, sizeof values, "%s\t%016" PRIx64 "\t%" PRIu64 "\t%.17g\t%s\t%s\t%s\t%s\t%016" PRIx64 "\t%s",
           origin_names[row->code.origin], row->code.digest, row->inputs,
           row->peer.subject ? (double)row->differing : worst->verdict.error, worst->verdict.failed ? "FAILED" : "ok",
           input, result, suite->device.name, row->conditions, shown(row->code.toolchain).text);
    if (row->peer.subject)
        append(values, sizeof values, "\t%s\t%016" PRIx64 "\t%s", shown(subject_name(row->peer.subject)).text,
               row->peer.code.digest, basis_of(&suite->options, row));
    struct table table = table_of(suite);
    store_in_table(&table, row, values);
}
