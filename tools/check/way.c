#include "check/way.h"

#include "api/library.h"
#include "session/session.h"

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
    [NARROWING] = {"double to float", "OpFConvert", false, true},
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

struct way find_way(const struct findings *found, const clcspv_library *ieee, bool may_flush)
{
    const struct session *s = session();
    const struct builtin_set *listed = &ieee->library.native;
    struct builtin_set unfit = find_unfit(found, may_flush);
    struct way way = {s->may_change_library && passes_all(found, RIGHT),
                      .keeps_subnormals = worst_verdict(found, ROUNDING, CHECKED_FLOAT) == RIGHT};
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        way.native.types[i] = listed->types[i] & ~unfit.types[i];
        // ieee's own code would reach the software that a profile asks for, and be the slower.
        way.takes_ieee &= !(s->options->link.software.types[i] & listed->types[i]);
    }
    return way;
}

void follow_way(const struct way *way, const clcspv_library *ieee, struct link_options *link)
{
    link->ignore_subnormals |= way->keeps_subnormals;
    link->exact = way->native;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        link->native.types[i] |= way->native.types[i];
        link->software.types[i] |= ieee->library.native.types[i] & ~link->native.types[i];
    }
}

void explain_way(const char *device, const char *how, const struct findings *found, const struct way *way)
{
    static const char *const words[] = {"not tried", "right", "wrong with subnormals", "wrong"};
    if (worst_verdict(found, ROUNDING, CHECKED_FLOAT) == WRONG)
        warn("%s does not round + - * to nearest, so its results can differ from other devices'", device);
    if (!session()->is_verbose)
        return;
    tell("%s%s: the code of %s", device, how,
         way->takes_ieee ? "ieee" : "generic, with those of ieee's instructions that are right");
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        tell("  %s: half %s, float %s, double %s", facts[fact].title, words[found->verdicts[CHECKED_HALF][fact]],
             words[found->verdicts[CHECKED_FLOAT][fact]], words[found->verdicts[CHECKED_DOUBLE][fact]]);
}
