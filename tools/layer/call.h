// One call of clBuildProgram, clCompileProgram or clLinkProgram. It works on builds of its own, with no lock held, and
// these then take the place of the program's.
#ifndef CLCSPV_CALL_H
#define CLCSPV_CALL_H

#include "layer/layer.h"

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
    cl_int status;  // a failure other than that of a build
};

// inputs.c: gives each build the units of a link's inputs, and their joined module where the SPIR-V road can go on.
cl_int join_inputs(struct call *call, cl_uint count, const cl_program *inputs);

// roads.c: takes each build by the SPIR-V road if it can, else by the source road, and else to the driver as it is.
void take_roads(struct call *call);

#endif
