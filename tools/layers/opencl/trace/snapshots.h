// Reads all the memory that a kernel's arguments refer to, before a launch or after, and records its digests.
#ifndef CLCSPV_TRACE_SNAPSHOTS_H
#define CLCSPV_TRACE_SNAPSHOTS_H

#include "layers/opencl/trace/arguments.h"

struct traced_launch {
    struct trace_id id;
    cl_command_queue queue;
    const struct traced_kernel *kernel;
    bool is_kept; // the contents are recorded too
};

// `when` is "before" or "after". The reads wait for the events, and so does the record if there is nothing to read.
// Returns NULL if the record has been written. Otherwise the thread may not block, the record is written later, and the
// result is an event that ends with the reads, which the caller releases.
cl_event take_snapshot(const struct traced_launch *launch, const char *when, cl_uint wait_count, const cl_event *waits);

#endif
