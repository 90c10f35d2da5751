// The options of a link.
#include "env/options.h"

#include <stdlib.h>

clcspv_options *clcspv_options_create(void)
{
    return calloc(1, sizeof(clcspv_options));
}

clcspv_options *clcspv_options_copy(const clcspv_options *options)
{
    clcspv_options *copy = clcspv_options_create();
    if (copy && options)
        *copy = *options;
    return copy;
}

clcspv_result clcspv_options_set(clcspv_options *options, clcspv_option option, uint32_t value)
{
    return options ? options_set(options, option, value) : CLCSPV_BAD_ARGUMENT;
}

clcspv_result clcspv_options_set_native(clcspv_options *options, const char *items, int native, clcspv_log *log)
{
    if (!options || !items)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_options_set_native: an argument is NULL");
    return options_set_native(options, items, native, log);
}

clcspv_result clcspv_options_add_relaxed_native(clcspv_options *options, const char *items, clcspv_log *log)
{
    if (!options || !items)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_options_add_relaxed_native: an argument is NULL");
    return options_add_relaxed_native(options, items, log);
}

clcspv_result clcspv_options_apply_build_options(clcspv_options *options, const char *build_options)
{
    if (!options)
        return CLCSPV_BAD_ARGUMENT;
    options_apply_build_options(options, build_options ? build_options : "");
    return CLCSPV_OK;
}

clcspv_result clcspv_options_set_device(clcspv_options *options, const clcspv_device *device)
{
    if (!options)
        return CLCSPV_BAD_ARGUMENT;
    options->has_device = device;
    options->device = device ? *device : (clcspv_device){0};
    return CLCSPV_OK;
}

void clcspv_options_destroy(clcspv_options *options)
{
    free(options);
}
