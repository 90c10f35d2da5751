#include "layers/check/way.h"

#include "api/library.h"
#include "layers/shared/session.h"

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
    [ROUNDING] = {"rounding of + - *", ARITHMETIC, true, false},
    [ORDER] = {"no fusing or reordering", ARITHMETIC, true, false},
    [ZEROS] = {"no folding of x * 0 and x + 0", ARITHMETIC, true, false},
    [LOOPS] = {"a loop's sums in their order", ARITHMETIC, true, false},
    [ROUND_TRIP] = {"no -0 from an integer", "", true, false},
    [COMPARISONS] = {"comparisons", EACH_WAY("OpFOrd") EACH_WAY("OpFUnord"), true, false},
    [DIVISION] = {"division", "OpFDiv", true, false},
    [FMA] = {"fused fma", "fma", false, false},
    [ROOTS] = {"square root", "sqrt", false, false},
    [INTEGERS] = {"rounding to integers", "rint floor ceil trunc round", false, false},
    [SIGNS] = {"signs", "OpFNegate", true, false},
    [EXTREMES] = {"minimum and maximum", "", false, false},
    [ABSOLUTE] = {"absolute value", "fabs", false, false},
    [ORDERED_EXTREMES] = {"minimum and maximum", "fmin fmax", false, false},
    [STEP] = {"step", "step", false, false},
    [NARROWING] = {"narrowing, rounded by itself", "OpFConvert", false, true},
    [CONVERSIONS] = {"conversions",
                     "OpFConvert FPRoundingMode SaturatedConversion vload_half vstore_half vstore_half_r", false, true},
    [LONG_CONVERSIONS] = {"conversions from long", "OpConvertSToF OpConvertUToF", false, true},
    [HALF_VECTORS] = {"loads and stores of half vectors", HALF_VECTOR_MOVES, false, false},
};

static const struct shape shapes[CHECKED_TYPES] = {
    {KIND_FLOAT, 16, .lanes = 1}, {KIND_FLOAT, 32, .lanes = 1}, {KIND_FLOAT, 64, .lanes = 1}};

static bool is_of_shader(const struct findings *found)
{
    return found->verdicts[CHECKED_FLOAT][STEP] != NOT_TRIED;
}

// Sets of verdicts, by their bits.
enum {
    IS_RIGHT = 1 << RIGHT,
    IS_NORMAL = IS_RIGHT | 1 << FLUSHING | 1 << WRONG_WITH_SUBNORMALS,
};

// What is on the list, and has all its facts among the verdicts: `for_operators` or `for_others`.
static struct builtin_set find_fit(const struct findings *found, struct builtin_set fit, unsigned for_operators,
                                   unsigned for_others)
{
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        struct builtin_set items = {0};
        builtin_set_parse(&items, facts[fact].items, NULL);
        uint8_t types = 0;
        for (enum checked_type type = 0; type < CHECKED_TYPES; type++) {
            // Loops are not tried in half. A shader's conversions have no facts but those of their narrowing.
            bool is_moot = (fact == LOOPS && type == CHECKED_HALF) || (fact == CONVERSIONS && is_of_shader(found));
            enum verdict v = facts[fact].crosses_types ? worst_verdict(found, fact, 0) : found->verdicts[type][fact];
            if (!is_moot && !((facts[fact].is_operator ? for_operators : for_others) >> v & 1))
                types |= facts[fact].crosses_types ? UINT8_MAX : builtin_set_type(shapes[type]);
        }
        for (size_t i = 0; i < BUILTIN_LIMIT; i++)
            fit.types[i] &= (uint8_t) ~(items.types[i] & types);
    }
    return fit;
}

struct way find_way(const struct findings *found, const clcspv_library *ieee, bool may_flush)
{
    const struct session *s = session();
    struct builtin_set listed = ieee->library.native;
    if (is_of_shader(found))
        builtin_set_parse(&listed, "fabs fmin fmax step", NULL);
    // ieee's own code trusts the device not to fold.
    struct way way = {s->may_change_library && passes_all(found, RIGHT) && !(found->liberties & FOLDS),
                      .keeps_subnormals = worst_verdict(found, ROUNDING, CHECKED_FLOAT) == RIGHT};
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        // ieee's own code would reach the software that a profile asks for, and be the slower.
        way.takes_ieee &= !(s->options->link.software.types[i] & ieee->library.native.types[i]);
        listed.types[i] &= (uint8_t)~s->options->link.software.types[i];
    }
    way.native = find_fit(found, listed, may_flush ? IS_NORMAL : IS_RIGHT, IS_RIGHT);
    way.flushing = find_fit(found, listed, 1 << FLUSHING, 1 << FLUSHING);
    way.normal = find_fit(found, listed, IS_NORMAL, IS_NORMAL);
    bool has_double = found->verdicts[CHECKED_DOUBLE][FMA] != NOT_TRIED;
    way.suits_fma = s->may_change_library && !is_of_shader(found) &&
                    builtin_set_has(&way.normal, OpenCLstd_Fma, shapes[CHECKED_FLOAT]) &&
                    (!has_double || builtin_set_has(&way.normal, OpenCLstd_Fma, shapes[CHECKED_DOUBLE])) &&
                    !builtin_set_has(&way.normal, core_builtin(SpvOpFDiv)->number, shapes[CHECKED_FLOAT]);
    return way;
}

void follow_way(const struct way *way, const clcspv_library *ieee, struct link_options *link)
{
    link->ignore_subnormals |= way->keeps_subnormals;
    link->exact = way->native;
    link->flushing = way->flushing;
    link->normal = way->normal;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        link->native.types[i] |= way->native.types[i];
        link->software.types[i] |= ieee->library.native.types[i] & ~link->native.types[i];
    }
}

void prevent_liberties(const struct findings *found, clcspv_options *options)
{
    options->liberties = found->liberties;
    options->knows_liberties = worst_verdict(found, ROUNDING, CHECKED_FLOAT) != NOT_TRIED;
}

void explain_liberties(const char *device, const struct findings *found)
{
    static const struct {
        enum liberty liberty;
        const char *what;
    } liberties[] = {{REORDERS, "reorders arithmetic that is marked exact, so each operand is"},
                     {REORDERS_LOOPS, "reorders a loop's sums, so what a loop carries is"},
                     {SKIPS_INTEGERS, "takes (float)(int)x for trunc(x), so such integers are"},
                     {FOLDS, "folds arithmetic with constants inexactly, so those are"}};
    for (size_t i = 0; settings()->is_verbose && i < COUNT_OF(liberties); i++)
        if (found->liberties & liberties[i].liberty)
            tell("%s %s hidden from its optimiser", device, liberties[i].what);
}

static void note_false_assumptions(const char *device, const struct findings *found, clcspv_log *losses)
{
    static const struct {
        const char *property;
        enum fact fact;
        enum verdict at_worst;
    } assumptions[] = {{"fma", FMA, WRONG_WITH_SUBNORMALS},
                       {"subnormals", ROUNDING, RIGHT},
                       {"exact_division", DIVISION, WRONG_WITH_SUBNORMALS},
                       {"exact_sqrt", ROOTS, WRONG_WITH_SUBNORMALS}};
    const struct library *library = &session()->libraries[1]->library;
    for (size_t i = 0; i < COUNT_OF(assumptions); i++)
        if (library_assumes(library, assumptions[i].property) &&
            worst_verdict(found, assumptions[i].fact, CHECKED_FLOAT) > assumptions[i].at_worst)
            log_add(losses, "the target %s assumes %s, which %s lacks, so its bounds may not hold",
                    library_property(library, "target"), assumptions[i].property, device);
}

void note_device_faults(const char *device, const struct findings *found, clcspv_log *losses)
{
    if (!session()->has_generic_bits)
        note_false_assumptions(device, found, losses);
    else if (worst_verdict(found, ROUNDING, CHECKED_FLOAT) == WRONG)
        log_add(losses, "%s does not round + - * to nearest, so its results can differ from other devices'", device);
}

void explain_way(const char *device, const char *how, const struct findings *found, const struct way *way)
{
    static const char *const words[] = {"not tried", "right", "wrong with subnormals", "wrong with subnormals",
                                        "wrong"};
    if (!settings()->is_verbose)
        return;
    tell("%s%s: the code of %s", device, how,
         way->takes_ieee  ? "ieee"
         : way->suits_fma ? "fma, with those of ieee's instructions that are right"
                          : "generic, with those of ieee's instructions that are right");
    if (found->verdicts[CHECKED_FLOAT][ROUNDING] == FLUSHING)
        tell("  it flushes float's subnormals as --flush-subnormals does");
    unsigned left_out = is_of_shader(found) ? ONLY_IN_KERNELS : ONLY_IN_SHADERS;
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        if (!(left_out >> fact & 1))
            tell("  %s: half %s, float %s, double %s", facts[fact].title, words[found->verdicts[CHECKED_HALF][fact]],
                 words[found->verdicts[CHECKED_FLOAT][fact]], words[found->verdicts[CHECKED_DOUBLE][fact]]);
}
