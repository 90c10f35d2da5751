// The options of a link.
#include "api/handles.h"
#include "api/nearest.h"

#include <stdio.h>

clcspv_options *clcspv_options_create(void)
{
    return calloc(1, sizeof(clcspv_options));
}

clcspv_options *clcspv_options_copy(const clcspv_options *options)
{
    clcspv_options *copy = clcspv_options_create();
    if (copy && options)
        *copy = *options;
    return copy;
}

clcspv_result clcspv_options_set(clcspv_options *options, clcspv_option option, uint32_t value)
{
    if (!options)
        return CLCSPV_BAD_ARGUMENT;
    if (option == CLCSPV_OPTION_MAX_WORK_GROUP_SIZE && value)
        options->link.max_work_group_size = value;
    else if (option == CLCSPV_OPTION_CORRECTLY_ROUNDED_DIVISION && value <= 1)
        options->link.correctly_rounded_division = value;
    else if (option == CLCSPV_OPTION_RELAXED_MATH && value <= 1)
        options->link.relaxed_math = value;
    else if (option == CLCSPV_OPTION_IMAGE_ARGUMENTS && value <= 1)
        options->image_arguments = value;
    else
        return CLCSPV_BAD_ARGUMENT;
    return CLCSPV_OK;
}

static struct nearest nearest_builtin(const char *name, size_t length)
{
    struct nearest n = {.word = name, .length = length};
    consider_name(&n, "FPRoundingMode");
    consider_name(&n, "SaturatedConversion");
    for (uint32_t i = 0; i < opencl_grammar.count; i++)
        consider_name(&n, opencl_grammar.instructions[i].name);
    for (uint32_t i = 0; i < core_grammar.count; i++)
        if (core_builtin(core_grammar.instructions[i].opcode) != NOT_A_BUILTIN)
            consider_name(&n, core_grammar.instructions[i].name);
    return n;
}

// Reads a list whose names may have any letter case.
static bool parse_items(struct builtin_set *set, const char *items, clcspv_log *log)
{
    for (const char *at = items + strspn(items, SPACE); *at; at += strspn(at, SPACE)) {
        size_t length = strcspn(at, SPACE ":");
        struct nearest n = {.best = ""};
        const struct grammar_instruction *exact = grammar_find_name(&opencl_grammar, at, length);
        if (exact)
            n.best = exact->name;
        else
            n = nearest_builtin(at, length);
        if (n.distance) {
            log_add(log, "unknown builtin '%.*s'; the nearest is '%s'", (int)length, at, n.best);
            return false;
        }
        char item[256];
        size_t rest = strcspn(at + length, SPACE);
        snprintf(item, sizeof item, "%s%.*s", n.best, (int)rest, at + length);
        for (char *letter = item + length; *letter; letter++)
            *letter = (char)fold_case(*letter);
        if (!builtin_set_parse(set, item, log))
            return false;
        at += length + rest;
    }
    return true;
}

clcspv_result clcspv_options_set_native(clcspv_options *options, const char *items, int native, clcspv_log *log)
{
    if (!options || !items)
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_options_set_native: an argument is NULL");
    struct builtin_set named = {0};
    if (!parse_items(&named, items, log))
        return CLCSPV_BAD_ARGUMENT;
    struct builtin_set *to = native ? &options->link.native : &options->link.software;
    struct builtin_set *from = native ? &options->link.software : &options->link.native;
    for (size_t i = 0; i < BUILTIN_LIMIT; i++) {
        to->types[i] |= named.types[i];
        from->types[i] &= (uint8_t)~named.types[i];
    }
    return CLCSPV_OK;
}

clcspv_result clcspv_options_add_relaxed_native(clcspv_options *options, const char *items, clcspv_log *log)
{
    if (!options || !items)
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_options_add_relaxed_native: an argument is NULL");
    struct builtin_set all = options->relaxed_native;
    if (!parse_items(&all, items, log))
        return CLCSPV_BAD_ARGUMENT;
    options->relaxed_native = all;
    return CLCSPV_OK;
}

clcspv_result clcspv_options_apply_build_options(clcspv_options *options, const char *build_options)
{
    if (!options)
        return CLCSPV_BAD_ARGUMENT;
    for (const char *at = build_options ? build_options : ""; *(at += strspn(at, SPACE));) {
        size_t length = 0;
        for (bool quoted = false; at[length] && (quoted || !strchr(SPACE, at[length])); length++)
            quoted ^= at[length] == '"';
        if (is_word(at, length, "-cl-fast-relaxed-math") || is_word(at, length, "-cl-unsafe-math-optimizations"))
            options->link.relaxed_math = true;
        if (is_word(at, length, "-cl-fp32-correctly-rounded-divide-sqrt"))
            options->link.correctly_rounded_division = true;
        at += length;
    }
    return CLCSPV_OK;
}

clcspv_result clcspv_options_set_device(clcspv_options *options, const clcspv_device *device)
{
    if (!options)
        return CLCSPV_BAD_ARGUMENT;
    options->has_device = device;
    options->device = device ? *device : (clcspv_device){0};
    return CLCSPV_OK;
}

void clcspv_options_destroy(clcspv_options *options)
{
    free(options);
}
