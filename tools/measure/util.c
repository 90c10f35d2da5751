#include "measure/util.h"
#include "measure/shown.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Other threads may be inside the driver, whose exit handlers would pull it away under them: hence _Exit.
static _Noreturn void end(int status, const char *log, const char *format, va_list arguments)
{
    char line[FILENAME_MAX];
    vsnprintf(line, sizeof line, format, arguments);
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", tool_name, shown(line).text);
    while (*log) {
        size_t length = strcspn(log, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, log);
        fprintf(stderr, "%s\n", shown(line).text);
        log += length + (log[length] != '\0');
    }
    if (status == 2)
        fprintf(stderr, "Try '%s --help'.\n", tool_name);
    _Exit(status);
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end(1, "", format, arguments);
}

void die_with_log(const char *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end(1, log, format, arguments);
}

void die_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end(2, "", format, arguments);
}

void *checked_calloc(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

void *checked_realloc(void *memory, size_t count, size_t size)
{
    memory = realloc(memory, (count ? count : 1) * size);
    if (!memory)
        die("out of memory");
    return memory;
}

void append(char *text, size_t size, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= size - used)
        die("text too long: %.60s...", text);
}

bool listed(const char *list, const char *word)
{
    while (*list) {
        size_t length = strcspn(list, ",");
        if (length == strlen(word) && !strncmp(list, word, length))
            return true;
        list += length + (list[length] == ',');
    }
    return false;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
