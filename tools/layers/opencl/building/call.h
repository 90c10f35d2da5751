// One call of clBuildProgram, clCompileProgram or clLinkProgram. A call works on builds of its own, with no lock held,
// which then take the place of the program's.
#ifndef CLCSPV_CALL_H
#define CLCSPV_CALL_H

#include "layers/opencl/building/options.h"
#include "layers/opencl/objects/program.h"

enum step { BUILD, COMPILE, LINK };

struct call {
    enum step step;
    struct program *program;
    const char *text; // of the options
    struct build_options options;
    struct bytes headers; // the embedded ones, as in a unit
    struct build *builds;
    cl_uint count;
    clcspv_log log; // for every device
    cl_int status;  // a failure other than that of a build, such as CL_INVALID_BUILD_OPTIONS
};

#define FOR_BUILDS(build, call)                                                                                        \
    for (struct build *build = (call)->builds; build < (call)->builds + (call)->count; build++)

// inputs.c: gives each build the units of a link's inputs, and their joined module if the SPIR-V road can go on.
cl_int join_inputs(struct call *call, cl_uint count, const cl_program *inputs);

// attempts.c: leaves each build that is in progress built or failed, and sets the call's status.
void make_attempts(struct call *call);

typedef void(CL_CALLBACK *program_callback)(cl_program, void *);

// calls.c
cl_int CL_API_CALL build_program(cl_program shell, cl_uint count, const cl_device_id *devices, const char *options,
                                 program_callback notify, void *data);

#endif
