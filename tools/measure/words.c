#include "measure/words.h"

#include <stdlib.h>
#include <string.h>

void put_words(struct words *list, const uint32_t *data, size_t count)
{
    if (list->count + count > list->capacity) {
        list->capacity = 2 * (list->count + count);
        list->data = checked_realloc(list->data, list->capacity, sizeof *data);
    }
    for (size_t i = 0; i < count; i++)
        list->data[list->count++] = data[i];
}

void extend_instruction(struct words *list, size_t start, const uint32_t *data, size_t count)
{
    put_words(list, data, count);
    list->data[start] += (uint32_t)count << SpvWordCountShift;
}

void put_instruction(struct words *list, const uint32_t *data, size_t count)
{
    extend_instruction(list, list->count, data, count);
}

void extend_with_string(struct words *list, size_t start, const char *text)
{
    size_t length = strlen(text);
    for (size_t at = 0; at <= length; at += 4) {
        uint32_t word = 0;
        for (size_t i = 0; i < 4 && at + i < length; i++)
            word |= (uint32_t)(unsigned char)text[at + i] << (8 * i);
        extend_instruction(list, start, &word, 1);
    }
}

uint32_t declare(struct words *list, uint32_t *next_id, const uint32_t *data, size_t count)
{
    size_t id_at = data[0] >= SpvOpConstantTrue && data[0] <= SpvOpConstantNull ? 2 : 1;
    for (size_t at = 0; at < list->count; at += length_of(list->data + at)) {
        const uint32_t *old = list->data + at;
        bool same = opcode_of(old) == data[0] && length_of(old) == count;
        for (size_t i = 1; same && i < count; i++)
            same = i == id_at || old[i] == data[i];
        if (same)
            return old[id_at];
    }
    put_instruction(list, data, count);
    return list->data[list->count - count + id_at] = (*next_id)++;
}

void refill_module(struct words *module, uint32_t bound, struct words globals, struct words code)
{
    module->data[BOUND_WORD] = bound;
    module->count = HEADER_WORDS;
    put_words(module, globals.data, globals.count);
    put_words(module, code.data, code.count);
    free(globals.data);
    free(code.data);
}
