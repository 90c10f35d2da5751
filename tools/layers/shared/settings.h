// The variables that say how a layer behaves, whatever the target. Reading them opens nothing.
#ifndef CLCSPV_SETTINGS_H
#define CLCSPV_SETTINGS_H

#include "base/log.h"

// How an OpenCL program gets our builtins: linked into its SPIR-V, or written before its source.
enum road { ANY_ROAD, SPIRV_ROAD, SOURCE_ROAD };

struct settings {
    enum road road;
    bool allows_fallback, is_required, is_verbose;
    char *trace;       // an absolute path, or NULL
    char *kept_launch; // the number of a launch or the name of a kernel, or NULL
    clcspv_log faults; // a line for each bad value
};

const struct settings *settings(void);

// Reads a variable that is 1 or 0. Returns false if it is not set, or if it is bad, which `faults` then says.
bool read_flag(const char *variable, bool *value, clcspv_log *faults);

#endif
