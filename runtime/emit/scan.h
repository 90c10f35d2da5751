// Searches a line of LLVM IR, passing over its strings and quoted names.
#ifndef CLCSPV_SCAN_H
#define CLCSPV_SCAN_H

#include "base/basics.h"

// The next character that is no part of a string or a quoted name.
static inline const char *step(const char *at)
{
    const char *close = *at == '"' ? strchr(at + 1, '"') : NULL;
    return (close ? close : at) + 1;
}

static inline const char *find(const char *text, const char *word)
{
    while (*text && !starts_with(text, word))
        text = step(text);
    return *text ? text : NULL;
}

#endif
