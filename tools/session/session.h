// What both layers keep for the life of a process: the target that the environment chose, and what has been said.
#ifndef CLCSPV_SESSION_H
#define CLCSPV_SESSION_H

#include "common/target.h"

enum road { ANY_ROAD, SPIRV_ROAD, SOURCE_ROAD };

enum { STAMP_SIZE = 160 };

struct session {
    struct target target;
    clcspv_options *options;      // the target's, or NULL after a fault
    clcspv_library *libraries[2]; // for 32 and 64 bits
    clcspv_library *ieee[2];      // the same; they may be NULL
    bool has_generic_bits;        // so that each device's check chooses the way to them
    bool may_change_library;      // ieee's may stand for the target's
    const char *fault;            // why nothing can be linked, or NULL
    char stamp[STAMP_SIZE];       // differs whenever the builtins may
    enum road road;
    bool may_fall_back, is_verbose;
};

const struct session *session(void);
// These two write a line to standard error.
PRINTF_LIKE(1, 2) void tell(const char *format, ...);
PRINTF_LIKE(1, 2) void warn(const char *format, ...);
// For what is said once: whether the process has not given this key before. It takes the key, which is from malloc.
bool is_first_time(char *key);

#endif
