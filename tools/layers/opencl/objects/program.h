// A program as the application sees it.
//
// The application holds a "shell": a real program of the driver that is never built, and so keeps its context,
// reference count and release callbacks. To build the shell, the layer has the driver build an inner program with our
// builtins in it, from which the kernels are made.
#ifndef CLCSPV_PROGRAM_H
#define CLCSPV_PROGRAM_H

#include "layers/opencl/building/build.h"
#include "layers/opencl/registry.h"

enum origin { FROM_SOURCE, FROM_IL, FROM_BINARY, FROM_LINK };

struct program {
    struct registered entry; // its references are the application's and its kernels'
    cl_program shell;
    cl_context context;
    enum origin origin;
    cl_uint device_count;
    pthread_mutex_t lock; // guards the rest
    bool building;
    size_t kernel_count;
    struct bytes text;             // source, or IL as it was given
    struct bytes specialised;      // the IL with its constants set
    bool has_uniform_groups;       // the layer must refuse a launch whose last work-group is smaller
    cl_program executable;         // for all devices that have one
    clcspv_reflection *reflection; // of the executable; may be NULL
    struct build builds[];
};

// NULL for a program that is not the layer's.
struct program *find_program(cl_program shell);
// A program for the listed devices, or for all of the context's if there is no list. `source` may be NULL.
struct program *new_program(cl_context context, enum origin origin, const char *source, cl_uint count,
                            const cl_device_id *devices, cl_int *status);
// Gives the application the program, which may be NULL, or releases the program if `status` is a failure.
cl_program finish_creation(struct program *program, cl_int status, cl_int *status_out);
// The build for a device, or for the device that it is a part of; NULL if there is none.
struct build *find_build(struct program *program, cl_device_id device);

// Sets the program's executable and reflection from its builds. The program is locked.
cl_int gather_executable(struct program *program);
// Fills `build->binary`, which stays empty if nothing is built.
cl_int make_binary(struct build *build);

// The hooks that other files call too.
cl_program CL_API_CALL create_with_il(cl_context context, const void *il, size_t size, cl_int *status);
cl_int CL_API_CALL retain_program(cl_program shell);
cl_int CL_API_CALL release_program(cl_program shell);

#endif
