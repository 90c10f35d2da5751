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
                     "OpFConvert FPRoundingMode SaturatedConversion vload_half vload_halfn vloada_halfn vstore_half "
                     "vstore_halfn vstorea_halfn vstore_half_r vstore_halfn_r vstorea_halfn_r",
                     false, true},
    [LONG_CONVERSIONS] = {"conversions from long", "OpConvertSToF OpConvertUToF", false, true},
};

static const struct shape shapes[CHECKED_TYPES] = {
    {KIND_FLOAT, 16, .lanes = 1}, {KIND_FLOAT, 32, .lanes = 1}, {KIND_FLOAT, 64, .lanes = 1}};

static enum verdict worst_verdict(const struct findings *found, enum fact fact, enum checked_type first)
{
    enum verdict worst = NOT_TRIED;
    for (enum checked_type type = first; type < CHECKED_TYPES; type++)
        worst = found->verdicts[type][fact] > worst ? found->verdicts[type][fact] : worst;
    return worst;
}

// Half is no part of this, since ieee's own code works in float.
static bool passes_all(const struct findings *found)
{
    bool passes = worst_verdict(found, ROUNDING, CHECKED_FLOAT) == RIGHT;
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        passes &= worst_verdict(found, fact, CHECKED_FLOAT) <= RIGHT;
    return passes;
}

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

static void explain(cl_device_id device, const char *options, const struct findings *found, bool takes_ieee)
{
    static const char *const words[] = {"not tried", "right", "wrong with subnormals", "wrong"};
    char *name = device_text(device, CL_DEVICE_NAME, NULL);
    const char *shown = name ? name : "the device";
    if (worst_verdict(found, ROUNDING, CHECKED_FLOAT) == WRONG)
        warn("%s does not round + - * to nearest, so its results can differ from other devices'", shown);
    if (session()->is_verbose) {
        tell("%s%s%s: the code of %s", shown, *options ? ", with" : "", options,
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

static struct way find_way(cl_context context, cl_device_id device, const char *driver_options, bool may_flush,
                           const struct builtin_set *listed)
{
    const struct session *s = session();
    bool is_new = false;
    struct findings found = check_findings(context, device, driver_options, &is_new);
    struct builtin_set unfit = find_unfit(&found, may_flush);
    struct way way = {s->may_change_library && passes_all(&found),
                      .keeps_subnormals = worst_verdict(&found, ROUNDING, CHECKED_FLOAT) == RIGHT};
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        way.native.types[i] = listed->types[i] & ~unfit.types[i];
        // ieee's own code would reach the software that a profile asks for, and be the slower.
        way.takes_ieee &= !(s->options->link.software.types[i] & listed->types[i]);
    }
    if (is_new)
        explain(device, driver_options, &found, way.takes_ieee);
    return way;
}

// Whether the module has a builtin, such as fma, that only `first` leaves to the device.
static bool needs_more(struct bytes module, const struct builtin_set *first, const struct builtin_set *second)
{
    clcspv_reflection *reflection = NULL;
    struct builtin_set used = {0};
    clcspv_reflect(module.data, module.size, &reflection, NULL);
    for (size_t i = 0; reflection && i < reflection->builtins.count; i++)
        builtin_set_parse(&used, reflection->builtins.names[i], NULL);
    clcspv_reflection_destroy(reflection);
    bool needs = false;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++)
        needs |= (used.types[i] & first->types[i] & ~second->types[i]) != 0;
    return needs;
}

void choose_way(cl_context context, const struct build *build, const char *vendor, bool is_wide, struct choice *choice)
{
    const struct session *s = session();
    const struct builtin_set *listed = &s->ieee[is_wide]->library.native;
    struct way way = find_way(context, build->device, vendor, false, listed);
    bool may_flush = choice->flushes;
    char *flushing = NULL;
    choice->flushes = may_flush && asprintf(&flushing, " " FLUSH_OPTION "%s", vendor) >= 0;
    if (choice->flushes) {
        // The option only gives leave to flush. It is kept from a driver that would then need software for a builtin.
        struct way flushed = find_way(context, build->device, flushing, true, listed);
        choice->flushes = !needs_more(build->module, &way.native, &flushed.native);
        way = choice->flushes ? flushed : way;
        free(flushing);
    }

    if (way.takes_ieee)
        choice->library = s->ieee[is_wide];
    struct link_options *link = &choice->options->link;
    link->ignore_subnormals |= may_flush || way.keeps_subnormals;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        link->native.types[i] |= way.native.types[i];
        link->software.types[i] |= listed->types[i] & ~link->native.types[i];
    }
}
