#include "ulp/options.h"
#include "measure/cuda_device.h"
#include "measure/flags.h"
#include "measure/vulkan_device.h"

#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: clcspv-ulp [OPTION]... [FUNCTION|GROUP]...\n"
    "Measures the error of OpenCL builtins on a device, against MPFR. Fails if a limit is broken.\n"
    "Groups: math, common, geometric, half, native, and core for the 40 by which speed is judged.\n"
    "\n"
    "What to measure\n"
    "  --target NAME|FILE   a target's library (default generic); may be repeated\n"
    "  --software           use the library's code even where the target keeps the function native\n" SWITCHES_HELP
    "  --own                the device's own builtins, called from SPIR-V\n"
    "  --source             the device's own builtins, called from OpenCL C\n"
    "  --device TEXT        the first device with TEXT in its or its platform's name\n"
    "  --device vulkan[:TEXT]  the same among Vulkan's devices, which run compute shaders\n"
    "  --device cuda[:DIR]  NVIDIA's driver, keeping PTX in DIR; ptx:DIR only writes it, and needs no GPU\n" HEADER_HELP
    "  --build-options TEXT passed to the driver\n"
    "  --worst-device MODE  flush subnormals and spoil division and square root; MODE is fused or unfused, for mad\n"
    "  --model GPU          put the approximate instructions of nvidia or amdgcn at their documented worst error\n"
    "  --type LIST          of half,float,double (default all that the device has)\n"
    "  --width LIST         of 1,2,3,4,8,16 (default all); 'base' is the scalar and the geometric vectors, which\n"
    "                       are what a library holds, and 'some' adds one vector form of each function\n"
    "  --space LIST         of private,global,local,generic, for output pointers (default all)\n"
    "\n"
    "Inputs\n"
    "  --samples N          random inputs, on top of the special and stored ones (default 20000)\n"
    "  --seed N\n"
    "  --search             then search around the worst inputs\n"
    "  --exhaustive         all inputs of the functions of one argument: in float, or with --type in half too;\n"
    "                       with --correctly-rounded, in half also those of two\n"
    "  --misses             with --exhaustive, print each float that fails and its nearest result\n"
    "  --at 'X Y ...'       only this input; prints its result\n"
    "  --shard I/N          only every Nth function, from the Ith on\n"
    "  --jobs N             threads for --exhaustive (default one a core)\n"
    "\n"
    "Judging and output\n"
    "  --same-as NAME|FILE  ask not MPFR but that target: every output must have its bits, with all NaNs as one\n"
    "  --limit ours|opencl  default: ours for a target, OpenCL's for the device's own builtins\n"
    "  --max-ulp N          N ULP for each full-precision function that OpenCL allows to be inexact\n"
    "  --relaxed            link as for -cl-fast-relaxed-math and judge by OpenCL's relaxed limits; where these\n"
    "                       apply, an error is a fraction of what they allow at its input\n"
    "  --flush              accept flushed subnormals (default for the own builtins of a device that flushes)\n"
    "  --no-screen          ask MPFR about every sampled input\n"
    "  --results FILE       keep results in FILE; resume from it, and skip functions whose code is unchanged\n"
    "  --list               run nothing: print each row's digests of code and conditions, as --results would store "
    "them\n"
    "  --plot FILE.svg      draw error against first argument, for one function and type\n"
    "  --json\n";

static void add_subject(struct options *options, const char *target, bool source)
{
    if (options->subject_count == MAX_SUBJECTS)
        die_usage("at most %d targets fit in one run", MAX_SUBJECTS);
    options->subjects[options->subject_count++] = (struct subject){.target = target, .source = source};
}

static void read_shard(struct options *options, const char *text)
{
    char first[NAME_SIZE] = "";
    size_t length = strcspn(text, "/");
    if (!text[length] || length >= sizeof first)
        die_usage("--shard takes I/N, not '%s'", text);
    append(first, sizeof first, "%.*s", (int)length, text);
    options->shards = (unsigned)parse_count("shard", text + length + 1, 1, 100000);
    options->shard = (unsigned)parse_count("shard", first, 1, options->shards) - 1;
}

static void check_rewriting(const struct options *options)
{
    for (int i = 0; i < options->subject_count; i++)
        if ((options->worst_device || options->model) && options->subjects[i].source)
            die_usage("%s rewrites SPIR-V, so it does not go with --source",
                      options->model ? "--model" : "--worst-device");
    if ((options->worst_device || options->model) && (names_cuda(options->device) || names_vulkan(options->device)))
        die_usage("--worst-device and --model need an OpenCL device");
    if (options->worst_device && options->model)
        die_usage("give --worst-device or --model, not both");
}

static void check_combination(const struct options *options)
{
    if (options->exhaustive && (options->at || options->plot || options->search || options->no_screen))
        die_usage("--exhaustive goes with none of --at, --plot, --search and --no-screen");
    if (options->exhaustive && !listed(options->types, "float") && !listed(options->types, "half"))
        die_usage("--exhaustive is for float and half");
    if (options->lists_misses && (!options->exhaustive || options->json || options->same_as.target))
        die_usage("--misses goes with --exhaustive, and with neither --json nor --same-as");
    if (options->list && (options->results || options->at || options->plot || options->json || options->device))
        die_usage("--list goes with none of --results, --at, --plot, --json and --device");
    if (options->subjects[0].relaxed && (options->exhaustive || options->limit || options->max_ulp > 0))
        die_usage("--relaxed goes with none of --exhaustive, --limit and --max-ulp");
    bool judges = options->limit || options->max_ulp > 0 || options->may_flush || options->no_screen;
    if (options->same_as.target && (judges || options->search || options->plot))
        die_usage("--same-as goes with none of --limit, --max-ulp, --flush, --no-screen, --search and --plot");
    if (options->limit && options->max_ulp > 0)
        die_usage("give --limit or --max-ulp, not both");
    if (options->results && (options->at || options->plot))
        die_usage("--results goes with neither --at nor --plot");
    if ((options->at || options->plot) && (options->name_count != 1 || !find_builtin(options->names[0])))
        die_usage("--at and --plot need the name of one function");
    if (options->plot && (strchr(options->types, ',') || options->subject_count > 1))
        die_usage("--plot needs one --type and one target");
    check_rewriting(options);
}

struct options read_options(int argc, char **argv)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t jobs = cores > 0 ? (uint64_t)cores : 1;
    struct options options = {.widths = ALL_WIDTHS, .spaces = ALL_SPACES, .samples = 20000};
    struct subject common = {.exact_formulas = true, .options = ""};
    const char *target = NULL;
    const char *same_as = NULL;
    const char *shard = "1/1";
    const struct flag flags[] = {
        {"target", .text = &target},
        {"software", .on = &common.software},
        {"header", .on = &common.header},
        {.name = "own"},
        {.name = "source"},
        {"device", .text = &options.device, .may_be_empty = true},
        {"build-options", .text = &common.options, .may_be_empty = true},
        {"worst-device", .text = &options.worst_device, .one_of = "fused,unfused"},
        {"model", .text = &options.model, .one_of = "nvidia,amdgcn"},
        {"type", .text = &options.types, .list_of = ALL_TYPES},
        {"width", .text = &options.widths},
        {"space", .text = &options.spaces, .list_of = ALL_SPACES},
        {"samples", .count = &options.samples, .most = UINT64_C(1) << 48},
        {"seed", .count = &options.seed, .most = UINT64_MAX},
        {"search", .on = &options.search},
        {"exhaustive", .on = &options.exhaustive},
        {"misses", .on = &options.lists_misses},
        {"at", .text = &options.at},
        {"shard", .text = &shard},
        {"jobs", .count = &jobs, .least = 1, .most = 1024},
        {"same-as", .text = &same_as},
        {"limit", .text = &options.limit, .one_of = "ours,opencl"},
        {"max-ulp", .ulps = &options.max_ulp},
        {"relaxed", .on = &common.relaxed},
        {"flush", .on = &options.may_flush},
        {"no-screen", .on = &options.no_screen},
        {"results", .text = &options.results},
        {"list", .on = &options.list},
        {"plot", .text = &options.plot},
        {"json", .on = &options.json},
        EACH_SWITCH(SWITCH_ROWS){0},
    };
    for (const char *name; (name = read_flag(argc, argv, flags, help));) {
        take_switch(&common, name);
        if (listed("target,own,source", name))
            add_subject(&options, strcmp(name, "target") == 0 ? target : NULL, strcmp(name, "source") == 0);
    }
    if (!options.subject_count)
        add_subject(&options, "generic", false);
    for (int i = 0; i < options.subject_count; i++) {
        common.target = options.subjects[i].target;
        common.source = options.subjects[i].source;
        options.subjects[i] = common;
    }
    options.same_as = common;
    options.same_as.target = same_as;
    options.same_as.source = false;
    if (!options.types)
        options.types = options.exhaustive ? "float" : ALL_TYPES;
    options.sweeps_pairs =
        options.exhaustive && !same_as && listed(options.types, "half") && rounds_correctly(options.subjects);
    if (!listed("base,some", options.widths))
        check_list("width", options.widths, ALL_WIDTHS);
    read_shard(&options, shard);
    options.jobs = (unsigned)jobs;
    options.names = argv + optind;
    options.name_count = argc - optind;
    check_selection(options.names, options.name_count);
    check_combination(&options);
    return options;
}

static bool is_selected(const struct options *options, const struct builtin *builtin)
{
    return selected(builtin, options->names, options->name_count) &&
           (takes_one_number(builtin) || !options->exhaustive || (options->sweeps_pairs && has_rounded_form(builtin)));
}

unsigned count_selected(const struct options *options, const struct builtin *end)
{
    unsigned count = 0;
    for (const struct builtin *builtin = builtins; builtin < end; builtin++)
        count += is_selected(options, builtin);
    return count;
}

bool is_chosen(const struct options *options, const struct builtin *builtin)
{
    return is_selected(options, builtin) && count_selected(options, builtin) % options->shards == options->shard;
}
