#include "layers/opencl/trace/devices.h"

#include "layers/opencl/device.h"
#include "layers/opencl/registry.h"

#include <stdlib.h>

struct known {
    struct registered entry;
    struct trace_id id;
};

static struct registry handles = EMPTY_REGISTRY;

// Returns whether the id is new.
static bool find_id(const void *handle, struct trace_id *id)
{
    struct known *made = find_entry(&handles, handle) ? NULL : malloc(sizeof *made);
    if (made)
        made->id = new_trace_id();
    bool is_new = made && add_entry(&handles, &made->entry, handle);
    if (!is_new)
        free(made);
    const struct known *known = find_entry(&handles, handle);
    *id = known ? known->id : (struct trace_id){0};
    return is_new;
}

struct trace_id platform_id(cl_platform_id platform)
{
    struct trace_id id;
    find_id(platform, &id);
    return id;
}

struct trace_id device_id(cl_device_id device)
{
    struct trace_id id;
    struct trace_line line;
    if (!find_id(device, &id) || !begin_line(&line, "device"))
        return id;
    char *driver = device_text(device, CL_DRIVER_VERSION, NULL);
    json_text(&line.json, "id", id.text);
    json_text(&line.json, "platform", platform_id(platform_of(device)).text);
    json_text(&line.json, "name", name_of(device).text);
    json_text(&line.json, "driver", driver ? driver : "");
    end_line(&line);
    free(driver);
    return id;
}
