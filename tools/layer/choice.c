// Chooses the library and the options for a build on a device.
#include "api/library.h"
#include "check/way.h"
#include "env/options.h"
#include "layer/check.h"

#include <pthread.h>
#include <stdlib.h>

// Whether this process meets the device with this road and these options for the first time.
static bool is_news(const struct question *q)
{
    char *key = NULL;
    return asprintf(&key, "%p %d%s", (void *)q->device, q->road, q->options) >= 0 && is_first_time(key);
}

// `way` is NULL under a target that does not promise generic's bits.
static void explain(const struct question *q, const struct findings *found, const struct way *way,
                    const clcspv_library *library)
{
    if (!is_news(q))
        return;
    char *name = device_text(q->device, CL_DEVICE_NAME, NULL);
    char *how = NULL;
    if (!way)
        explain_assumptions(name ? name : "the device", found, library);
    else if (asprintf(&how, "%s%s%s", q->road == SOURCE_ROAD ? ", from source" : "", *q->options ? ", with" : "",
                      q->options) >= 0) {
        explain_faults(name ? name : "the device", found);
        explain_way(name ? name : "the device", how, found, way);
        free(how);
    }
    free(name);
}

static clcspv_library *fma_libraries[2];

static void open_fma_libraries(void)
{
    for (size_t i = 0; i < COUNT_OF(fma_libraries); i++)
        clcspv_library_open("fma", i ? 64 : 32, &fma_libraries[i], NULL);
}

// Only a GPU needs it, so it is opened late. NULL if it is not installed.
static const clcspv_library *fma_library(bool is_wide)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_fma_libraries);
    return fma_libraries[is_wide];
}

#define POCL "Portable Computing Language"

static struct way check_way(const struct question *q, bool may_flush, bool calls_intrinsics)
{
    struct findings found = check_findings(q, calls_intrinsics);
    struct way way = find_way(&found, session()->ieee[q->is_wide], may_flush);
    way.suits_fma = way.suits_fma && q->road == SPIRV_ROAD && fma_library(q->is_wide);
    explain(q, &found, &way, NULL);
    return way;
}

// Whether the program has a builtin, such as fma, that only `first` leaves to the device.
static bool needs_more(const struct builtin_set *used, const struct builtin_set *first,
                       const struct builtin_set *second)
{
    bool needs = false;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++)
        needs |= (used->types[i] & first->types[i] & ~second->types[i]) != 0;
    return needs;
}

static void choose_generic_way(const struct question *q, struct choice *choice)
{
    bool calls_intrinsics = choice->options->calls_intrinsics;
    const struct session *s = session();
    struct way way = check_way(q, false, calls_intrinsics);
    bool may_flush = choice->flushes;
    char *flushing = NULL;
    choice->flushes = may_flush && asprintf(&flushing, " " FLUSH_OPTION "%s", q->options) >= 0;
    if (choice->flushes) {
        // The option only gives leave to flush. It is kept from a driver that would then need software for a builtin.
        struct question with_option = *q;
        with_option.options = flushing;
        struct way flushed = check_way(&with_option, true, calls_intrinsics);
        choice->flushes = !needs_more(q->used, &way.native, &flushed.native);
        way = choice->flushes ? flushed : way;
        free(flushing);
    }

    if (way.takes_ieee)
        choice->library = s->ieee[q->is_wide];
    else if (way.suits_fma)
        choice->library = fma_library(q->is_wide);
    choice->options->link.ignore_subnormals |= may_flush;
    follow_way(&way, s->ieee[q->is_wide], &choice->options->link);
    // PoCL's own are undefined for a constant NaN (tests/programs/cases/constant-nan.cl). The check cannot try that:
    // PoCL 3.1 would drop the rest of its kernel.
    if (is_on_platform(q->device, POCL))
        options_set_native(choice->options, "rint floor ceil trunc round", false, NULL);
}

// Intel's CPU runtime, which alone has this extension, is slow to compile inlined code and keeps a call in vector code.
static void suit_intel(const struct question *q, clcspv_options *options)
{
    if (!device_has_extension(q->device, "cl_intel_vec_len_hint"))
        return;
    struct findings found = check_findings(q, true);
    options->outlines = true;
    options->calls_intrinsics = passes_all(&found, RIGHT);
}

bool begin_choice(struct build *build, bool is_wide, struct choice *choice)
{
    const struct session *s = session();
    if (s->fault)
        return false;
    if (!s->libraries[is_wide]) {
        log_add(&build->log, "the target has no library for %u-bit pointers", is_wide ? 64 : 32);
        return false;
    }
    *choice = (struct choice){s->libraries[is_wide], clcspv_options_copy(s->options), build->flags & FLUSH_SUBNORMALS};
    if (!choice->options) {
        log_add(&build->log, "out of memory");
        return false;
    }
    struct link_options *link = &choice->options->link;
    link->relaxed_math |= (build->flags & RELAXED_MATH) != 0;
    link->correctly_rounded_division |= (build->flags & ROUNDED_DIVISION) != 0;
    link->ignore_subnormals |= choice->flushes;
    link->lacks_double = !device_has_extension(build->device, "cl_khr_fp64");
    link->soft_double &= link->lacks_double;
    size_t largest = 0;
    next.clGetDeviceInfo(build->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof largest, &largest, NULL);
    if (!link->max_work_group_size)
        link->max_work_group_size = (uint32_t)largest;
    return true;
}

void choose_way(const struct question *question, struct choice *choice)
{
    bool can_check = session()->ieee[question->is_wide];
    struct findings found = {0};
    if (can_check) {
        suit_intel(question, choice->options);
        found = check_findings(question, choice->options->calls_intrinsics);
    }
    prevent_liberties(&found, choice->options);
    // PoCL 7.1 then gives the sine the last work-item's sign: tests/programs/cases/uneven-sines.cl.
    if (is_on_platform(question->device, POCL))
        choice->options->liberties |= SHARES_COUNTERS;
    // PoCL 7.1 vectorises a loop with sin and cos in it, but not one with sincos: utils/bench/kernels/scattering.cl.
    choice->options->link.keeps_sines_apart = is_on_platform(question->device, POCL);
    if (can_check && session()->has_generic_bits) {
        choose_generic_way(question, choice);
        return;
    }
    explain(question, &found, NULL, choice->library);
    choice->flushes &= !library_assumes(&choice->library->library, "subnormals");
}
