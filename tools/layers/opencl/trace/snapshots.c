#include "layers/opencl/trace/snapshots.h"

#include "layers/opencl/trace/events.h"
#include "layers/opencl/trace/layouts.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

// The bytes in one "data" record, and the most that snapshots may hold while they wait for a user event.
enum { DATA_CHUNK = 1 << 16, MOST_WAITING_BYTES = 1 << 30 };

// One argument's memory.
struct copy {
    cl_uint index;
    char *layout;
    struct bytes contents; // without data if the memory could not be read
};

struct snapshot {
    LIST_ENTRY(snapshot) link;
    struct trace_id launch;
    const char *when;
    bool is_kept, is_written;
    pid_t process;
    cl_event last; // ends with the reads
    size_t size;   // of all contents
    cl_uint count;
    struct copy copies[];
};

static pthread_mutex_t waiting_lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, snapshot) waiting;
static atomic_size_t waiting_bytes;

static void write_data(const struct snapshot *s, const struct copy *copy)
{
    struct trace_line line;
    char *digits = malloc(2 * DATA_CHUNK + 1);
    for (size_t offset = 0; digits && offset < copy->contents.size && begin_line(&line, "data"); offset += DATA_CHUNK) {
        char *to = digits;
        for (size_t i = offset; i < offset + DATA_CHUNK && i < copy->contents.size; i++) {
            *to++ = "0123456789abcdef"[(unsigned char)copy->contents.data[i] >> 4];
            *to++ = "0123456789abcdef"[copy->contents.data[i] & 15];
        }
        *to = '\0';
        json_text(&line.json, "launch", s->launch.text);
        json_text(&line.json, "when", s->when);
        json_count(&line.json, "argument", copy->index);
        json_text(&line.json, "layout", copy->layout ? copy->layout : "");
        json_text(&line.json, "bytes", digits);
        end_line(&line);
    }
    free(digits);
}

// `status` is that of the last event.
static void write_snapshot(struct snapshot *s, cl_int status)
{
    bool is_read = status == CL_COMPLETE;
    for (const struct copy *copy = s->copies; is_read && s->is_kept && copy < s->copies + s->count; copy++)
        write_data(s, copy);
    s->is_written = true;
    struct trace_line line;
    if (!begin_line(&line, s->when))
        return;
    json_text(&line.json, "launch", s->launch.text);
    if (!is_read)
        json_text(&line.json, "error", "failed");
    json_begin_array(&line.json, "memory");
    for (const struct copy *copy = s->copies; copy < s->copies + s->count; copy++) {
        json_begin_object(&line.json, NULL);
        json_count(&line.json, "argument", copy->index);
        if (is_read && copy->contents.data)
            write_digests(&line.json, copy->layout, copy->contents);
        json_end_object(&line.json);
    }
    json_end_array(&line.json);
    end_line(&line);
}

static void destroy(struct snapshot *s)
{
    for (cl_uint i = 0; i < s->count; i++) {
        free(s->copies[i].layout);
        free(s->copies[i].contents.data);
    }
    if (s->last)
        next.clReleaseEvent(s->last);
    free(s);
}

static void CL_CALLBACK end_waiting(cl_event event, cl_int status, void *data)
{
    (void)event;
    struct snapshot *s = data;
    pthread_mutex_lock(&waiting_lock);
    LIST_REMOVE(s, link);
    if (!s->is_written)
        write_snapshot(s, status);
    pthread_mutex_unlock(&waiting_lock);
    waiting_bytes -= s->size;
    destroy(s);
}

// A driver may let the application go on, and exit, before it has called back.
static void write_finished(void)
{
    pthread_mutex_lock(&waiting_lock);
    for (struct snapshot *s = LIST_FIRST(&waiting); s; s = LIST_NEXT(s, link)) {
        cl_int status = CL_QUEUED;
        if (s->process == getpid())
            next.clGetEventInfo(s->last, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        if (status <= CL_COMPLETE)
            write_snapshot(s, status);
    }
    pthread_mutex_unlock(&waiting_lock);
}

// This comes after the driver's own handlers are registered, so it runs before them.
static void write_at_exit(void)
{
    atexit(write_finished);
}

static cl_event write_later(struct snapshot *s)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, write_at_exit);
    cl_event last = s->last;
    next.clRetainEvent(last);
    waiting_bytes += s->size;
    pthread_mutex_lock(&waiting_lock);
    LIST_INSERT_HEAD(&waiting, s, link);
    pthread_mutex_unlock(&waiting_lock);
    next.clSetEventCallback(last, CL_COMPLETE, end_waiting, s);
    return last;
}

// Each read waits for the one before it, so that the last event stands for all, in a queue of any order.
static void add_copy(struct snapshot *s, const struct traced_launch *launch, cl_uint index, cl_uint wait_count,
                     const cl_event *waits)
{
    const struct argument *a = &launch->kernel->arguments[index];
    struct memory memory = memory_of(a);
    if (memory.kind == UNKNOWN_MEMORY)
        return;
    struct copy *copy = &s->copies[s->count++];
    copy->index = index;
    copy->layout = memory.kind == IMAGE ? layout_of_pixel(memory.format) : a->layout ? strdup(a->layout) : NULL;
    copy->contents = (struct bytes){waiting_bytes < MOST_WAITING_BYTES ? malloc(memory.size) : NULL, memory.size};
    cl_event read = NULL;
    if (!copy->contents.data || read_memory(launch->queue, &memory, copy->contents.data, s->last ? 1 : wait_count,
                                            s->last ? &s->last : waits, &read) != CL_SUCCESS) {
        clear_bytes(&copy->contents);
        return;
    }
    if (s->last)
        next.clReleaseEvent(s->last);
    s->last = read;
    s->size += memory.size;
}

// The application need not have flushed the queues of the events that it waits for yet.
static void flush_queues(cl_uint count, const cl_event *events)
{
    for (cl_uint i = 0; events && i < count; i++) {
        cl_command_queue queue = NULL;
        next.clGetEventInfo(events[i], CL_EVENT_COMMAND_QUEUE, sizeof(void *), &queue, NULL);
        if (queue)
            next.clFlush(queue);
    }
}

cl_event take_snapshot(const struct traced_launch *launch, const char *when, cl_uint wait_count, const cl_event *waits)
{
    struct snapshot *s = calloc(1, sizeof *s + launch->kernel->count * sizeof *s->copies);
    if (!s)
        return NULL;
    s->launch = launch->id;
    s->when = when;
    s->is_kept = launch->is_kept;
    s->process = getpid();
    for (cl_uint i = 0; i < launch->kernel->count; i++)
        add_copy(s, launch, i, wait_count, waits);
    if (!s->last && waits && wait_count == 1 && next.clRetainEvent(*waits) == CL_SUCCESS)
        s->last = *waits;
    // Only the user events that are open by now can hold up what is enqueued by now.
    if (s->last && !may_block())
        return write_later(s);
    if (s->last)
        flush_queues(wait_count, waits);
    write_snapshot(s, s->last ? next.clWaitForEvents(1, &s->last) : CL_COMPLETE);
    destroy(s);
    return NULL;
}
