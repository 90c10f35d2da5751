// clcspv-bench: times builtins beside a peer, and prints the ratios.
#include "bench.h"
#include "cuda_device.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char tool_name[] = "clcspv-bench";

static const char help[] =
    "Usage: clcspv-bench [OPTION]... [FUNCTION|GROUP]...\n"
    "Times a target's builtins beside a peer's, interleaved. A ratio is our time over the peer's.\n"
    "Groups: math, common, geometric, half, native, and core (the default) for the 40 by which speed is judged.\n"
    "\n"
    "  --target NAME|FILE   the library to time (default cpu), or 'device' for the device's own builtins\n"
    "  --beside PEER        device (the default), another target, 'full' for the full-precision function of a\n"
    "                       half_, native_ or fast_ one, or 'none'\n"
    "  --form LIST          such as float,float4,double4,half (default float,float8)\n"
    "  --arguments KIND     ordinary (the default), huge or special\n"
    "  --build-time         time linking, the driver's build and the first launch instead\n"
    "  --keep-native        leave the function under test native if the target does\n"
    "  --source             call the device's own builtins from OpenCL C, not from SPIR-V\n"
    "  --loop               the same, repeating the call in a loop inside the kernel\n"
    "  --rounds N           default 9\n"
    "  --all-units          use the whole device, not one compute unit\n"
    "  --device TEXT        the first device with TEXT in its or its platform's name\n"
    "  --device cuda[:DIR]  NVIDIA's driver, keeping PTX in DIR; ptx:DIR only writes it, and needs no GPU\n"
    "  --build-options TEXT passed to the driver\n"
    "  --json\n";

enum { MAX_FORMS = 18 };

struct request {
    struct bench bench;
    struct form forms[MAX_FORMS];
    int form_count;
    char *const *names;
    int name_count;
    const char *device;
    const char *beside;
    bool all_units;
    bool json;
    int rows;
    int missing;
};

static void read_forms(struct request *request, const char *list)
{
    char choices[256] = "";
    request->form_count = 0;
    for (struct form form = {find_builtin("exp"), HALF, 1, PRIVATE}; form.type < TYPE_COUNT; form.type++) {
        for (form.width = 1; form.width <= 16; form.width++) {
            char name[NAME_SIZE];
            if (!has_width(form.builtin, form.width))
                continue;
            type_name(name, &form, 'r');
            append(choices, sizeof choices, "%s%s", *choices ? "," : "", name);
            if (listed(list, name))
                request->forms[request->form_count++] = form;
        }
    }
    parse_list("--form", list, choices);
}

static enum arguments read_arguments(const char *text)
{
    static const char *const names[] = {"ordinary", "huge", "special"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (!strcmp(text, names[i]))
            return (enum arguments)i;
    fail_usage("--arguments takes ordinary, huge or special, not '%s'", text);
}

static void choose_subjects(struct request *request, struct subject common, const char *target)
{
    struct bench *bench = &request->bench;
    bench->beside_full = !strcmp(request->beside, "full");
    bench->alone = !strcmp(request->beside, "none");
    const char *names[SIDES] = {target, bench->beside_full || bench->alone ? target : request->beside};
    for (int i = 0; i < SIDES; i++) {
        bench->subjects[i] = common;
        if (!strcmp(names[i], "device"))
            continue;
        if (common.looping && !names_cuda(request->device))
            fail_usage("--loop is only for the device's own builtins, on both sides");
        bench->subjects[i].target = names[i];
        bench->subjects[i].source = false;
    }
}

static void read_options(struct request *request, int argc, char **argv)
{
    // clang-format off
    static const struct option known[] = {
        {"target", 1, NULL, 't'}, {"beside", 1, NULL, 'p'}, {"form", 1, NULL, 'f'}, {"arguments", 1, NULL, 'a'},
        {"build-time", 0, NULL, 'B'}, {"keep-native", 0, NULL, 'k'}, {"source", 0, NULL, 's'}, {"loop", 0, NULL, 'l'},
        {"rounds", 1, NULL, 'r'}, {"all-units", 0, NULL, 'u'}, {"device", 1, NULL, 'd'},
        {"build-options", 1, NULL, 'b'}, {"json", 0, NULL, 'J'}, {"help", 0, NULL, 'h'}, {NULL, 0, NULL, 0},
    };
    // clang-format on
    static char core[] = "core";
    static char *const default_names[] = {core};
    struct subject common = {.software = true, .options = ""};
    const char *target = "cpu";
    const char *forms = NULL;
    request->beside = "device";
    request->bench.rounds = 9;
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (letter) {
        case 't':
            target = optarg;
            break;
        case 'p':
            request->beside = optarg;
            break;
        case 'f':
            forms = optarg;
            break;
        case 'a':
            request->bench.arguments = read_arguments(optarg);
            break;
        case 'B':
            request->bench.build_time = true;
            break;
        case 'k':
            common.software = false;
            break;
        case 's':
            common.source = true;
            break;
        case 'l':
            common.source = common.looping = true;
            break;
        case 'r':
            request->bench.rounds = (int)parse_count("--rounds", optarg, 1, MAX_ROUNDS);
            break;
        case 'u':
            request->all_units = true;
            break;
        case 'd':
            request->device = optarg;
            break;
        case 'b':
            common.options = optarg;
            break;
        case 'J':
            request->json = true;
            break;
        case 'h':
            fputs(help, stdout);
            exit(0);
        default:
            fail_usage("bad option");
        }
    }
    // Without a loop in the kernel, a GPU would be timed on its memory.
    bool cuda = names_cuda(request->device);
    if (cuda && request->bench.build_time)
        fail_usage("--build-time needs an OpenCL device");
    common.looping |= cuda;
    const char *usual_forms = cuda ? "float,double" : "float,float8";
    read_forms(request, forms ? forms : usual_forms);
    choose_subjects(request, common, target);
    request->names = optind < argc ? argv + optind : default_names;
    request->name_count = optind < argc ? argc - optind : 1;
    check_selection(request->names, request->name_count);
}

static void print_row(struct request *request, const char *name, const char *form, const struct comparison *c,
                      bool native)
{
    if (request->json) {
        printf("%s\n{\"function\": \"%s\", \"form\": \"%s\", \"native\": %s, \"ours\": %.4g", request->rows ? "," : "",
               name, form, native ? "true" : "false", c->time[OURS]);
        if (!request->bench.alone)
            printf(", \"peer\": %.4g, \"ratio\": %.4g", c->time[PEER], c->ratio);
        if (!request->bench.alone && c->high > 0)
            printf(", \"low\": %.4g, \"high\": %.4g", c->low, c->high);
        printf("}");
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

// Times every chosen function in one form, and closes with their geometric mean.
static void time_form(struct request *request, struct form form)
{
    const struct bench *bench = &request->bench;
    char form_name[NAME_SIZE];
    type_name(form_name, &form, 'r');
    if (!bench->device.has_type[form.type]) {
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
            !(form.builtin->types >> form.type & 1) || !has_width(form.builtin, form.width))
            continue;
        uint64_t hash = 0;
        enum origin origin = find_origin(&bench->subjects[OURS], &bench->device, &forms[OURS], &hash);
        if (origin == MISSING || find_origin(&bench->subjects[PEER], &bench->device, &forms[PEER], &hash) == MISSING) {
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
    const char *const fields[][2] = {{"device", bench->device.name},
                                     {"target", subject_name(bench->subjects)},
                                     {"beside", request->beside},
                                     {"unit", unit}};
    for (size_t i = 0; request->json && i < COUNT(fields); i++) {
        printf("%s\"%s\": ", i ? ", " : "{", fields[i][0]);
        print_json_string(fields[i][1]);
    }
    if (request->json)
        printf(", \"results\": [");
    else if (bench->alone)
        printf("%s; %s\n%-15s %-8s %9s\n", bench->device.name, unit, "function", "form", fields[1][1]);
    else
        printf("%s; %s\n%-15s %-8s %9s %9s %7s  quartiles\n", bench->device.name, unit, "function", "form",
               fields[1][1], request->beside, "ratio");
}

int main(int argc, char **argv)
{
    static struct request request;
    read_options(&request, argc, argv);
    // Mesa's CPU driver cannot be divided, but takes its number of threads from the environment.
    if (!request.all_units)
        setenv("LP_NUM_THREADS", "1", 0);
    open_device(&request.bench.device, request.device, !request.all_units);
    request.bench.queue = create_queue(&request.bench.device);
    print_heading(&request);
    for (int i = 0; i < request.form_count; i++)
        time_form(&request, request.forms[i]);
    if (request.json)
        printf("\n]}\n");
    if (fflush(stdout) || ferror(stdout))
        fail("cannot write the report");
    if (!request.rows && !request.missing && !request.bench.device.only_compiles)
        fail("nothing was timed: no chosen function has such a form on %s", request.bench.device.name);
    clReleaseCommandQueue(request.bench.queue);
    close_device(&request.bench.device);
    return request.missing != 0;
}
