// The version and logs.
#include "base/log.h"

#include <stdlib.h>

const char *clcspv_version(void)
{
    return CLCSPV_VERSION;
}

void clcspv_free(void *memory)
{
    free(memory);
}

clcspv_log *clcspv_log_create(void)
{
    return calloc(1, sizeof(clcspv_log));
}

const char *clcspv_log_text(const clcspv_log *log)
{
    return log_text(log);
}

void clcspv_log_add(clcspv_log *log, const char *line)
{
    if (line)
        log_add_text(log, line);
}

void clcspv_log_clear(clcspv_log *log)
{
    if (log) {
        log->length = 0;
        log->lost = false;
    }
}

void clcspv_log_destroy(clcspv_log *log)
{
    if (log)
        free(log->text);
    free(log);
}
