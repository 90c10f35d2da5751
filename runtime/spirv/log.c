#include "spirv/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(clcspv_log *log, size_t extra)
{
    if (log->capacity - log->length >= extra)
        return true;
    size_t capacity = 2 * (log->length + extra);
    char *text = realloc(log->text, capacity);
    if (!text)
        return false;
    log->text = text;
    log->capacity = capacity;
    return true;
}

void log_add_list(clcspv_log *log, const char *prefix, const char *format, va_list arguments)
{
    if (!log)
        return;
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    size_t prefix_length = strlen(prefix);
    if (length < 0 || !reserve(log, prefix_length + (size_t)length + 2)) {
        log->lost = true;
        return;
    }
    char *line = log->text + log->length;
    memcpy(line, prefix, prefix_length + 1);
    vsnprintf(line + prefix_length, (size_t)length + 1, format, arguments);
    log->length += prefix_length + (size_t)length;
    log->text[log->length++] = '\n';
    log->text[log->length] = '\0';
}

void log_add(clcspv_log *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_add_list(log, "", format, arguments);
    va_end(arguments);
}
