// clcspv-bench: times builtins beside a peer, and prints the ratios.
#include "base/json.h"
#include "bench/host.h"
#include "bench/options.h"
#include "measure/output.h"
#include "measure/shown.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

const char tool_name[] = "clcspv-bench";

enum { DIGITS = 4 };

static struct json json;

static void print_row(struct request *request, const char *name, const char *form, const struct comparison *c,
                      bool native)
{
    if (request->json) {
        json_begin_object(&json, NULL);
        json_text(&json, "function", name);
        json_text(&json, "form", form);
        json_bool(&json, "native", native);
        json_number(&json, "ours", DIGITS, c->time[OURS]);
        if (!request->bench.alone) {
            json_number(&json, "peer", DIGITS, c->time[PEER]);
            json_number(&json, "ratio", DIGITS, c->ratio);
        }
        if (!request->bench.alone && c->high > 0) {
            json_number(&json, "low", DIGITS, c->low);
            json_number(&json, "high", DIGITS, c->high);
        }
        json_end_object(&json);
    } else {
        printf("%-15s %-8s %9.3f", name, form, c->time[OURS]);
        if (!request->bench.alone)
            printf(" %9.3f %7.3f", c->time[PEER], c->ratio);
        if (!request->bench.alone && c->high > 0)
            printf("  %.3f to %.3f", c->low, c->high);
        printf("%s\n", native ? "  (native)" : "");
    }
    fflush(stdout);
    request->rows++;
}

static bool side_has_type(const struct bench *bench, int side, enum type type)
{
    return bench->hosts[side] || has_type(&bench->subjects[side], &bench->device, type);
}

static bool side_runs(const struct bench *bench, int side, const struct form *form)
{
    return bench->hosts[side] ? find_on_host(bench->hosts[side], form) != NULL
                              : can_run(&bench->subjects[side], &bench->device, form);
}

static enum origin side_origin(const struct bench *bench, int side, const struct form *form)
{
    return bench->hosts[side] ? DEVICE : identify_code(&bench->subjects[side], &bench->device, form, 1).origin;
}

// Times every chosen function in one form, and closes with their geometric mean.
static void time_form(struct request *request, struct form form)
{
    const struct bench *bench = &request->bench;
    char form_name[NAME_SIZE];
    type_name(form_name, &form, 'r');
    if (!side_has_type(bench, OURS, form.type) || !side_has_type(bench, PEER, form.type)) {
        fprintf(stderr, "%s: skipping %s, which the device lacks\n", tool_name, form_name);
        return;
    }
    double logs[SIDES + 1] = {0};
    int count = 0;
    for (form.builtin = builtins; form.builtin < builtins + builtin_count; form.builtin++) {
        struct form forms[SIDES] = {form, form};
        if (bench->beside_full)
            forms[PEER].builtin = is_relaxed(form.builtin) ? find_builtin(full_precision_name(form.builtin)) : NULL;
        if (!selected(form.builtin, request->names, request->name_count) || !forms[PEER].builtin ||
            !(form.builtin->types >> form.type & 1) || !has_width(form.builtin, form.width) ||
            !side_runs(bench, OURS, &forms[OURS]) || !side_runs(bench, PEER, &forms[PEER]))
            continue;
        enum origin origin = side_origin(bench, OURS, &forms[OURS]);
        if (origin == MISSING || side_origin(bench, PEER, &forms[PEER]) == MISSING) {
            fprintf(stderr, "%s: the library lacks %s for %s\n", tool_name, form.builtin->name, form_name);
            request->missing++;
            continue;
        }
        if (bench->device.only_compiles) {
            for (int i = 0; i < SIDES; i++)
                build_forms(&bench->subjects[i], &bench->device, &forms[i], 1);
            continue;
        }
        struct comparison c = compare(bench, forms);
        print_row(request, form.builtin->name, form_name, &c, origin == NATIVE);
        logs[OURS] += log(c.time[OURS]);
        logs[PEER] += log(c.time[PEER]);
        logs[SIDES] += log(c.ratio);
        count++;
    }
    if (count) {
        struct comparison mean = {{exp(logs[OURS] / count), exp(logs[PEER] / count)}, exp(logs[SIDES] / count), 0, 0};
        print_row(request, "geometric mean", form_name, &mean, false);
    }
}

static void print_heading(const struct request *request)
{
    const struct bench *bench = &request->bench;
    const char *unit = bench->build_time ? "ms a build" : "ns an element";
    struct shown target = shown(bench->hosts[OURS] ? bench->hosts[OURS] : subject_name(bench->subjects));
    if (request->json) {
        json = (struct json){.out = stdout, .line_depth = 2};
        json_begin_object(&json, NULL);
        json_text(&json, "device", bench->device.name);
        json_text(&json, "target", target.text);
        json_text(&json, "beside", shown(request->beside).text);
        json_text(&json, "unit", unit);
        json_begin_array(&json, "results");
    } else if (bench->alone) {
        printf("%s; %s\n%-15s %-8s %9s\n", bench->device.name, unit, "function", "form", target.text);
    } else {
        printf("%s; %s\n%-15s %-8s %9s %9s %7s  quartiles\n", bench->device.name, unit, "function", "form", target.text,
               shown(request->beside).text, "ratio");
    }
}

// Mesa's CPU driver cannot be divided, and Intel's runtime gives all its threads to a part of the device.
static void keep_to_one_processor(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    setenv("LP_NUM_THREADS", "1", 0);
}

int main(int argc, char **argv)
{
    static struct request request;
    read_options(&request, argc, argv);
    if (!request.all_units)
        keep_to_one_processor();
    bool needs_device = !request.bench.hosts[OURS] || !request.bench.hosts[PEER];
    if (needs_device) {
        open_device(&request.bench.device, request.device, !request.all_units);
        request.bench.queue = create_queue(&request.bench.device);
    } else {
        append(request.bench.device.name, sizeof request.bench.device.name, "the host");
    }
    print_heading(&request);
    for (int i = 0; i < request.form_count; i++)
        time_form(&request, request.forms[i]);
    if (request.json) {
        json_end_array(&json);
        json_end_object(&json);
    }
    finish_stdout();
    if (!request.rows && !request.missing && !request.bench.device.only_compiles)
        die("nothing was timed: no chosen function has such a form on %s", request.bench.device.name);
    if (needs_device) {
        clReleaseCommandQueue(request.bench.queue);
        close_device(&request.bench.device);
    }
    return request.missing != 0;
}
