// What the public handle of a library holds.
#ifndef CLCSPV_API_LIBRARY_H
#define CLCSPV_API_LIBRARY_H

#include "env/library.h"

struct clcspv_library {
    struct context memory;
    struct library library;
    void *file; // the words that `library` indexes
};

#endif
