// Describing a device, and checking a module against it.
#include "passes/device_check/check.h"

#include <stdlib.h>

clcspv_device *clcspv_device_create(const char *name)
{
    return device_create(name);
}

clcspv_result clcspv_device_add_version(clcspv_device *device, unsigned major, unsigned minor)
{
    return device ? device_add_version(device, major, minor) : CLCSPV_BAD_ARGUMENT;
}

clcspv_result clcspv_device_add_capability(clcspv_device *device, uint32_t capability)
{
    return device ? device_add_capability(device, capability) : CLCSPV_BAD_ARGUMENT;
}

clcspv_result clcspv_device_add_capabilities(clcspv_device *device, const char *names, clcspv_log *log)
{
    if (!device || !names)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_device_add_capabilities: an argument is NULL");
    return device_add_capabilities(device, names, log);
}

clcspv_result clcspv_device_add_extensions(clcspv_device *device, const char *names, clcspv_log *log)
{
    if (!device || !names)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_device_add_extensions: an argument is NULL");
    return device_add_extensions(device, names, log);
}

clcspv_result clcspv_device_set_pointer_bits(clcspv_device *device, unsigned pointer_bits)
{
    return device ? device_set_pointer_bits(device, pointer_bits) : CLCSPV_BAD_ARGUMENT;
}

struct check_job {
    const clcspv_device *device;
    const void *data;
    size_t size;
};

static void run_check(struct context *c, void *argument)
{
    const struct check_job *job = argument;
    struct module m;
    module_read(c, &m, job->data, job->size, CLCSPV_BAD_MODULE);
    check_device(c, job->device, &m);
}

clcspv_result clcspv_device_check(const clcspv_device *device, const void *module, size_t size, clcspv_log *log)
{
    if (!device || (!module && size))
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_device_check: an argument is NULL");
    return run_job(log, run_check, &(struct check_job){device, module, size});
}

void clcspv_device_destroy(clcspv_device *device)
{
    free(device);
}
