// Keeps the extent of each allocation of shared virtual memory, since a kernel may get a pointer into the middle of
// one.
#include "layers/opencl/trace/hooks.h"
#include "layers/opencl/trace/memory.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

struct allocation {
    uintptr_t start, end;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations;

// Allocations that overlap are equal.
static int compare_allocations(const void *a, const void *b)
{
    const struct allocation *left = a;
    const struct allocation *right = b;
    return (left->start >= right->end) - (right->start >= left->end);
}

// Returns the end of the allocation that holds the address, or zero.
static uintptr_t look_up(const void *pointer, bool removes)
{
    pthread_mutex_lock(&lock);
    struct allocation **node =
        tfind(&(struct allocation){(uintptr_t)pointer, (uintptr_t)pointer + 1}, &allocations, compare_allocations);
    struct allocation *found = node ? *node : NULL;
    uintptr_t end = found ? found->end : 0;
    if (found && removes) {
        tdelete(found, &allocations, compare_allocations);
        free(found);
    }
    pthread_mutex_unlock(&lock);
    return end;
}

struct memory find_shared_memory(void *pointer)
{
    uintptr_t end = look_up(pointer, false);
    return (struct memory){end ? SHARED_MEMORY : UNKNOWN_MEMORY, pointer, .size = end ? end - (uintptr_t)pointer : 0};
}

// The host may not write to coarse-grained memory without a queue.
static void fill_with_zeros(cl_context context, void *pointer, size_t size)
{
    size_t list_size = 0;
    next.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &list_size);
    cl_device_id *devices = calloc(list_size + sizeof(void *), 1);
    if (devices)
        next.clGetContextInfo(context, CL_CONTEXT_DEVICES, list_size, devices, NULL);
    cl_command_queue queue = devices ? next.clCreateCommandQueue(context, *devices, 0, NULL) : NULL;
    free(devices);
    if (!queue)
        return;
    next.clEnqueueSVMMemFill(queue, pointer, &(char){0}, 1, size, 0, NULL, NULL);
    next.clFinish(queue);
    next.clReleaseCommandQueue(queue);
}

static void *CL_API_CALL allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    void *pointer = untraced.clSVMAlloc(context, flags, size, alignment);
    struct allocation *allocation = pointer ? malloc(sizeof *allocation) : NULL;
    if (!allocation)
        return pointer;
    *allocation = (struct allocation){(uintptr_t)pointer, (uintptr_t)pointer + size};
    pthread_mutex_lock(&lock);
    struct allocation **node = tsearch(allocation, &allocations, compare_allocations);
    bool is_kept = node && *node == allocation;
    pthread_mutex_unlock(&lock);
    if (!is_kept)
        free(allocation);
    fill_with_zeros(context, pointer, size);
    return pointer;
}

static void CL_API_CALL free_shared(cl_context context, void *pointer)
{
    look_up(pointer, true);
    untraced.clSVMFree(context, pointer);
}

typedef void(CL_CALLBACK *shared_freer)(cl_command_queue, cl_uint, void **, void *);

static cl_int CL_API_CALL enqueue_free(cl_command_queue queue, cl_uint count, void **pointers, shared_freer freer,
                                       void *data, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    // The application's own function calls clSVMFree, if it frees at all.
    for (cl_uint i = 0; pointers && !freer && i < count; i++)
        look_up(pointers[i], true);
    return untraced.clEnqueueSVMFree(queue, count, pointers, freer, data, wait_count, waits, event);
}

void hook_traced_shared(cl_icd_dispatch *table)
{
    table->clSVMAlloc = allocate_shared;
    table->clSVMFree = free_shared;
    table->clEnqueueSVMFree = enqueue_free;
}
