// Finds the installed targets.
#ifndef CLCSPV_TARGETS_H
#define CLCSPV_TARGETS_H

#include "base/files.h"
#include "base/log.h"

#include <limits.h>

// Reads the library of a target, given by its name or its folder, and says in `path` which file that is.
clcspv_result read_library_file(const char *target, unsigned pointer_bits, struct bytes *file, char path[PATH_MAX],
                                clcspv_log *log);

// The names, sorted and each followed by a newline, for the caller to free.
clcspv_result list_targets(char **names, clcspv_log *log);

#endif
