// The buffers, images, samplers and shared memory that a traced program has made.
#ifndef CLCSPV_TRACE_MEMORY_H
#define CLCSPV_TRACE_MEMORY_H

#include "layers/opencl/driver.h"

// What one argument of a kernel refers to.
struct memory {
    enum { UNKNOWN_MEMORY, BUFFER, IMAGE, SHARED_MEMORY } kind;
    void *handle; // a cl_mem, or for shared virtual memory the address
    size_t size;  // in bytes
    size_t region[3];
    cl_image_format format;
};

// The kind is UNKNOWN_MEMORY for anything but a buffer or an image that the trace saw made.
struct memory find_memory(void *handle);
// The same for a pointer into shared virtual memory, which then counts from there to the end of its allocation.
struct memory find_shared_memory(void *pointer);
bool is_sampler(const void *handle);

// Enqueues a read that does not block.
cl_int read_memory(cl_command_queue queue, const struct memory *memory, void *to, cl_uint wait_count,
                   const cl_event *waits, cl_event *event);

#endif
