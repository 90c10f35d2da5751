#include "clcspv/diff/differences.h"

const json_t *argument_of(const struct launch *l, size_t index)
{
    return json_array_get(json_object_get(l->record, "arguments"), index);
}

size_t argument_count(const struct launch *l)
{
    return json_array_size(json_object_get(l->record, "arguments"));
}

// Where a member is unknown in either run, it is no evidence.
static bool differs_if_known(const json_t *a, const json_t *b, const char *key)
{
    return *text_of(a, key) && *text_of(b, key) && !same_member(a, b, key);
}

static const char *raw_digest(const json_t *contents)
{
    return text_of(contents, json_object_get(contents, "raw") ? "raw" : "digest");
}

// One run may know the type, and so count all NaNs as one, while the other does not.
static bool has_other_digest(const json_t *a, const json_t *b)
{
    return differs_if_known(a, b, "digest") && strcmp(raw_digest(a), raw_digest(b)) != 0;
}

static bool is_unread(const json_t *argument)
{
    return strcmp(text_of(argument, "kind"), "unread") == 0;
}

bool has_other_size(const json_t *a, const json_t *b)
{
    return !is_unread(a) && !is_unread(b) && !(same_member(a, b, "kind") && same_member(a, b, "size"));
}

bool has_other_value(const json_t *a, const json_t *b)
{
    return json_object_get(a, "digest") ? has_other_digest(a, b) : differs_if_known(a, b, "value");
}

static const json_t *contents_of(const json_t *snapshot, size_t argument)
{
    const json_t *memory = json_object_get(snapshot, "memory");
    for (size_t i = 0; i < json_array_size(memory); i++)
        if (number_of(json_array_get(memory, i), "argument") == (long long)argument)
            return json_array_get(memory, i);
    return NULL;
}

bool has_other_contents(const json_t *a, const json_t *b, size_t argument)
{
    return has_other_digest(contents_of(a, argument), contents_of(b, argument));
}

const char *fate_of(const struct launch *l)
{
    return !l->after ? "never finished" : *text_of(l->after, "error") ? text_of(l->after, "error") : "finished";
}

bool has_unread_memory(const struct launch *l)
{
    bool found = false;
    for (size_t i = 0; i < argument_count(l); i++) {
        const json_t *contents = contents_of(l->after, i);
        found |= is_unread(argument_of(l, i)) || (contents && !json_object_get(contents, "digest"));
    }
    return found;
}

unsigned find_differences(const struct launch *a, const struct launch *b)
{
    if (!same_member(a->record, b->record, "kernel"))
        return OTHER_KERNEL;
    bool has_same_range = same_member(a->record, b->record, "global") && same_member(a->record, b->record, "local") &&
                          same_member(a->record, b->record, "offset");
    unsigned found = (differs_if_known(a->program, b->program, "source") ? OTHER_SOURCE : 0) |
                     (differs_if_known(a->program, b->program, "options") ? OTHER_OPTIONS : 0) |
                     (has_same_range && argument_count(a) == argument_count(b) ? 0 : OTHER_SIZES) |
                     (strcmp(fate_of(a), fate_of(b)) != 0 ? OTHER_FATE : 0);
    for (size_t i = 0; i < argument_count(a); i++) {
        found |= has_other_size(argument_of(a, i), argument_of(b, i)) ? OTHER_SIZES : 0;
        found |= has_other_value(argument_of(a, i), argument_of(b, i)) ? OTHER_VALUES : 0;
        found |= has_other_contents(a->before, b->before, i) ? OTHER_CONTENTS : 0;
        found |= has_other_contents(a->after, b->after, i) ? OTHER_RESULTS : 0;
    }
    return found & (OTHER_RESULTS | OTHER_FATE) ? found : found & ~(unsigned)OTHER_CONTENTS;
}
