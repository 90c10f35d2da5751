#include "base/text.h"

#include <stdlib.h>

void add_text(struct text *text, const char *format, ...)
{
    for (size_t needed = (size_t)text->length + 1;;) {
        text->data = grow(text->c, text->data, &text->capacity, needed, 1);
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(text->data + text->length, text->capacity - text->length, format, arguments);
        va_end(arguments);
        if (length < 0)
            fail_for_memory(text->c);
        needed = (size_t)text->length + (size_t)length + 1;
        if (needed <= text->capacity) {
            text->length += (uint32_t)length;
            return;
        }
    }
}

struct bytes export_text(const struct text *text)
{
    char *copy = strdup(text->data ? text->data : "");
    if (!copy)
        fail_for_memory(text->c);
    return (struct bytes){copy, text->length};
}
