#include "layers/opencl/building/choice.h"

#include "api/library.h"
#include "layers/check/way.h"
#include "layers/opencl/building/check.h"
#include "layers/opencl/soft_double.h"
#include "layers/opencl/workarounds.h"

#include <pthread.h>
#include <stdlib.h>

// Once for each device, road and string of options. `way` is NULL under a target that does not give generic's results.
static void explain(const struct circumstances *given, const struct findings *found, const struct way *way)
{
    if (!settings()->is_verbose || !is_first_time("%p %d%s", (void *)given->device, given->road, given->options))
        return;
    struct device_name name = name_of(given->device);
    explain_liberties(name.text, found);
    char how[MAX_LINE];
    snprintf(how, sizeof how, "%s%s%s", given->road == SOURCE_ROAD ? ", from source" : "",
             *given->options ? ", with" : "", given->options);
    if (way)
        explain_way(name.text, how, found, way);
}

static clcspv_library *fma_libraries[2];

static void open_fma_libraries(void)
{
    for (size_t i = 0; i < COUNT_OF(fma_libraries); i++)
        clcspv_library_open("fma", i ? 64 : 32, &fma_libraries[i], NULL);
}

// The library of the target fma, which only a GPU needs. NULL if that target is not installed.
static const clcspv_library *fma_library(bool is_wide)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_fma_libraries);
    return fma_libraries[is_wide];
}

static struct way check_way(const struct circumstances *given, bool may_flush, bool calls_intrinsics)
{
    struct findings found = check_findings(given, calls_intrinsics);
    struct way way = find_way(&found, session()->ieee[given->is_wide], may_flush);
    way.suits_fma = way.suits_fma && given->road == SPIRV_ROAD && fma_library(given->is_wide);
    explain(given, &found, &way);
    return way;
}

// Whether the program calls a builtin, such as fma, that is native in `first` but not in `second`.
static bool needs_more(const struct builtin_set *used, const struct builtin_set *first,
                       const struct builtin_set *second)
{
    bool needs = false;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++)
        needs |= (used->types[i] & first->types[i] & ~second->types[i]) != 0;
    return needs;
}

static void choose_generic_way(const struct circumstances *given, struct choice *choice)
{
    bool calls_intrinsics = choice->options->calls_intrinsics;
    const struct session *s = session();
    struct way way = check_way(given, false, calls_intrinsics);
    bool may_flush = choice->flushes;
    char *flushing = NULL;
    choice->flushes = may_flush && asprintf(&flushing, " " FLUSH_OPTION "%s", given->options) >= 0;
    if (choice->flushes) {
        // FLUSH_OPTION only permits flushing, so it is kept from a driver that would then need software for a builtin.
        struct circumstances with_option = *given;
        with_option.options = flushing;
        struct way flushed = check_way(&with_option, true, calls_intrinsics);
        choice->flushes = !needs_more(given->used, &way.native, &flushed.native);
        way = choice->flushes ? flushed : way;
        free(flushing);
    }

    if (way.takes_ieee)
        choice->library = s->ieee[given->is_wide];
    else if (way.suits_fma)
        choice->library = fma_library(given->is_wide);
    choice->options->link.ignore_subnormals |= may_flush;
    follow_way(&way, s->ieee[given->is_wide], &choice->options->link);
    if (needs_workaround(given->device, AVOID_NATIVE_ROUNDING))
        options_set_native(choice->options, "rint floor ceil trunc round", false, NULL);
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
    if (link->soft_double && !emulates_double(build->device))
        log_add(&build->losses,
                "a program's own doubles need the SPIR-V road, so here --soft-double serves only correct rounding");
    size_t largest = 0;
    next.clGetDeviceInfo(build->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof largest, &largest, NULL);
    if (!link->max_work_group_size)
        link->max_work_group_size = (uint32_t)largest;
    return true;
}

void fit_to_device(const struct circumstances *given, struct choice *choice, clcspv_log *losses)
{
    clcspv_options *options = choice->options;
    bool can_check = session()->ieee[given->is_wide];
    if (can_check && needs_workaround(given->device, OUTLINE_AND_CALL_INTRINSICS)) {
        struct findings with_intrinsics = check_findings(given, true);
        options->outlines = true;
        options->calls_intrinsics = passes_all(&with_intrinsics, RIGHT);
    }
    struct findings found = can_check ? check_findings(given, options->calls_intrinsics) : (struct findings){0};
    note_device_faults(name_of(given->device).text, &found, losses);
    prevent_liberties(&found, options);
    options->liberties |= needs_workaround(given->device, HIDE_LOOP_COUNTERS) ? SHARES_COUNTERS : 0;
    options->link.keeps_sines_apart = needs_workaround(given->device, KEEP_SINES_APART);
    if (can_check && session()->has_generic_bits) {
        choose_generic_way(given, choice);
        return;
    }
    explain(given, &found, NULL);
    choice->flushes &= !library_assumes(&choice->library->library, "subnormals");
}
