#include "layers/shared/messages.h"

#include "base/log.h"

#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

PRINTF_LIKE(2, 0) static void print_line(const char *prefix, const char *format, va_list arguments)
{
    clcspv_log line = {0};
    log_add_list(&line, prefix, format, arguments);
    fputs(log_text(&line), stderr);
    free(line.text);
}

void tell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("clcspv: ", format, arguments);
    va_end(arguments);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("clcspv: warning: ", format, arguments);
    va_end(arguments);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

bool is_first_time(const char *format, ...)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *keys;
    char *key = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&key, format, arguments);
    va_end(arguments);
    if (length < 0)
        return true;
    pthread_mutex_lock(&lock);
    char **found = tsearch(key, &keys, compare_texts);
    bool is_kept = found && *found == key;
    pthread_mutex_unlock(&lock);
    if (!is_kept)
        free(key);
    return is_kept || !found;
}
