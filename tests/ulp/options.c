#include "options.h"
#include "cuda_device.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: clcspv-ulp [OPTION]... [FUNCTION|GROUP]...\n"
    "Measures the error of OpenCL builtins on a device, against MPFR. Fails if a limit is broken.\n"
    "Groups: math, common, geometric, half, native, and core for the 40 by which speed is judged.\n"
    "\n"
    "What to measure\n"
    "  --target NAME|FILE   a target's library (default generic); may be repeated\n"
    "  --software           use the library's code even where the target keeps the function native\n"
    "  --own                the device's own builtins, called from SPIR-V\n"
    "  --source             the device's own builtins, called from OpenCL C\n"
    "  --device TEXT        the first device with TEXT in its or its platform's name\n"
    "  --device cuda[:DIR]  NVIDIA's driver, keeping PTX in DIR; ptx:DIR only writes it, and needs no GPU\n"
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
    "  --exhaustive         all 2^32 inputs of the float functions of one argument\n"
    "  --at 'X Y ...'       only this input; prints its result\n"
    "  --shard I/N          only every Nth function, from the Ith on\n"
    "  --jobs N             threads for --exhaustive (default one a core)\n"
    "\n"
    "Judging and output\n"
    "  --limit ours|opencl  default: ours for a target, OpenCL's for the device's own builtins\n"
    "  --max-ulp N          N ULP for each full-precision function that OpenCL allows to be inexact\n"
    "  --relaxed            link as for -cl-fast-relaxed-math and judge by OpenCL's relaxed limits; where these\n"
    "                       apply, an error is a fraction of what they allow at its input\n"
    "  --flush              accept flushed subnormals (default for the own builtins of a device that flushes)\n"
    "  --no-screen          ask MPFR about every sampled input\n"
    "  --results FILE       keep results in FILE; resume from it, and skip functions whose code is unchanged\n"
    "  --plot FILE.svg      draw error against first argument, for one function and type\n"
    "  --json\n";

static void add_subject(struct options *options, const char *target, bool source)
{
    if (options->subject_count == MAX_SUBJECTS)
        fail_usage("at most %d targets fit in one run", MAX_SUBJECTS);
    options->subjects[options->subject_count++] = (struct subject){.target = target, .source = source};
}

static void read_shard(struct options *options, char *text)
{
    char *slash = strchr(text, '/');
    if (!slash)
        fail_usage("--shard takes I/N, not '%s'", text);
    *slash = '\0';
    options->shards = (unsigned)parse_count("--shard", slash + 1, 1, 100000);
    options->shard = (unsigned)parse_count("--shard", text, 1, options->shards) - 1;
}

static const char *one_of(const char *option, const char *text, const char *choices)
{
    if (!listed(choices, text))
        fail_usage("%s takes one of %s, not '%s'", option, choices, text);
    return text;
}

static void check_rewriting(const struct options *options)
{
    for (int i = 0; i < options->subject_count; i++)
        if ((options->worst_device || options->model) && options->subjects[i].source)
            fail_usage("%s rewrites SPIR-V, so it does not go with --source",
                       options->model ? "--model" : "--worst-device");
    if ((options->worst_device || options->model) && names_cuda(options->device))
        fail_usage("--worst-device and --model need an OpenCL device");
    if (options->worst_device && options->model)
        fail_usage("give --worst-device or --model, not both");
}

static void check_combination(const struct options *options)
{
    if (options->exhaustive && (options->at || options->plot || options->search || options->no_screen))
        fail_usage("--exhaustive goes with none of --at, --plot, --search and --no-screen");
    if (options->exhaustive && !listed(options->types, "float"))
        fail_usage("--exhaustive is for float; half functions of one argument always get every input");
    if (options->subjects[0].relaxed && (options->exhaustive || options->limit || options->max_ulp > 0))
        fail_usage("--relaxed goes with none of --exhaustive, --limit and --max-ulp");
    if (options->limit && options->max_ulp > 0)
        fail_usage("give --limit or --max-ulp, not both");
    if (options->results && (options->at || options->plot))
        fail_usage("--results goes with neither --at nor --plot");
    if ((options->at || options->plot) && (options->name_count != 1 || !find_builtin(options->names[0])))
        fail_usage("--at and --plot need the name of one function");
    if (options->plot && (strchr(options->types, ',') || options->subject_count > 1))
        fail_usage("--plot needs one --type and one target");
    check_rewriting(options);
}

// Takes the options that need nothing but their place in the structure.
static void read_option(struct options *options, int letter)
{
    switch (letter) {
    case 'd':
        options->device = optarg;
        break;
    case 'y':
        options->types = parse_list("--type", optarg, ALL_TYPES);
        break;
    case 'w':
        options->widths = listed("base,some", optarg) ? optarg : parse_list("--width", optarg, ALL_WIDTHS);
        break;
    case 'p':
        options->spaces = parse_list("--space", optarg, ALL_SPACES);
        break;
    case 'n':
        options->samples = parse_count("--samples", optarg, 0, UINT64_C(1) << 48);
        break;
    case 'e':
        options->seed = parse_count("--seed", optarg, 0, UINT64_MAX);
        break;
    case 'j':
        options->jobs = (unsigned)parse_count("--jobs", optarg, 1, 1024);
        break;
    case 'l':
        options->limit = one_of("--limit", optarg, "ours,opencl");
        break;
    case 'm':
        options->max_ulp = parse_ulps(optarg);
        break;
    case 'W':
        options->worst_device = *one_of("--worst-device", optarg, "fused,unfused") == 'f' ? WORST_FUSED : WORST_UNFUSED;
        break;
    case 'M':
        options->model = one_of("--model", optarg, "nvidia,amdgcn");
        break;
    case 'S':
        read_shard(options, optarg);
        break;
    case 'a':
        options->at = optarg;
        break;
    case 'r':
        options->results = optarg;
        break;
    case 'P':
        options->plot = optarg;
        break;
    case 'c':
        options->search = true;
        break;
    case 'x':
        options->exhaustive = true;
        break;
    case 'f':
        options->may_flush = true;
        break;
    case 'N':
        options->no_screen = true;
        break;
    case 'J':
        options->json = true;
        break;
    case 'h':
        fputs(help, stdout);
        exit(0);
    default:
        fail_usage("bad option");
    }
}

struct options read_options(int argc, char **argv)
{
    // clang-format off
    static const struct option known[] = {
        {"target", 1, NULL, 't'}, {"software", 0, NULL, 's'}, {"own", 0, NULL, 'o'}, {"source", 0, NULL, 'O'},
        {"device", 1, NULL, 'd'}, {"build-options", 1, NULL, 'b'}, {"worst-device", 1, NULL, 'W'},
        {"type", 1, NULL, 'y'}, {"width", 1, NULL, 'w'}, {"space", 1, NULL, 'p'}, {"samples", 1, NULL, 'n'},
        {"seed", 1, NULL, 'e'}, {"search", 0, NULL, 'c'}, {"exhaustive", 0, NULL, 'x'}, {"at", 1, NULL, 'a'},
        {"shard", 1, NULL, 'S'}, {"jobs", 1, NULL, 'j'}, {"limit", 1, NULL, 'l'}, {"flush", 0, NULL, 'f'},
        {"no-screen", 0, NULL, 'N'}, {"results", 1, NULL, 'r'}, {"plot", 1, NULL, 'P'}, {"json", 0, NULL, 'J'},
        {"max-ulp", 1, NULL, 'm'}, {"relaxed", 0, NULL, 'R'}, {"model", 1, NULL, 'M'}, {"help", 0, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    // clang-format on
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    struct options options = {.types = ALL_TYPES,
                              .widths = ALL_WIDTHS,
                              .spaces = ALL_SPACES,
                              .samples = 20000,
                              .shards = 1,
                              .jobs = cores > 0 ? (unsigned)cores : 1};
    bool software = false;
    bool relaxed = false;
    const char *build_options = "";
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (letter == 't' || letter == 'o' || letter == 'O')
            add_subject(&options, letter == 't' ? optarg : NULL, letter == 'O');
        else if (letter == 's')
            software = true;
        else if (letter == 'R')
            relaxed = true;
        else if (letter == 'b')
            build_options = optarg;
        else
            read_option(&options, letter);
    }
    if (!options.subject_count)
        add_subject(&options, "generic", false);
    for (int i = 0; i < options.subject_count; i++) {
        options.subjects[i].software = software;
        options.subjects[i].relaxed = relaxed;
        options.subjects[i].options = build_options;
    }
    options.names = argv + optind;
    options.name_count = argc - optind;
    check_selection(options.names, options.name_count);
    check_combination(&options);
    return options;
}
