// A program's state on one device.
#ifndef CLCSPV_BUILD_H
#define CLCSPV_BUILD_H

#include "layers/opencl/building/identity.h"
#include "layers/opencl/device.h"
#include "layers/shared/session.h"
#include "layers/shared/trace.h"

// The options that outlive a compilation, since they take effect when the program is linked. Binaries store these bits.
enum {
    RELAXED_MATH = 1,
    ROUNDED_DIVISION = 2,
    UNIFORM_GROUPS = 4,
    FLUSH_SUBNORMALS = 8,
    TAKES_LINK_OPTIONS = 16,
    UNOPTIMISED = 32
};

// The attempt that succeeded.
enum made_by { NOT_MADE, BY_SPIRV, BY_SOURCE, BY_FALLBACK };

struct build {
    cl_device_id device;
    cl_build_status status;
    cl_program_binary_type type;
    char *options;
    clcspv_log log;
    unsigned flags;
    unsigned language; // 10 times the OpenCL C version that was asked for, or zero

    // What the attempts start from.
    struct bytes module; // for the SPIR-V road, without the builtins
    struct bytes units;  // for the source road: see units.h
    bool has_modules;    // it came as SPIR-V, or all of a link's inputs did
    struct bytes native; // the driver's binary with this layer's builtins, if one was loaded
    struct identity identity;

    // What they made.
    enum made_by made_by;
    clcspv_log losses;   // see policy.h
    cl_program inner;    // an executable, which devices with the same code share
    struct bytes binary; // for CL_PROGRAM_BINARIES, once it has been asked for
    struct trace_id trace_id;
};

// Frees what the build holds, and leaves it as before its first clBuildProgram.
void clear_build(struct build *build);

#endif
