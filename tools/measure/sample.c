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
        {"acos,acospi,asin,asinpi,atanh", {{-1, 1}}},
        {"acosh", {{1, 100}}},
        {"log,log2,log10,sqrt,rsqrt,recip", {{0.01, 100}}},
        {"log1p", {{-0.9, 10}}},
        {"exp10,erf,tanh", {{-4, 4}}},
        {"erfc", {{-3, 6}}},
        {"tgamma,lgamma,lgamma_r", {{0.1, 20}}},
        {"pow,powr", {{0.1, 10}, {-4, 4}}},
        {"pown", {{-4, 4}, {-8, 8}}},
        {"rootn", {{0.01, 100}, {2, 9}}},
        {"fmod,remainder,remquo,divide", {{-100, 100}, {0.5, 10}}},
        {"mix", {{-10, 10}, {-10, 10}, {0, 1}}},
        {"smoothstep", {{-10, -1}, {1, 10}, {-10, 10}}},
        {"fclamp", {{-10, 10}, {-10, -1}, {1, 10}}},
    };
    // Remembers the last row, since samples come by the million.
    static _Thread_local const struct builtin *known;
    static _Thread_local size_t row;
    struct layout layout = layout_of(form);
    if (known != form->builtin) {
        known = form->builtin;
        for (row = 0; row < COUNT_OF(table) && !listed(table[row].names, full_precision_name(known));)
            row++;
    }
    struct sample sample = {{0}};
    for (int i = 0; layout.inputs[i]; i++) {
        double low = row < COUNT_OF(table) ? table[row].range[i][0] : -10;
        double high = row < COUNT_OF(table) ? table[row].range[i][1] : 10;
        if (layout.inputs[i] == 'i')
            sample.x[i] = (uint32_t)random_int(random, (int)low, (int)high);
        else
            sample.x[i] = from_double(form->type, random_between(random, low, high));
    }
    return sample;
}
