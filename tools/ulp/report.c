// Prints the rows as they are finished, as a table or as JSON.
#include "ulp/suite.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

static bool progress_shown;

void show_progress(const struct row *row, double fraction)
{
    static double last;
    double now = seconds_now();
    bool terminal = isatty(STDERR_FILENO);
    if (last == 0)
        last = now;
    if (now - last < (terminal ? 0.5 : 20))
        return;
    last = now;
    progress_shown = terminal;
    fprintf(stderr, "%s%s %s: %.0f%%%s", terminal ? "\r\033[K" : "", row->forms->builtin->name,
            formats[row->forms->type].name, 100 * fraction, terminal ? "" : "\n");
}

void begin_report(const struct suite *suite)
{
    if (suite->options.json) {
        printf("{\"device\": ");
        print_json_string(suite->device.name);
        printf(", \"results\": [");
    } else {
        printf("%s\n%-15s %-6s %-8s %10s %10s  %-9s %-7s %s\n", suite->device.name, "function", "type", "target",
               "inputs", "error", "limit", "verdict", suite->options.at ? "input" : "worst input");
    }
}

struct texts {
    char limit[NAME_SIZE];
    char form[NAME_SIZE];
    char input[SAMPLE_TEXT_SIZE];
    char result[SAMPLE_TEXT_SIZE];
    char nearest[SAMPLE_TEXT_SIZE];
};

static struct texts describe(const struct row *row)
{
    const struct worst *worst = &row->worst;
    struct texts texts = {0};
    struct judge judge;
    open_judge(&judge, &worst->form, &row->rules);
    enum limit_kind kind = row->rules.limit.kind;
    if (row->rules.relaxed)
        append(texts.limit, NAME_SIZE, "relaxed");
    else if (kind == LIMIT_UNDER || kind == LIMIT_AT_MOST)
        append(texts.limit, NAME_SIZE, "%s%g", kind == LIMIT_UNDER ? "<" : "<=", limit_in_ulps(&judge));
    else
        append(texts.limit, NAME_SIZE, kind == LIMIT_NONE ? "none" : row->rules.limit.ulps > 0 ? "nearest" : "exact");
    type_name(texts.form, &worst->form, 'V');
    if (worst->form.builtin->results[1])
        append(texts.form, NAME_SIZE, " %s", space_names[worst->form.space]);
    write_values(texts.input, worst->form.type, judge.layout.inputs, worst->sample.x);
    write_values(texts.result, worst->form.type, judge.layout.outputs, worst->outcome.y);
    write_values(texts.nearest, worst->form.type, judge.layout.outputs, nearest_outcome(&judge, &worst->sample).y);
    close_judge(&judge);
    return texts;
}

static void print_json(const struct row *row, const char *verdict, const char *why, bool first)
{
    printf("%s\n{\"function\": \"%s\", \"type\": \"%s\", \"target\": ", first ? "" : ",", row->forms->builtin->name,
           formats[row->forms->type].name);
    print_json_string(subject_name(row->subject));
    printf(", \"origin\": \"%s\", \"verdict\": \"%s\"", origin_names[row->origin], verdict);
    if (why) {
        printf(", \"reason\": \"%s\"}", why);
        return;
    }
    struct texts texts = describe(row);
    // JSON has no infinity; null stands for a wrong special value.
    if (isinf(row->worst.verdict.error))
        printf(", \"error\": null");
    else
        printf(", \"error\": %.17g", row->worst.verdict.error);
    printf(", \"limit\": \"%s\", \"inputs\": %" PRIu64 ", \"form\": \"%s\", \"input\": \"%s\", \"result\": \"%s\", "
           "\"nearest\": \"%s\", \"code\": \"%016" PRIx64 "\", \"unchanged\": %s",
           texts.limit, row->inputs, texts.form, texts.input, texts.result, texts.nearest, row->code,
           row->unchanged ? "true" : "false");
    if (row->digest != HASH_START)
        printf(", \"forms\": %d, \"digest\": \"%016" PRIx64 "\", \"differing\": %" PRIu64, row->form_count, row->digest,
               row->differing);
    printf("}");
}

static void print_line(const struct suite *suite, const struct row *row, const char *verdict, const char *why)
{
    printf("%-15s %-6s %-8s ", row->forms->builtin->name, formats[row->forms->type].name,
           shown(subject_name(row->subject)).text);
    if (why) {
        printf("%10s %10s  %-9s %-7s %s\n", "-", "-", "-", verdict, why);
        return;
    }
    // Cut off, not rounded, so that an error under its limit never prints as the limit.
    double error = row->worst.verdict.error;
    struct texts texts = describe(row);
    printf(error < 1e5 ? "%10" PRIu64 " %10.4f" : "%10" PRIu64 " %10.3g", row->inputs,
           error < 1e5 ? floor(error * 1e4) / 1e4 : error);
    printf("  %-9s %-7s %s", texts.limit, verdict, texts.input);
    if (row->worst.verdict.failed || suite->options.at)
        printf(" gives %s in %s, nearest is %s", texts.result, texts.form, texts.nearest);
    printf("%s%s\n", row->origin == NATIVE ? " (native)" : "", row->unchanged ? " (unchanged)" : "");
}

void report_row(const struct suite *suite, const struct row *row, struct tally *tally)
{
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
    bool failed = row->origin == MISSING || row->worst.verdict.failed;
    const char *why = row->origin == MISSING ? "the library lacks it" : row->skipped;
    const char *verdict = failed ? "FAILED" : why ? "skipped" : "ok";
    if (suite->options.json)
        print_json(row, verdict, why, tally->passed + tally->failed + tally->skipped == 0);
    else
        print_line(suite, row, verdict, why);
    fflush(stdout);
    ++*(failed ? &tally->failed : why ? &tally->skipped : &tally->passed);
}

void end_report(const struct suite *suite, const struct tally *tally)
{
    printf(suite->options.json ? "\n], \"passed\": %d, \"failed\": %d, \"skipped\": %d}\n"
                               : "%d passed, %d failed, %d skipped\n",
           tally->passed, tally->failed, tally->skipped);
    finish_stdout();
}
