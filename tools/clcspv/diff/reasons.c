#include "clcspv/diff/reasons.h"

#include "common/trace_format.h"

#include <stdlib.h>

struct phrase {
    char text[512];
};

PRINTF_LIKE(2, 3) static void add_to(struct phrase *p, const char *format, ...)
{
    size_t used = strlen(p->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->text + used, sizeof p->text - used, format, arguments);
    va_end(arguments);
}

void say_list(const char *start, const json_t *list)
{
    struct phrase p = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            add_to(&p, "%s%s", *p.text ? ", " : "", json_string_value(json_array_get(list, i)));
    if (*p.text)
        say("%s%s", start, p.text);
}

static void say_place(const struct launch *l)
{
    say("  %c: launch %lld in %s, of %s, on %s", l->trace->label, number_of(l->record, "number"), l->trace->path,
        text_of(l->record, "kernel"), text_of(l->device, "name"));
}

static struct phrase argument_name(const struct launch *a, const struct launch *b, size_t index)
{
    const char *name = *text_of(argument_of(a, index), "name") ? text_of(argument_of(a, index), "name")
                                                               : text_of(argument_of(b, index), "name");
    struct phrase p = {0};
    add_to(&p, "argument %zu", index);
    if (*name)
        add_to(&p, " (%s)", name);
    return p;
}

static struct phrase range_text(const struct launch *l, const char *key)
{
    const json_t *sizes = json_object_get(l->record, key);
    struct phrase p = {0};
    for (size_t i = 0; i < json_array_size(sizes); i++)
        add_to(&p, "%s%lld", i ? " x " : "", (long long)json_integer_value(json_array_get(sizes, i)));
    return *p.text ? p : (struct phrase){"left to the driver"};
}

static void explain_sizes(const struct launch *a, const struct launch *b)
{
    static const char *const names[][2] = {{"global", "global size"}, {"local", "local size"}, {"offset", "offset"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!same_member(a->record, b->record, names[i][0]))
            say("  %s: %s in A, %s in B", names[i][1], range_text(a, names[i][0]).text,
                range_text(b, names[i][0]).text);
    if (argument_count(a) != argument_count(b))
        say("  arguments: %zu in A, %zu in B", argument_count(a), argument_count(b));
    for (size_t i = 0; i < argument_count(a) && i < argument_count(b); i++) {
        const json_t *left = argument_of(a, i);
        const json_t *right = argument_of(b, i);
        if (has_other_size(left, right))
            say("  %s: %s of %lld bytes in A, %s of %lld bytes in B", argument_name(a, b, i).text,
                text_of(left, "kind"), number_of(left, "size"), text_of(right, "kind"), number_of(right, "size"));
    }
}

static void explain_choice(const struct launch *a, const struct launch *b, unsigned found)
{
    static const struct {
        enum difference difference;
        const char *words;
    } kinds[] = {{OTHER_KERNEL, "another kernel"},
                 {OTHER_SOURCE, "other source"},
                 {OTHER_OPTIONS, "other options"},
                 {OTHER_SIZES, "other sizes"}};
    struct phrase p = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (found & kinds[i].difference)
            add_to(&p, "%s%s", *p.text ? " and " : "", kinds[i].words);
    say("It has %s, which the program chose.", p.text);
    if (found & OTHER_SIZES)
        explain_sizes(a, b);
    explain_queries(a, b);
}

// Names the arguments whose memory differs at that time, and returns whether their elements were shown.
static bool explain_memory(const struct launch *a, const struct launch *b, bool is_after)
{
    bool is_shown = true;
    for (size_t i = 0; i < argument_count(a); i++) {
        if (!has_other_contents(is_after ? a->after : a->before, is_after ? b->after : b->before, i))
            continue;
        const char *when = is_after ? "after" : "before";
        say("  %s differs %s the launch", argument_name(a, b, i).text, when);
        is_shown &= show_elements(a, b, when, i);
    }
    return is_shown;
}

static bool explain_inputs(const struct launch *a, const struct launch *b)
{
    say("It has other inputs, which come from the host.");
    for (size_t i = 0; i < argument_count(a); i++) {
        const char *left = text_of(argument_of(a, i), "value");
        const char *right = text_of(argument_of(b, i), "value");
        if (!has_other_value(argument_of(a, i), argument_of(b, i)))
            continue;
        if (*left && *right)
            say("  %s is %s in A, and %s in B", argument_name(a, b, i).text, left, right);
        else
            say("  %s has another value", argument_name(a, b, i).text);
    }
    return explain_memory(a, b, false);
}

// A program that has no record is a binary that the layer did not make.
static const char *builtins_of(const json_t *record)
{
    return record ? text_of(record, "builtins") : DRIVERS_BUILTINS;
}

bool has_other_builtins(const json_t *a, const json_t *b)
{
    return strcmp(builtins_of(a), builtins_of(b)) != 0 || !same_member(a, b, "library");
}

void explain_builtins(const json_t *a, const json_t *b)
{
    if (strcmp(builtins_of(a), builtins_of(b)) != 0)
        say("It has other builtins: %s in A, and %s in B.", builtins_of(a), builtins_of(b));
    else if (has_other_builtins(a, b))
        say("It has other builtins: the runs have other profiles, or other builds of the library.");
    else if (strcmp(builtins_of(a), DRIVERS_BUILTINS) == 0)
        say("It has the driver's builtins in both runs.");
    const json_t *const records[] = {a, b};
    for (size_t side = 0; side < COUNT_OF(records); side++) {
        const json_t *lost = json_object_get(records[side], "lost");
        if (!records[side])
            say("%c loads a binary that the layer did not make.", "AB"[side]);
        for (size_t i = 0; i < json_array_size(lost) && json_is_string(json_array_get(lost, i)); i++)
            say("%c has lost a promise: %s", "AB"[side], json_string_value(json_array_get(lost, i)));
    }
}

void add_new_names(json_t *to, const json_t *list, const json_t *known)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *name = json_array_get(list, i);
        if (json_is_string(name) && !list_has(known, json_string_value(name)) && !list_has(to, json_string_value(name)))
            json_array_append(to, name);
    }
}

// Returns whether the source names a macro that differs between the devices.
static bool explain_macros(const struct launch *l, const struct launch *other)
{
    json_t *own = json_array();
    add_new_names(own, json_object_get(l->program, "macros"), json_object_get(other->program, "macros"));
    bool has_any = json_array_size(own) && *text_of(other->program, "source");
    struct phrase start = {0};
    add_to(&start, "Its source names macros that only %c's device defines so: ", l->trace->label);
    if (has_any)
        say_list(start.text, own);
    json_decref(own);
    return has_any;
}

static void explain_kernel(const struct launch *a, const struct launch *b)
{
    explain_builtins(a->program, b->program);
    bool has_suspect =
        has_other_builtins(a->program, b->program) || strcmp(builtins_of(a->program), DRIVERS_BUILTINS) == 0;
    json_t *left = json_array();
    json_t *harmless =
        json_array_size(json_object_get(a->record, "local")) ? json_pack("[s]", GROUP_SIZE_LEFTOVER) : NULL;
    const struct launch *const sides[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const json_t *program = sides[i]->program;
        add_new_names(left, json_object_get(json_object_get(program, "kernels"), text_of(a->record, "kernel")),
                      harmless);
        has_suspect |= explain_macros(sides[i], sides[1 - i]) || json_array_size(json_object_get(program, "lost"));
        if (program && !*text_of(program, "source"))
            say("%c loads a binary of an older release, so its source is not known.", sides[i]->trace->label);
        if (has_unread_memory(sides[i]))
            say("In %c it has memory that the trace could not read.", sides[i]->trace->label);
    }
    say_list("The kernel leaves to the driver: ", left);
    if (!has_suspect && !json_array_size(left))
        say("The kernel leaves nothing to the driver. Look for a data race, a value that is not initialised or an "
            "access "
            "out of bounds; or else a driver miscompiles it.");
    json_decref(left);
    json_decref(harmless);
}

static void suggest_keeping(const struct launch *a, const struct launch *b)
{
    if (json_object_size(a->trace->threads) > 1 || json_object_size(b->trace->threads) > 1)
        say("To see the elements, run both again with --keep-launch %s.", text_of(a->record, "kernel"));
    else
        say("To see the elements, run both again with --keep-launch %lld.", number_of(a->record, "number"));
}

void explain_pair(const struct launch *a, const struct launch *b, unsigned found)
{
    say_place(a);
    say_place(b);
    bool is_shown = true;
    bool has_same_inputs = !(found & (CHOSEN_BY_PROGRAM | OTHER_VALUES | OTHER_CONTENTS));
    if (found & CHOSEN_BY_PROGRAM)
        explain_choice(a, b, found);
    if (found & (OTHER_VALUES | OTHER_CONTENTS))
        is_shown = explain_inputs(a, b);
    if (found & OTHER_FATE)
        say("It %s in A, and %s in B.", fate_of(a), fate_of(b));
    if (found & OTHER_RESULTS && !(found & OTHER_CONTENTS)) {
        say(has_same_inputs ? "It has the same inputs and other outputs." : "Its outputs differ.");
        is_shown = explain_memory(a, b, true);
    }
    if (found & OTHER_RESULTS && has_same_inputs)
        explain_kernel(a, b);
    else if (found & OTHER_RESULTS && has_other_builtins(a->program, b->program))
        explain_builtins(a->program, b->program);
    if (!is_shown)
        suggest_keeping(a, b);
}

bool tell_of_early_end(const struct trace *t)
{
    const char *process = NULL;
    json_t *has_ended = NULL;
    bool ends_early = false;
    json_object_foreach (t->processes, process, has_ended)
        ends_early |= !json_is_true(has_ended);
    if (ends_early)
        say("%c may be incomplete: a process crashed or was killed, left without exit(), or could not write the trace.",
            t->label);
    return ends_early;
}

void explain_lone_launch(const struct launch *l, const struct trace *other)
{
    say_place(l);
    say("%c has no such launch.", other->label);
    if (tell_of_early_end(other) || !other->launch_count)
        return;
    struct launch last = open_launch(other, other->launch_count - 1);
    last.queries_so_far = json_array_size(other->queries);
    explain_queries(other->label == 'B' ? l : &last, other->label == 'B' ? &last : l);
    close_launch(&last);
}
