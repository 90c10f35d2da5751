// Records each launch: first its kernel, sizes and arguments, then its memory before it runs, then its memory after. So
// a launch that crashes the program is the one that lacks the third record.
#include "layers/opencl/objects/program.h"
#include "layers/opencl/trace/devices.h"
#include "layers/opencl/trace/events.h"
#include "layers/opencl/trace/hooks.h"
#include "layers/opencl/trace/snapshots.h"

#include <stdatomic.h>
#include <stdlib.h>

struct range {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
};

// The list is empty for a size that the application leaves to the driver.
static void write_sizes(struct json *j, const char *key, cl_uint dimensions, const size_t *sizes)
{
    json_begin_array(j, key);
    for (cl_uint i = 0; sizes && i < dimensions; i++)
        json_count(j, NULL, sizes[i]);
    json_end_array(j);
}

// Empty for a program that is not the layer's.
static struct trace_id program_id(cl_program shell, cl_device_id device)
{
    struct program *program = find_program(shell);
    const struct build *build = program ? find_build(program, device) : NULL;
    return build ? build->trace_id : (struct trace_id){0};
}

static bool is_kept(unsigned long long number, const char *kernel)
{
    const char *wanted = settings()->kept_launch;
    return wanted && (strcmp(wanted, kernel) == 0 || strtoull(wanted, NULL, 10) == number);
}

static struct traced_launch write_launch(const struct range *r, const struct traced_kernel *kernel, cl_device_id device)
{
    static const size_t no_offset[3];
    static atomic_ullong launches;
    static atomic_uint threads;
    static _Thread_local unsigned thread;
    thread = thread ? thread : ++threads;
    unsigned long long number = ++launches;
    struct traced_launch launch = {new_trace_id(), r->queue, kernel, is_kept(number, kernel->name)};
    struct trace_id on = device_id(device);
    struct trace_line line;
    if (!begin_line(&line, "launch"))
        return launch;
    struct json *j = &line.json;
    json_text(j, "id", launch.id.text);
    json_count(j, "number", number);
    json_count(j, "thread", thread);
    json_text(j, "device", on.text);
    json_text(j, "program", program_id(kernel->shell, device).text);
    json_text(j, "kernel", kernel->name);
    write_sizes(j, "offset", r->dimensions, r->offset ? r->offset : no_offset);
    write_sizes(j, "global", r->dimensions, r->global);
    write_sizes(j, "local", r->dimensions, r->local);
    json_begin_array(j, "arguments");
    for (cl_uint i = 0; i < kernel->count; i++)
        write_argument(j, &kernel->arguments[i]);
    json_end_array(j);
    end_line(&line);
    return launch;
}

static void write_refusal(const struct traced_launch *launch, cl_int status)
{
    struct trace_line line;
    if (!begin_line(&line, "after"))
        return;
    char error[64];
    snprintf(error, sizeof error, "was refused with OpenCL error %d", status);
    json_text(&line.json, "launch", launch->id.text);
    json_text(&line.json, "error", error);
    end_line(&line);
}

static cl_int enqueue(const struct range *r, bool is_task, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    return is_task ? untraced.clEnqueueTask(r->queue, r->kernel, wait_count, waits, event)
                   : untraced.clEnqueueNDRangeKernel(r->queue, r->kernel, r->dimensions, r->offset, r->global, r->local,
                                                     wait_count, waits, event);
}

static cl_int trace_launch(const struct range *r, bool is_task, cl_uint wait_count, const cl_event *waits,
                           cl_event *event)
{
    const struct traced_kernel *kernel = find_traced_kernel(r->kernel);
    cl_device_id device = NULL;
    if (!kernel || r->dimensions > 3 || !wait_count != !waits ||
        next.clGetCommandQueueInfo(r->queue, CL_QUEUE_DEVICE, sizeof(void *), &device, NULL) != CL_SUCCESS)
        return enqueue(r, is_task, wait_count, waits, event);
    struct traced_launch launch = write_launch(r, kernel, device);
    cl_event ready = take_snapshot(&launch, "before", wait_count, waits);
    cl_event ran = NULL;
    cl_int status = enqueue(r, is_task, ready ? 1 : wait_count, ready ? &ready : waits, &ran);
    if (ready)
        next.clReleaseEvent(ready);
    if (status != CL_SUCCESS) {
        write_refusal(&launch, status);
        return status;
    }
    // What waits for the launch must not change its memory before that has been read.
    cl_event read = take_snapshot(&launch, "after", 1, &ran);
    if (event && read && read != ran) {
        stand_in_for(read, ran);
        *event = read;
        return status;
    }
    if (read)
        next.clReleaseEvent(read);
    if (event)
        *event = ran;
    else
        next.clReleaseEvent(ran);
    return status;
}

static cl_int CL_API_CALL enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                        const size_t *offset, const size_t *global, const size_t *local,
                                        cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    return trace_launch(&(struct range){queue, kernel, dimensions, offset, global, local}, false, wait_count, waits,
                        event);
}

static cl_int CL_API_CALL enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                                       const cl_event *waits, cl_event *event)
{
    const size_t one = 1;
    return trace_launch(&(struct range){queue, kernel, 1, NULL, &one, &one}, true, wait_count, waits, event);
}

void hook_traced_launches(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue_range;
    table->clEnqueueTask = enqueue_task;
}
