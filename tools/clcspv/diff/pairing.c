#include "clcspv/diff/pairing.h"

#include "clcspv/diff/differences.h"
#include "common/digest.h"

#include <stdlib.h>

static void add_member(struct digest *key, const json_t *record, const char *name)
{
    char *text = json_dumps(json_object_get(record, name), JSON_ENCODE_ANY);
    extend_digest(key, text, text ? strlen(text) : 0);
    free(text);
}

static void add_digests(struct digest *key, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        add_member(key, json_array_get(list, i), "digest");
}

static struct digest key_of(const struct trace *t, size_t index, bool is_by_inputs)
{
    struct launch l = open_launch(t, index);
    struct digest key = {0};
    add_member(&key, l.record, "kernel");
    add_digests(&key, json_object_get(l.record, "arguments"));
    add_digests(&key, json_object_get(is_by_inputs ? l.before : l.after, "memory"));
    static const char *const members[] = {"source", "options", "offset", "global", "local"};
    for (size_t i = 0; is_by_inputs && i < COUNT_OF(members); i++)
        add_member(&key, i < 2 ? l.program : l.record, members[i]);
    close_launch(&l);
    return key;
}

// The Nth launch of A with some key goes with the Nth launch of B with that key.
static void pair_by_key(struct pairing *p, bool is_by_inputs)
{
    json_t *stacks = json_object();
    for (size_t i = p->b->launch_count; i--;) {
        if (p->is_taken[i])
            continue;
        struct digest key = key_of(p->b, i, is_by_inputs);
        if (!json_object_get(stacks, key.text))
            json_object_set_new(stacks, key.text, json_array());
        json_array_append_new(json_object_get(stacks, key.text), json_integer((json_int_t)i));
    }
    for (size_t i = 0; i < p->a->launch_count; i++) {
        json_t *stack =
            p->partners[i] == NO_PARTNER ? json_object_get(stacks, key_of(p->a, i, is_by_inputs).text) : NULL;
        size_t size = json_array_size(stack);
        if (!size)
            continue;
        p->partners[i] = (size_t)json_integer_value(json_array_get(stack, size - 1));
        p->is_taken[p->partners[i]] = true;
        json_array_remove(stack, size - 1);
    }
    json_decref(stacks);
}

bool begin_pairing(struct pairing *p, const struct trace *a, const struct trace *b)
{
    *p = (struct pairing){a, b, json_object_size(a->threads) <= 1 && json_object_size(b->threads) <= 1,
                          calloc(a->launch_count + 1, sizeof *p->partners),
                          calloc(b->launch_count + 1, sizeof *p->is_taken)};
    if (!p->partners || !p->is_taken)
        return false;
    for (size_t i = 0; i < a->launch_count; i++)
        p->partners[i] = p->is_by_place && i < b->launch_count ? i : NO_PARTNER;
    if (!p->is_by_place) {
        pair_by_key(p, true);
        pair_by_key(p, false);
    }
    return true;
}

// The less, the more alike. Inputs tell threads apart best, since all threads usually run the same source.
static size_t distance(const struct launch *a, const struct launch *b)
{
    unsigned found = find_differences(a, b);
    size_t sum = (size_t)__builtin_popcount(found);
    for (size_t i = 0; i < argument_count(a); i++)
        sum += 8 * (size_t)(has_other_value(argument_of(a, i), argument_of(b, i)) +
                            has_other_contents(a->before, b->before, i));
    return found & OTHER_KERNEL ? SIZE_MAX : sum;
}

static size_t find_nearest(const struct pairing *p, const struct launch *launch)
{
    size_t nearest = NO_PARTNER;
    size_t least = SIZE_MAX;
    for (size_t i = 0; least && i < p->b->launch_count; i++) {
        if (p->is_taken[i])
            continue;
        struct launch other = open_launch(p->b, i);
        size_t d = distance(launch, &other);
        close_launch(&other);
        nearest = d < least ? i : nearest;
        least = d < least ? d : least;
    }
    return nearest;
}

size_t take_partner(struct pairing *p, size_t index, const struct launch *launch)
{
    size_t partner = p->partners[index] != NO_PARTNER || p->is_by_place ? p->partners[index] : find_nearest(p, launch);
    if (partner != NO_PARTNER)
        p->is_taken[partner] = true;
    return partner;
}

size_t first_left_over(const struct pairing *p)
{
    for (size_t i = 0; i < p->b->launch_count; i++)
        if (!p->is_taken[i])
            return i;
    return NO_PARTNER;
}

void end_pairing(struct pairing *p)
{
    free(p->partners);
    free(p->is_taken);
}
