// Ranks the installed targets whose assumptions the device meets, by their speed on a few common functions.
#include "api/library.h"
#include "probe/probe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Another target must be this much faster to be worth giving up generic's same bits everywhere.
static const double WORTHWHILE = 0.95;

// The first assumption of a target that the device does not meet, or NULL.
static const char *unmet_assumption(const struct facts *facts, const clcspv_library *library)
{
    bool has_double = facts->device.has_type[DOUBLE];
    const struct arithmetic *f = &facts->arithmetic[FLOAT];
    const struct arithmetic *d = has_double ? &facts->arithmetic[DOUBLE] : f;
    const struct {
        const char *property;
        bool holds;
    } assumptions[] = {
        {"fma", f->fused && d->fused},
        {"subnormals", f->subnormals && d->subnormals},
        {"exact_division", f->division_error + d->division_error == 0},
        {"exact_sqrt", f->exact_sqrt && d->exact_sqrt},
        {"int64", facts->device.has_long},
        {"fp64", has_double},
    };
    for (size_t i = 0; i < COUNT_OF(assumptions); i++)
        if (library_assumes(&library->library, assumptions[i].property) && !assumptions[i].holds)
            return assumptions[i].property;
    return NULL;
}

static void time_candidate(struct probe *probe, const void *argument)
{
    static const char *const names[] = {"exp", "log", "sin", "pow"};
    struct candidate *candidate = &probe->candidates[*(const int *)argument];
    struct subject subject = {.target = candidate->name, .options = ""};
    struct subject generic = {.target = "generic", .options = ""};
    struct suite suite;
    open_suite(&suite, &probe->options);
    suite.options.types = ALL_TYPES;
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct row row;
        plan_forms(&suite, &row, &subject, find_builtin(names[i]), FLOAT, false);
        if (!passes(&suite, &row, 2000, false))
            die("its %s breaks the limit here", names[i]);
        sum += log(race(&suite, &subject, &generic, row.forms[0]).ratio);
    }
    candidate->time = exp(sum / (double)(int)COUNT_OF(names));
}

static void consider_target(struct probe *probe, const char *name, clcspv_log *log)
{
    int index = probe->candidate_count++;
    struct candidate *candidate = &probe->candidates[index];
    append(candidate->name, sizeof candidate->name, "%s", name);
    candidate->time = 1;
    clcspv_library *library = NULL;
    if (clcspv_library_open(name, probe->facts.device.address_bits, &library, log) != CLCSPV_OK)
        die("%.*s", (int)strcspn(clcspv_log_text(log), "\n"), clcspv_log_text(log));
    const char *unmet = unmet_assumption(&probe->facts, library);
    clcspv_library_destroy(library);
    if (unmet && probe->base)
        die("%s cannot be the base: it assumes %s, which the device lacks", name, unmet);
    if (unmet) {
        append(candidate->refusal, LINE_SIZE, "it assumes %s", unmet);
    } else if (!probe->base && strcmp(name, "generic") != 0) {
        fprintf(stderr, "Timing the target %s\n", shown(name).text);
        run_child(time_candidate, probe, &index, candidate->refusal);
    }
}

static double score(const struct candidate *candidate)
{
    return *candidate->refusal ? INFINITY : strcmp(candidate->name, "generic") == 0 ? WORTHWHILE : candidate->time;
}

static int compare_candidates(const void *a, const void *b)
{
    return (score(a) > score(b)) - (score(a) < score(b));
}

void rank_bases(struct probe *probe)
{
    clcspv_log *log = clcspv_log_create();
    char *names = NULL;
    if (probe->base)
        consider_target(probe, probe->base, log);
    else if (clcspv_list_targets(&names, log) != CLCSPV_OK || !*names)
        die("no target is installed");
    for (char *rest = names; rest && *rest && probe->candidate_count < MAX_TARGETS;)
        consider_target(probe, strsep(&rest, "\n"), log);
    qsort(probe->candidates, (size_t)probe->candidate_count, sizeof *probe->candidates, compare_candidates);
    clcspv_free(names);
    clcspv_log_destroy(log);
}
