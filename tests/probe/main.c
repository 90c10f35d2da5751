// clcspv-probe: measures a device and writes its profile.
#include "probe.h"

#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char tool_name[] = "clcspv-probe";

static const char help[] =
    "Usage: clcspv-probe [OPTION]... [FUNCTION|GROUP]...\n"
    "Measures a device's arithmetic and builtins, and writes a commented profile: the best base target, and for each\n"
    "function and type the faster of the base's code and the device's, within a limit. Other functions stay as in the "
    "base.\n"
    "Groups: math, common, geometric, half, native, and core for the 40 by which speed is judged.\n"
    "\n"
    "  -o FILE.ini      default: standard output\n"
    "  --max-ulp N      N ULP for each full-precision function that OpenCL allows to be inexact; default: OpenCL's "
    "limits\n"
    "  --flush          accept builtins that flush subnormals\n"
    "  --device TEXT    the first device with TEXT in its or its platform's name\n"
    "  --base NAME      this base target, if the device has what it assumes\n"
    "  --type LIST      of half,float,double (default all)\n"
    "  --samples N      random inputs that confirm a builtin of the device (default 100000)\n"
    "  --seed N\n";

// Gives the output's path, or NULL.
static const char *read_arguments(int argc, char **argv, struct probe *probe)
{
    // clang-format off
    static const struct option known[] = {
        {"output", 1, NULL, 'o'}, {"max-ulp", 1, NULL, 'm'}, {"flush", 0, NULL, 'f'}, {"device", 1, NULL, 'd'},
        {"base", 1, NULL, 'b'}, {"type", 1, NULL, 'y'}, {"samples", 1, NULL, 'n'}, {"seed", 1, NULL, 'e'},
        {"help", 0, NULL, 'h'}, {NULL, 0, NULL, 0},
    };
    // clang-format on
    struct options *options = &probe->options;
    // Not clcspv-ulp's default seed, so that it checks a profile on other inputs.
    *options = (struct options){
        .types = ALL_TYPES, .limit = "opencl", .samples = 100000, .seed = 1000, .shards = 1, .jobs = 1};
    const char *output = NULL;
    for (int letter; (letter = getopt_long(argc, argv, "o:h", known, NULL)) != -1;) {
        switch (letter) {
        case 'o':
            output = strcmp(optarg, "-") ? optarg : NULL;
            break;
        case 'm':
            options->max_ulp = parse_ulps(optarg);
            options->limit = NULL;
            break;
        case 'f':
            options->may_flush = true;
            break;
        case 'd':
            options->device = optarg;
            break;
        case 'b':
            probe->base = optarg;
            break;
        case 'y':
            options->types = parse_list("--type", optarg, ALL_TYPES);
            break;
        case 'n':
            options->samples = parse_count("--samples", optarg, 1, UINT32_MAX);
            break;
        case 'e':
            options->seed = parse_count("--seed", optarg, 0, UINT64_MAX);
            break;
        case 'h':
            fputs(help, stdout);
            exit(0);
        default:
            fail_usage("bad option");
        }
    }
    options->names = argv + optind;
    options->name_count = argc - optind;
    check_selection(options->names, options->name_count);
    return output;
}

// Before the minutes of measuring, not after.
static void check_output(const char *path)
{
    char copy[FILENAME_MAX] = "";
    append(copy, sizeof copy, "%s", path);
    if (access(dirname(copy), W_OK) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
}

// Tries the bases from the best on. Gives the first under which every function has a choice, or else the last.
static const char *choose(struct probe *probe, bool *complete)
{
    struct candidate *end = probe->candidates + probe->candidate_count;
    for (struct candidate *c = probe->candidates;; c++) {
        bool last = c + 1 == end || *c[1].refusal || strcmp(c->name, "generic") == 0;
        *complete = probe_builtins(probe, c->name, last);
        if (*complete || last)
            return c->name;
        append(c->refusal, LINE_SIZE, "one of its functions breaks the limit here");
    }
}

int main(int argc, char **argv)
{
    size_t size = sizeof(struct probe) + builtin_count * TYPE_COUNT * sizeof(struct finding);
    struct probe *probe = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (probe == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        fail("out of memory");
    const char *output = read_arguments(argc, argv, probe);
    if (output)
        check_output(output);
    double load = 0;
    probe->busy = getloadavg(&load, 1) == 1 && load > (double)sysconf(_SC_NPROCESSORS_ONLN);
    if (probe->busy)
        fprintf(stderr, "Warning: the machine is busy (load %.1f), so the slower code may be chosen\n", load);
    find_facts(probe);
    rank_bases(probe);
    bool complete = false;
    const char *base = choose(probe, &complete);

    struct draft draft = output ? open_draft(output) : (struct draft){.file = stdout};
    write_profile(draft.file, probe, base);
    if (output)
        finish_draft(&draft);
    else if (fflush(stdout) || ferror(stdout))
        fail("cannot write the profile");
    if (!complete)
        fail("for some functions nothing meets the limit on this device; the profile's comments name them");
    return 0;
}
