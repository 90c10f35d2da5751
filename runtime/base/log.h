// The text that a call hands back to its caller.
#ifndef CLCSPV_LOG_H
#define CLCSPV_LOG_H

#include "base/basics.h"
#include "clcspv.h"

#include <stdarg.h>

struct clcspv_log {
    char *text;
    size_t length;
    size_t capacity;
    bool lost; // a line was dropped for want of memory
};

// A longer line is cut short: a name can have a quarter of a million letters.
enum { MAX_LINE = 8192 };
// A check that names every fault stops after so many.
enum { MAX_FAULTS = 100 };

// These do nothing if `log` is NULL, and escape what is not printable. The first keeps line ends and tabs, as a tool's
// messages have them; the others add one line.
void log_add_text(clcspv_log *log, const char *text);
PRINTF_LIKE(3, 0) void log_add_list(clcspv_log *log, const char *prefix, const char *format, va_list arguments);
PRINTF_LIKE(2, 3) void log_add(clcspv_log *log, const char *format, ...);

// Never NULL.
const char *log_text(const clcspv_log *log);

// Logs a failure and returns it.
static inline clcspv_result log_result(clcspv_log *log, clcspv_result result, const char *message)
{
    log_add(log, "%s", message);
    return result;
}

#endif
