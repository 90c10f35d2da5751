#include "clcspv/diff/reasons.h"

#include "base/files.h"
#include "common/numbers.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_SHOWN = 8 };

struct kept {
    struct bytes contents;
    const char *layout; // "" if the type is not known
};

static int digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static struct kept find_kept(const struct launch *l, const char *when, size_t argument)
{
    struct kept kept = {.layout = ""};
    FILE *out = open_memstream(&kept.contents.data, &kept.contents.size);
    const json_t *records = json_object_get(l->trace->data, text_of(l->record, "id"));
    for (size_t i = 0; out && i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (number_of(record, "argument") != (long long)argument || strcmp(text_of(record, "when"), when) != 0)
            continue;
        kept.layout = text_of(record, "layout");
        for (const char *at = text_of(record, "bytes"); at[0] && at[1]; at += 2)
            putc_unlocked(digit_value(at[0]) * 16 + digit_value(at[1]), out);
    }
    if (out)
        fclose(out);
    return kept;
}

// The number of steps from one floating-point number to the other. The two zeros count as one number.
static uint64_t ulp_between(char letter, uint64_t a, uint64_t b)
{
    uint64_t left = a & ~sign_bit(letter);
    uint64_t right = b & ~sign_bit(letter);
    return (a ^ b) & sign_bit(letter) ? left + right : left > right ? left - right : right - left;
}

struct tally {
    bool is_typed;
    size_t compared, differing;
    uint64_t most_ulp;
};

static void show_number(const struct tally *t, char letter, const char *place, uint64_t a, uint64_t b)
{
    char left[NUMBER_TEXT_SIZE];
    char right[NUMBER_TEXT_SIZE];
    print_number(letter, a, left);
    print_number(letter, b, right);
    if (!t->is_typed)
        say("    %s: %#" PRIx64 " in A, %#" PRIx64 " in B", place, a, b);
    else if (!fraction_bits(letter) || is_nan(letter, a) || is_nan(letter, b))
        say("    %s: %s in A, %s in B", place, left, right);
    else
        say("    %s: %s in A, %s in B, %" PRIu64 " ULP apart", place, left, right, ulp_between(letter, a, b));
}

// An element with several numbers, a vector or a structure, counts them from zero after a dot.
static void compare_element(struct tally *t, const char *layout, size_t index, const char *a, const char *b,
                            size_t size)
{
    size_t number = 0;
    for (size_t at = 0; at < size && at + number_size(layout[at]) <= size; at += number_size(layout[at])) {
        char letter = layout[at];
        if (letter == LAYOUT_IGNORED)
            continue;
        uint64_t left = load_number(letter, a + at);
        uint64_t right = load_number(letter, b + at);
        number++;
        t->compared++;
        if (left == right || (is_nan(letter, left) && is_nan(letter, right)))
            continue;
        bool has_distance = fraction_bits(letter) && !is_nan(letter, left) && !is_nan(letter, right);
        if (has_distance && ulp_between(letter, left, right) > t->most_ulp)
            t->most_ulp = ulp_between(letter, left, right);
        if (t->differing++ >= MOST_SHOWN)
            continue;
        char place[64];
        int length = snprintf(place, sizeof place, "[%zu]", index);
        if (strlen(layout) > number_size(letter))
            snprintf(place + length, sizeof place - (size_t)length, ".%zu", number - 1);
        show_number(t, letter, place, left, right);
    }
}

bool show_elements(const struct launch *a, const struct launch *b, const char *when, size_t argument)
{
    struct kept left = find_kept(a, when, argument);
    struct kept right = find_kept(b, when, argument);
    size_t size = left.contents.size < right.contents.size ? left.contents.size : right.contents.size;
    struct tally t = {.is_typed = *left.layout || *right.layout};
    const char *layout = *left.layout ? left.layout : *right.layout ? right.layout : size % 4 ? "c" : "i...";
    size_t step = strlen(layout);
    for (size_t at = 0; at < size; at += step)
        compare_element(&t, layout, at / step, left.contents.data + at, right.contents.data + at,
                        size - at < step ? size - at : step);
    if (size && t.most_ulp)
        say("    %zu of %zu numbers differ, by up to %" PRIu64 " ULP", t.differing, t.compared, t.most_ulp);
    else if (size)
        say("    %zu of %zu %s differ", t.differing, t.compared, t.is_typed ? "numbers" : "words of an unknown type");
    free(left.contents.data);
    free(right.contents.data);
    return size;
}
