// What the scenarios of layer-calls share. It is an ordinary OpenCL program, run under the layer.
#ifndef LAYER_CALLS_H
#define LAYER_CALLS_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

#include "../driver/support.h"

#include <stdbool.h>
#include <string.h>

#define OK(call) REQUIRE((call) == CL_SUCCESS)
// The library's native_exp2 is rough, and no driver's is rough in the same way: its bits tell whose builtins ran.
#define KERNEL "kernel void k(global float *p) { *p = native_exp2(*p); }\n"

struct world {
    cl_platform_id platform;
    cl_device_id devices[2];
    cl_uint device_count;
    cl_context context;
    clcspv_input il;       // KERNEL, not linked
    clcspv_input constant; // a kernel k that stores its specialisation constant 3
    bool by_source;        // the road is forced, so that logs and queries are the driver's
    float ours;            // what KERNEL gives with the target's builtins
};

cl_program from_source(const struct world *w, const char *source);
cl_program built(const struct world *w, const char *source, const char *options);
// Runs the program's kernel k on 0.3.
float run_on_device(const struct world *w, cl_program program, cl_uint device);
// The text lasts until the next call.
const char *build_text(const struct world *w, cl_program program, cl_program_build_info name);
cl_int build_number(cl_device_id device, cl_program program, cl_program_build_info name);
// A new program from the binaries of all devices.
cl_program reloaded(const struct world *w, cl_program program);
void CL_CALLBACK count_call(cl_program program, void *counter);

static inline float run(const struct world *w, cl_program program)
{
    return run_on_device(w, program, 0);
}

// scenarios.c
struct scenario {
    const char *name;
    void (*check)(const struct world *w);
};

extern const struct scenario scenarios[];

#endif
