// The target that the environment chose, which both layers open once and keep for the life of a process.
#ifndef CLCSPV_SESSION_H
#define CLCSPV_SESSION_H

#include "common/target.h"
#include "layers/shared/messages.h"
#include "layers/shared/settings.h"

enum { STAMP_SIZE = 160 };

struct session {
    struct target target;
    clcspv_options *options;      // the target's, or NULL after a fault
    clcspv_library *libraries[2]; // the target's, for 32-bit and 64-bit pointers
    clcspv_library *ieee[2];      // those of the target ieee; they may be NULL
    bool has_generic_bits;        // the target gives generic's results, so each device's check chooses the code
    bool may_change_library;      // the library of ieee or fma may stand for the target's
    const char *fault;            // why nothing can be linked, or NULL
    char description[160];        // the target's name and the switches, for a reader
    char library_digest[17];      // of the libraries and the options
    char stamp[STAMP_SIZE];       // differs whenever code that an application has cached must not be used again
};

const struct session *session(void);

#endif
