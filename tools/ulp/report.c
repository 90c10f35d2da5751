// Prints the rows as they are finished, as a table or as JSON.
#include "ulp/suite.h"

#include "base/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

static bool progress_shown;
static struct json json;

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
        json = (struct json){.out = stdout, .line_depth = 2};
        json_begin_object(&json, NULL);
        json_text(&json, "device", suite->device.name);
        json_begin_array(&json, "results");
    } else if (suite->options.same_as.target) {
        printf("%s\n%-15s %-6s %-8s %10s %10s  %-10s %-7s first difference from %s\n", suite->device.name, "function",
               "type", "target", "inputs", "differing", "basis", "verdict", shown(suite->options.same_as.target).text);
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
    char nearest[SAMPLE_TEXT_SIZE]; // or the peer's result
};

static struct texts describe_worst(const struct worst *worst, const struct outcome *wanted)
{
    struct texts texts = {0};
    struct layout layout = layout_of(&worst->form);
    type_name(texts.form, &worst->form, 'V');
    if (worst->form.builtin->results[1])
        append(texts.form, NAME_SIZE, " %s", space_names[worst->form.space]);
    write_values(texts.input, worst->form.type, layout.inputs, worst->sample.x);
    write_values(texts.result, worst->form.type, layout.outputs, worst->outcome.y);
    write_values(texts.nearest, worst->form.type, layout.outputs, wanted->y);
    return texts;
}

static struct texts describe(const struct row *row)
{
    const struct worst *worst = &row->worst;
    struct judge judge;
    open_judge(&judge, &worst->form, &row->rules);
    struct outcome nearest = nearest_outcome(&judge, &worst->sample);
    struct texts texts = describe_worst(worst, &nearest);
    enum limit_kind kind = row->rules.limit.kind;
    if (row->rules.relaxed)
        append(texts.limit, NAME_SIZE, "relaxed");
    else if (kind == LIMIT_UNDER || kind == LIMIT_AT_MOST)
        append(texts.limit, NAME_SIZE, "%s%g", kind == LIMIT_UNDER ? "<" : "<=", limit_in_ulps(&judge));
    else
        append(texts.limit, NAME_SIZE, kind == LIMIT_NONE ? "none" : row->rules.limit.ulps > 0 ? "nearest" : "exact");
    close_judge(&judge);
    return texts;
}

static void print_measurements(const struct row *row)
{
    struct texts texts = describe(row);
    // That of a wrong special value is infinite, and so null.
    json_number(&json, "error", 17, row->worst.verdict.error);
    json_text(&json, "limit", texts.limit);
    json_count(&json, "inputs", row->inputs);
    json_text(&json, "form", texts.form);
    json_text(&json, "input", texts.input);
    json_text(&json, "result", texts.result);
    json_text(&json, "nearest", texts.nearest);
    json_hex(&json, "code", "", 16, row->code.digest);
    json_bool(&json, "unchanged", row->unchanged);
    if (row->digest != HASH_START) {
        json_count(&json, "forms", (uint64_t)row->form_count);
        json_hex(&json, "digest", "", 16, row->digest);
        json_count(&json, "differing", row->differing);
    }
}

static void print_comparison(const struct suite *suite, const struct row *row)
{
    json_text(&json, "same_as", shown(subject_name(row->peer.subject)).text);
    json_text(&json, "basis", basis_of(&suite->options, row));
    json_count(&json, "inputs", row->inputs);
    json_count(&json, "forms", (uint64_t)row->form_count);
    json_count(&json, "differing", row->differing);
    if (row->worst.found) {
        struct texts texts = describe_worst(&row->worst, &row->peer.outcome);
        json_text(&json, "form", texts.form);
        json_text(&json, "input", texts.input);
        json_text(&json, "result", texts.result);
        json_text(&json, "same_as_result", texts.nearest);
    }
    json_hex(&json, "code", "", 16, row->code.digest);
    json_hex(&json, "same_as_code", "", 16, row->peer.code.digest);
    json_bool(&json, "unchanged", row->unchanged);
}

static void print_json(const struct suite *suite, const struct row *row, const char *verdict, const char *why)
{
    json_begin_object(&json, NULL);
    json_text(&json, "function", row->forms->builtin->name);
    json_text(&json, "type", formats[row->forms->type].name);
    json_text(&json, "target", shown(subject_name(row->subject)).text);
    json_text(&json, "origin", origin_names[row->code.origin]);
    json_text(&json, "verdict", verdict);
    if (why)
        json_text(&json, "reason", why);
    else if (row->peer.subject)
        print_comparison(suite, row);
    else
        print_measurements(row);
    json_end_object(&json);
}

static void print_error(const struct suite *suite, const struct row *row, const char *verdict)
{
    // Cut off, not rounded, so that an error under its limit never prints as the limit.
    double error = row->worst.verdict.error;
    struct texts texts = describe(row);
    printf(error < 1e5 ? "%10" PRIu64 " %10.4f" : "%10" PRIu64 " %10.3g", row->inputs,
           error < 1e5 ? floor(error * 1e4) / 1e4 : error);
    printf("  %-9s %-7s %s", texts.limit, verdict, texts.input);
    if (row->worst.verdict.failed || suite->options.at)
        printf(" gives %s in %s, nearest is %s", texts.result, texts.form, texts.nearest);
}

static void print_differences(const struct suite *suite, const struct row *row, const char *verdict)
{
    printf("%10" PRIu64 " %10" PRIu64 "  %-10s %s", row->inputs, row->differing, basis_of(&suite->options, row),
           verdict);
    if (row->worst.found) {
        struct texts texts = describe_worst(&row->worst, &row->peer.outcome);
        printf("  %s gives %s in %s, not %s", texts.input, texts.result, texts.form, texts.nearest);
    }
}

static void print_line(const struct suite *suite, const struct row *row, const char *verdict, const char *why)
{
    printf("%-15s %-6s %-8s ", row->forms->builtin->name, formats[row->forms->type].name,
           shown(subject_name(row->subject)).text);
    if (why) {
        printf("%10s %10s  %-9s %-7s %s\n", "-", "-", "-", verdict, why);
        return;
    }
    (row->peer.subject ? print_differences : print_error)(suite, row, verdict);
    printf("%s%s\n", row->code.origin == NATIVE ? " (native)" : "", row->unchanged ? " (unchanged)" : "");
}

void report_row(const struct suite *suite, const struct row *row, struct tally *tally)
{
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
    bool failed = is_missing(row) || row->worst.verdict.failed;
    const char *why = is_missing(row) ? "the library lacks it" : row->skipped;
    const char *verdict = failed ? "FAILED" : why ? "skipped" : "ok";
    if (suite->options.json)
        print_json(suite, row, verdict, why);
    else
        print_line(suite, row, verdict, why);
    fflush(stdout);
    ++*(failed ? &tally->failed : why ? &tally->skipped : &tally->passed);
}

void end_report(const struct suite *suite, const struct tally *tally)
{
    if (suite->options.json) {
        json_end_array(&json);
        json_count(&json, "passed", (uint64_t)tally->passed);
        json_count(&json, "failed", (uint64_t)tally->failed);
        json_count(&json, "skipped", (uint64_t)tally->skipped);
        json_end_object(&json);
    } else {
        printf("%d passed, %d failed, %d skipped\n", tally->passed, tally->failed, tally->skipped);
    }
    finish_stdout();
}
