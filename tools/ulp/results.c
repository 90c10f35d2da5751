// Keeps the rows' largest errors in the results file, each with the code and the conditions that it was measured under.
#include "ulp/table.h"

#include <inttypes.h>
#include <stdlib.h>

enum column { FUNCTION, TYPE, TARGET, ORIGIN, CODE, INPUTS, ERROR, VERDICT, INPUT, RESULT, DEVICE_NAME, CONDITIONS };

static struct table table_of(const struct suite *suite)
{
    return (struct table){
        suite->options.results,
        "function\ttype\ttarget\torigin\tcode\tinputs\terror\tverdict\tinput\tresult\tdevice\tconditions\ttoolchain",
        CONDITIONS,
    };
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
            return;
        }
    }
}

void load_result(const struct suite *suite, struct row *row)
{
    struct table table = table_of(suite);
    read_table(&table, suite, row, take_result);
}

void store_result(const struct suite *suite, const struct row *row)
{
    char input[SAMPLE_TEXT_SIZE];
    char result[SAMPLE_TEXT_SIZE];
    const struct worst *worst = &row->worst;
    struct layout layout = layout_of(&worst->form);
    write_values(input, worst->form.type, layout.inputs, worst->sample.x);
    write_values(result, worst->form.type, layout.outputs, worst->outcome.y);
    char values[TABLE_LINE_SIZE] = "";
    append(values, sizeof values, "%s\t%016" PRIx64 "\t%" PRIu64 "\t%.17g\t%s\t%s\t%s\t%s\t%016" PRIx64 "\t%s",
           origin_names[row->code.origin], row->code.digest, row->inputs, worst->verdict.error,
           worst->verdict.failed ? "FAILED" : "ok", input, result, suite->device.name, row->conditions,
           shown(row->code.toolchain).text);
    struct table table = table_of(suite);
    store_in_table(&table, row, values);
}
