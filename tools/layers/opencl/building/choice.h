// Chooses the library and the link's options that give the target's results most cheaply on a device.
#ifndef CLCSPV_CHOICE_H
#define CLCSPV_CHOICE_H

#include "env/builtin_set.h"
#include "layers/opencl/building/options.h"

struct choice {
    const clcspv_library *library;
    clcspv_options *options;
    bool flushes; // the driver gets FLUSH_OPTION
};

// All that the device check's answer, and so the choice, depends on.
struct circumstances {
    cl_context context;
    cl_device_id device;
    enum road road;
    bool is_wide;                   // pointers have 64 bits
    const char *options;            // those that the driver gets and that may change its arithmetic
    const struct builtin_set *used; // the builtins that the program may call
};

// What the target and the build's flags ask for. The caller destroys the options. The build's log explains a failure.
bool begin_choice(struct build *build, bool is_wide, struct choice *choice);
// Changes the choice by the driver's workarounds, and by what the device check finds.
void fit_to_device(const struct circumstances *given, struct choice *choice, clcspv_log *losses);

#endif
