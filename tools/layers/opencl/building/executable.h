// Has the driver build the code that an attempt has prepared for each device.
#ifndef CLCSPV_EXECUTABLE_H
#define CLCSPV_EXECUTABLE_H

#include "layers/opencl/building/build.h"

// What the driver gets.
struct prepared {
    struct bytes code;
    char *options;
    bool is_source;
    char *folder; // of write_headers(), which the code includes from; or NULL
};

void release_prepared(struct prepared *prepared);

// The caller releases the result even after a failure, which the build's log explains.
typedef bool preparer(cl_context context, struct build *build, const void *data, struct prepared *result);

// Makes the executable of each build that is in progress, and sets that build's status. Returns
// CL_INVALID_BUILD_OPTIONS if the driver refuses the options.
cl_int make_executables(cl_context context, struct build *builds, cl_uint count, preparer *prepare, const void *data);
// Takes the build's native binary as its executable, if the driver accepts that binary.
void load_native(cl_context context, struct build *build, const char *options);
void adopt_executable(struct build *build, cl_program inner);
// Adds the driver's log to the build's: always if `is_whole`, and else only if it has a warning.
void take_driver_log(struct build *build, cl_program inner, bool is_whole);

#endif
