// What a traced program has set as the arguments of each kernel.
#ifndef CLCSPV_TRACE_ARGUMENTS_H
#define CLCSPV_TRACE_ARGUMENTS_H

#include "layers/opencl/registry.h"
#include "layers/opencl/trace/memory.h"
#include "layers/shared/trace.h"

struct argument {
    char *name;     // NULL if the driver does not tell
    char *layout;   // see layouts.h; may be NULL
    bool is_handle; // the kernel declares a pointer or an object, as far as is known
    enum { NOT_SET, VALUE, LOCAL_MEMORY, SHARED_POINTER } setting;
    struct bytes value; // for local memory, only a size
};

// As OpenCL has it, only one thread at a time may set a kernel's arguments or launch it.
struct traced_kernel {
    struct registered entry;
    char *name;
    cl_program shell; // the application's program
    cl_uint count;
    struct argument arguments[];
};

// NULL if memory ran out when the kernel was made.
const struct traced_kernel *find_traced_kernel(cl_kernel handle);

// The kind is UNKNOWN_MEMORY for an argument that refers to none.
struct memory memory_of(const struct argument *argument);
// Adds an object to a launch's list of arguments.
void write_argument(struct json *j, const struct argument *argument);

#endif
