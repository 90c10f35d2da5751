// Chooses the cheapest way to generic's bits on a device: ieee's library if the check finds all that it assumes, and
// else generic's, with those instructions left to the device that passed.
#include "api/library.h"
#include "env/options.h"
#include "layer/check/check.h"

#include <stdlib.h>

#define ARITHMETIC "OpFAdd OpFSub OpFMul"
#define EACH_WAY(prefix)                                                                                               \
    " " prefix "Equal " prefix "NotEqual " prefix "LessThan " prefix "LessThanEqual " prefix "GreaterThan " prefix     \
    "GreaterThanEqual"

static const struct {
    const char *title;
    const char *items;  // the instructions that stay the device's only if this holds
    bool is_operator;   // -cl-denorms-are-zero waives their subnormals
    bool crosses_types; // a fault in one type counts for all
} facts[FACT_COUNT] = {
    [ROUNDING] = {"rounding of + - *", ARITHMETIC " OpFNegate", true, false},
    [ORDER] = {"no fusing or reordering", ARITHMETIC, true, false},
    [ZEROS] = {"no folding of x * 0 and x + 0", ARITHMETIC, true, false},
    [COMPARISONS] = {"comparisons", EACH_WAY("OpFOrd") EACH_WAY("OpFUnord"), true, false},
    [DIVISION] = {"division", "OpFDiv", true, false},
    [FMA] = {"fused fma", "fma", false, false},
    [ROOTS] = {"square root", "sqrt", false, false},
    [INTEGERS] = {"rounding to integers", "rint floor ceil trunc round", false, false},
    [SIGNS] = {"signs", "fabs copysign", false, false},
    [EXTREMES] = {"minimum and maximum", "fmin fmax", false, false},
    [CONVERSIONS] = {"conversions",
                     "OpFConvert FPRoundingMode SaturatedConversion vload_half vstore_half vstore_half_r", false, true},
    [LONG_CONVERSIONS] = {"conversions from long", "OpConvertSToF OpConvertUToF", false, true},
    [HALF_VECTORS] = {"loads and stores of half vectors", HALF_VECTOR_MOVES, false, false},
};

static const struct shape shapes[CHECKED_TYPES] = {
    {KIND_FLOAT, 16, .lanes = 1}, {KIND_FLOAT, 32, .lanes = 1}, {KIND_FLOAT, 64, .lanes = 1}};

static struct builtin_set find_unfit(const struct findings *found, bool may_flush)
{
    struct builtin_set unfit = {0};
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        struct builtin_set items = {0};
        builtin_set_parse(&items, facts[fact].items, NULL);
        uint8_t types = 0;
        for (enum checked_type type = 0; type < CHECKED_TYPES; type++) {
            enum verdict v = facts[fact].crosses_types ? worst_verdict(found, fact, 0) : found->verdicts[type][fact];
            if (v != RIGHT && !(v == WRONG_WITH_SUBNORMALS && may_flush && facts[fact].is_operator))
                types |= facts[fact].crosses_types ? UINT8_MAX : builtin_set_type(shapes[type]);
        }
        for (size_t i = 0; i < BUILTIN_LIMIT; i++)
            unfit.types[i] |= items.types[i] & types;
    }
    return unfit;
}

// Whether this process meets the device with this road and these options for the first time.
static bool is_news(const struct question *q)
{
    char *key = NULL;
    return asprintf(&key, "%p %d%s", (void *)q->device, q->road, q->options) >= 0 && is_first_time(key);
}

static void explain(const struct question *q, const struct findings *found, bool takes_ieee)
{
    static const char *const words[] = {"not tried", "right", "wrong with subnormals", "wrong"};
    char *name = device_text(q->device, CL_DEVICE_NAME, NULL);
    const char *shown = name ? name : "the device";
    if (worst_verdict(found, ROUNDING, CHECKED_FLOAT) == WRONG)
        warn("%s does not round + - * to nearest, so its results can differ from other devices'", shown);
    if (session()->is_verbose) {
        tell("%s%s%s%s: the code of %s", shown, q->road == SOURCE_ROAD ? ", from source" : "",
             *q->options ? ", with" : "", q->options,
             takes_ieee ? "ieee" : "generic, with those of ieee's instructions that are right");
        for (enum fact fact = 0; fact < FACT_COUNT; fact++)
            tell("  %s: half %s, float %s, double %s", facts[fact].title, words[found->verdicts[CHECKED_HALF][fact]],
                 words[found->verdicts[CHECKED_FLOAT][fact]], words[found->verdicts[CHECKED_DOUBLE][fact]]);
    }
    free(name);
}

struct way {
    bool takes_ieee;
    bool keeps_subnormals;
    struct builtin_set native; // of ieee's list, what passed
};

static struct way find_way(const struct question *q, bool may_flush, bool calls_intrinsics,
                           const struct builtin_set *listed)
{
    const struct session *s = session();
    struct findings found = check_findings(q, calls_intrinsics);
    struct builtin_set unfit = find_unfit(&found, may_flush);
    struct way way = {s->may_change_library && passes_all(&found, RIGHT),
                      .keeps_subnormals = worst_verdict(&found, ROUNDING, CHECKED_FLOAT) == RIGHT};
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        way.native.types[i] = listed->types[i] & ~unfit.types[i];
        // ieee's own code would reach the software that a profile asks for, and be the slower.
        way.takes_ieee &= !(s->options->link.software.types[i] & listed->types[i]);
    }
    if (is_news(q))
        explain(q, &found, way.takes_ieee);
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
    const struct builtin_set *listed = &s->ieee[q->is_wide]->library.native;
    struct way way = find_way(q, false, calls_intrinsics, listed);
    bool may_flush = choice->flushes;
    char *flushing = NULL;
    choice->flushes = may_flush && asprintf(&flushing, " " FLUSH_OPTION "%s", q->options) >= 0;
    if (choice->flushes) {
        // The option only gives leave to flush. It is kept from a driver that would then need software for a builtin.
        struct question with_option = *q;
        with_option.options = flushing;
        struct way flushed = find_way(&with_option, true, calls_intrinsics, listed);
        choice->flushes = !needs_more(q->used, &way.native, &flushed.native);
        way = choice->flushes ? flushed : way;
        free(flushing);
    }

    if (way.takes_ieee)
        choice->library = s->ieee[q->is_wide];
    struct link_options *link = &choice->options->link;
    link->ignore_subnormals |= may_flush || way.keeps_subnormals;
    link->exact = way.native;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        link->native.types[i] |= way.native.types[i];
        link->software.types[i] |= listed->types[i] & ~link->native.types[i];
    }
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
    size_t largest = 0;
    next.clGetDeviceInfo(build->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof largest, &largest, NULL);
    if (!link->max_work_group_size)
        link->max_work_group_size = (uint32_t)largest;
    return true;
}

void choose_way(const struct question *question, struct choice *choice)
{
    suit_intel(question, choice->options);
    if (session()->has_generic_bits && session()->ieee[question->is_wide])
        choose_generic_way(question, choice);
    else
        choice->flushes &= !library_assumes(&choice->library->library, "subnormals");
}
