// What both layers do when a program cannot get what the user asked for. Nothing else decides that.
//
// A lost promise is a way in which a kernel's or a shader's results may differ from the target's, although it builds:
// it has the driver's builtins, say. The code that finds one adds a line to a log of losses, which ends up in
// accept_losses().
#ifndef CLCSPV_POLICY_H
#define CLCSPV_POLICY_H

#include "base/log.h"

// Why our builtins cannot go into a kernel or a shader.
enum obstacle {
    BAD_SETTINGS,        // the target does not open, or a variable has a bad value
    FORCED_ROAD,         // --road leaves out the road that might have worked
    KERNEL_LACKS_DOUBLE, // a switch needs a double that the OpenCL device lacks
    SHADER_LACKS_TYPE,   // the target or a switch needs a type that the Vulkan device lacks
    PROGRAM_ITSELF,      // the layer cannot compile or link this program
};

// Whether the driver then gets the program as it is, which is a loss. If not, the build fails.
bool may_fall_back(enum obstacle obstacle);

// Writes each line of `losses` to standard error, once in a process. Returns whether the build may succeed even so,
// which under --require it may not. `log`, which may be NULL, then gets the lines as errors.
bool accept_losses(const clcspv_log *losses, clcspv_log *log);

// For the loss of a whole layer, which leaves no build to fail: under --require the process ends.
void lose_layer(const char *reason);

// Lets `clcspv run --require` and the trace know that a loader has started a layer in this process.
void note_arrival(void);

#endif
