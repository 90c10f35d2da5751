#include "layers/opencl/trace/events.h"

#include "layers/opencl/registry.h"
#include "layers/opencl/trace/hooks.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t open_user_events;
static _Thread_local unsigned callback_depth;

bool may_block(void)
{
    return !open_user_events && !callback_depth;
}

static cl_event CL_API_CALL create_user_event(cl_context context, cl_int *status)
{
    cl_event event = untraced.clCreateUserEvent(context, status);
    open_user_events += event != NULL;
    return event;
}

static cl_int CL_API_CALL set_user_event(cl_event event, cl_int state)
{
    cl_int status = untraced.clSetUserEventStatus(event, state);
    open_user_events -= status == CL_SUCCESS;
    return status;
}

typedef void(CL_CALLBACK *event_callback)(cl_event, cl_int, void *);

struct callback {
    event_callback function;
    void *data;
};

static void CL_CALLBACK call_back(cl_event event, cl_int state, void *data)
{
    struct callback callback = *(struct callback *)data;
    free(data);
    callback_depth++;
    callback.function(event, state, callback.data);
    callback_depth--;
}

static cl_int CL_API_CALL set_callback(cl_event event, cl_int state, event_callback function, void *data)
{
    if (!function)
        return untraced.clSetEventCallback(event, state, function, data);
    struct callback *callback = malloc(sizeof *callback);
    if (!callback)
        return CL_OUT_OF_HOST_MEMORY;
    *callback = (struct callback){function, data};
    cl_int status = untraced.clSetEventCallback(event, state, call_back, callback);
    if (status != CL_SUCCESS)
        free(callback);
    return status;
}

struct stand_in {
    struct registered entry;
    cl_event launch;
};

static struct registry stand_ins = EMPTY_REGISTRY;

void stand_in_for(cl_event later, cl_event launch)
{
    struct stand_in *s = malloc(sizeof *s);
    if (s)
        s->launch = launch;
    if (s && add_entry(&stand_ins, &s->entry, later))
        return;
    free(s);
    next.clReleaseEvent(launch);
}

static cl_event launch_behind(cl_event event)
{
    const struct stand_in *s = find_entry(&stand_ins, event);
    return s ? s->launch : event;
}

static cl_int CL_API_CALL get_event_info(cl_event event, cl_event_info name, size_t room, void *out, size_t *size)
{
    return untraced.clGetEventInfo(name == CL_EVENT_COMMAND_TYPE ? launch_behind(event) : event, name, room, out, size);
}

static cl_int CL_API_CALL get_times(cl_event event, cl_profiling_info name, size_t room, void *out, size_t *size)
{
    return untraced.clGetEventProfilingInfo(launch_behind(event), name, room, out, size);
}

static cl_int CL_API_CALL retain_event(cl_event event)
{
    retain_entry(&stand_ins, event);
    return untraced.clRetainEvent(event);
}

static cl_int CL_API_CALL release_event(cl_event event)
{
    struct stand_in *s = release_entry(&stand_ins, event);
    if (s)
        next.clReleaseEvent(s->launch);
    free(s);
    return untraced.clReleaseEvent(event);
}

void hook_traced_events(cl_icd_dispatch *table)
{
    table->clCreateUserEvent = create_user_event;
    table->clSetUserEventStatus = set_user_event;
    table->clSetEventCallback = set_callback;
    table->clGetEventInfo = get_event_info;
    table->clGetEventProfilingInfo = get_times;
    table->clRetainEvent = retain_event;
    table->clReleaseEvent = release_event;
}
