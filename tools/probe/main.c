// clcspv-probe: measures a device and writes its profile.
#include "measure/flags.h"
#include "probe/probe.h"

#include <errno.h>
#include <limits.h>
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
    "  --device vulkan[:TEXT]  the same among Vulkan's devices\n"
    "  --base NAME      this base target, if the device has what it assumes\n"
    "  --type LIST      of half,float,double (default all)\n"
    "  --samples N      random inputs that confirm a builtin of the device (default 100000)\n"
    "  --seed N\n";

// A profile takes a relative folder from its own place, which need not be here. It has no way to quote a name.
static const char *base_for_profile(const char *given)
{
    static char folder[PATH_MAX];
    if (strchr(given, '/') && !realpath(given, folder))
        die("cannot find %s: %s", given, strerror(errno));
    const char *base = *folder ? folder : given;
    if (strcmp(shown(base).text, base) != 0 || strstr(base, " #") || strstr(base, " ;"))
        die_usage("a profile cannot hold the name '%s' as its base: rename the folder", base);
    return base;
}

// Gives the output's path, or NULL.
static const char *read_arguments(int argc, char **argv, struct probe *probe)
{
    struct options *options = &probe->options;
    // Not clcspv-ulp's default seed, so that it checks a profile on other inputs.
    *options = (struct options){.types = ALL_TYPES, .samples = 100000, .seed = 1000, .shards = 1, .jobs = 1};
    const char *output = "-";
    const struct flag flags[] = {
        {"output", .text = &output, .letter = 'o'},
        {"max-ulp", .ulps = &options->max_ulp},
        {"flush", .on = &options->may_flush},
        {"device", .text = &options->device, .may_be_empty = true},
        {"base", .text = &probe->base},
        {"type", .text = &options->types, .list_of = ALL_TYPES},
        {"samples", .count = &options->samples, .least = 1, .most = UINT32_MAX},
        {"seed", .count = &options->seed, .most = UINT64_MAX},
        {0},
    };
    while (read_flag(argc, argv, flags, help))
        continue;
    options->limit = options->max_ulp > 0 ? NULL : "opencl";
    if (probe->base)
        probe->base = base_for_profile(probe->base);
    options->names = argv + optind;
    options->name_count = argc - optind;
    check_selection(options->names, options->name_count);
    return strcmp(output, "-") != 0 ? output : NULL;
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
        die("out of memory");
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

    // A profile that breaks its limit must not take the place of one that may be in use.
    bool keep_old = output && !complete && access(output, F_OK) == 0;
    if (output && !keep_old) {
        struct draft draft;
        open_draft(&draft);
        write_profile(draft.file, probe, base);
        finish_draft(&draft, output);
    } else {
        write_profile(stdout, probe, base);
        finish_stdout();
    }
    if (!complete)
        die("for some functions nothing meets the limit on this device; the profile's comments name them%s",
            keep_old ? ". It went to standard output, and the old file stays" : "");
    return 0;
}
