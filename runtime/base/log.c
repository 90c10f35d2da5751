#include "base/log.h"

#include "base/printable.h"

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

static void add(clcspv_log *log, const char *text, const char *kept)
{
    if (!reserve(log, make_printable(NULL, text, kept) + 2)) {
        log->lost = true;
        return;
    }
    size_t length = make_printable(log->text + log->length, text, kept);
    log->length += length;
    if (!length || log->text[log->length - 1] != '\n')
        log->text[log->length++] = '\n';
    log->text[log->length] = '\0';
}

void log_add_text(clcspv_log *log, const char *text)
{
    if (log)
        add(log, text, "\n\t");
}

void log_add_list(clcspv_log *log, const char *prefix, const char *format, va_list arguments)
{
    if (!log)
        return;
    char line[MAX_LINE];
    size_t start = (size_t)snprintf(line, sizeof line, "%s", prefix);
    if ((size_t)vsnprintf(line + start, sizeof line - start, format, arguments) >= sizeof line - start)
        memcpy(line + sizeof line - sizeof "...", "...", sizeof "...");
    add(log, line, "");
}

void log_add(clcspv_log *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_add_list(log, "", format, arguments);
    va_end(arguments);
}

const char *log_text(const clcspv_log *log)
{
    if (log && log->length)
        return log->text;
    return log && log->lost ? "out of memory\n" : "";
}
