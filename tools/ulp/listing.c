// --list: prints what a run would measure, in the terms of the results file. It needs no device.
#include "ulp/suite.h"

#include <inttypes.h>

static void list_row(const struct suite *suite, const struct row *row)
{
    printf("%s\t%s\t%s\t%s\t%016" PRIx64 "\t%" PRIu64 "\t%016" PRIx64 "\t%s", row->forms->builtin->name,
           formats[row->forms->type].name, shown(subject_name(row->subject)).text, origin_names[row->code.origin],
           row->code.digest, inputs_wanted(&suite->options, row), row->conditions, shown(row->code.toolchain).text);
    if (row->peer.subject)
        printf("\t%s\t%016" PRIx64, shown(subject_name(row->peer.subject)).text, row->peer.code.digest);
    putchar('\n');
}

void list_rows(struct suite *suite)
{
    const struct options *options = &suite->options;
    suite->device = (struct device){
        .address_bits = 64,
        .generic_space = true,
        .has_type = {true, true, true},
        .has_subnormals = {true, true, true},
    };
    printf("function\ttype\ttarget\torigin\tcode\tinputs\tconditions\ttoolchain%s\n",
           options->same_as.target ? "\tsame_as\tsame_as_code" : "");
    struct row row;
    for (const struct builtin *builtin = builtins; builtin < builtins + builtin_count; builtin++)
        for (int i = 0; i < options->subject_count && is_chosen(options, builtin); i++)
            for (enum type type = HALF; type < TYPE_COUNT; type++)
                if (plan_row(suite, &row, &options->subjects[i], builtin, type))
                    list_row(suite, &row);
    finish_stdout();
}
