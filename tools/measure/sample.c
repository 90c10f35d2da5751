#include "measure/sample.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void spell(char *out, const char *letters, int width)
{
    for (; *letters; letters++)
        for (int i = 0; i < (*letters == 'V' ? width : 1); i++)
            *out++ = (char)(*letters == 'V' ? 'r' : *letters);
}

struct layout layout_of(const struct form *form)
{
    struct layout layout = {"", ""};
    spell(layout.inputs, form->builtin->arguments, form->width);
    spell(layout.outputs, form->builtin->results, form->width);
    return layout;
}

void write_values(char text[SAMPLE_TEXT_SIZE], enum type type, const char *letters, const uint64_t *values)
{
    text[0] = '\0';
    for (int i = 0; letters[i]; i++) {
        const char *gap = i ? " " : "";
        if (letters[i] == 'r')
            append(text, SAMPLE_TEXT_SIZE, "%s%a", gap, to_double(type, values[i]));
        else if (letters[i] == 'i')
            append(text, SAMPLE_TEXT_SIZE, "%s%" PRId32, gap, (int32_t)values[i]);
        else
            append(text, SAMPLE_TEXT_SIZE, "%s%" PRIu64, gap, values[i]);
    }
}

bool read_values(const char *text, enum type type, const char *letters, uint64_t *values)
{
    for (int i = 0; letters[i]; i++) {
        char *end = NULL;
        if (letters[i] == 'r')
            values[i] = from_double(type, strtod(text, &end));
        else
            values[i] = strtoull(text, &end, 10) & (letters[i] == 'i' ? UINT32_MAX : 2 * sign_bit(type) - 1);
        if (end == text || (*end && !strchr(" ,", *end)))
            return false;
        text = end + strspn(end, " ,");
    }
    return !*text;
}

struct sample ordinary_sample(const struct form *form, struct random *random)
{
    static const struct {
        const char *names;
        double range[MAX_OPERANDS][2];
    } table[] = {
#include "ordinary_rows.inc"
    };
    // Remembers the last row, since samples come by the million.
    static _Thread_local const struct builtin *known;
    static _Thread_local size_t row;
    struct layout layout = layout_of(form);
    if (known != form->builtin) {
        known = form->builtin;
        for (row = 0; row < COUNT_OF(table) - 1 && !listed(table[row].names, full_precision_name(known));)
            row++;
    }
    struct sample sample = {{0}};
    for (int i = 0; layout.inputs[i]; i++) {
        double low = table[row].range[is_geometric(known) ? 0 : i][0];
        double high = table[row].range[is_geometric(known) ? 0 : i][1];
        if (layout.inputs[i] == 'i')
            sample.x[i] = (uint32_t)random_int(random, (int)low, (int)high);
        else
            sample.x[i] = from_double(form->type, random_between(random, low, high));
    }
    return sample;
}
