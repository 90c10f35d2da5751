// The text that a call hands back to its caller.
#ifndef CLCSPV_LOG_H
#define CLCSPV_LOG_H

#include "clcspv.h"

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

struct clcspv_log {
    char *text;
    size_t length;
    size_t capacity;
    bool lost; // a line was dropped for want of memory
};

// These add one line, and do nothing if `log` is NULL.
PRINTF_LIKE(3, 0) void log_add_list(clcspv_log *log, const char *prefix, const char *format, va_list arguments);
PRINTF_LIKE(2, 3) void log_add(clcspv_log *log, const char *format, ...);

#endif
