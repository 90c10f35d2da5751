// The version, logs and options.
#include "api/handles.h"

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
    if (log && log->length)
        return log->text;
    return log && log->lost ? "out of memory\n" : "";
}

void clcspv_log_add(clcspv_log *log, const char *line)
{
    if (line)
        log_add(log, "%s", line);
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

clcspv_options *clcspv_options_create(void)
{
    return calloc(1, sizeof(clcspv_options));
}

clcspv_result clcspv_options_set(clcspv_options *options, clcspv_option option, uint32_t value)
{
    if (!options)
        return CLCSPV_BAD_ARGUMENT;
    if (option == CLCSPV_OPTION_MAX_WORK_GROUP_SIZE && value)
        options->link.max_work_group_size = value;
    else if (option == CLCSPV_OPTION_CORRECTLY_ROUNDED_DIVISION && value <= 1)
        options->link.correctly_rounded_division = value;
    else if (option == CLCSPV_OPTION_RELAXED_MATH && value <= 1)
        options->link.relaxed_math = value;
    else
        return CLCSPV_BAD_ARGUMENT;
    return CLCSPV_OK;
}

clcspv_result clcspv_options_set_native(clcspv_options *options, const char *items, int native, clcspv_log *log)
{
    if (!options || !items)
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_options_set_native: an argument is NULL");
    return link_options_set_native(&options->link, items, native, log) ? CLCSPV_OK : CLCSPV_BAD_ARGUMENT;
}

void clcspv_options_destroy(clcspv_options *options)
{
    free(options);
}
