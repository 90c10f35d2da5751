// What `--target` names: a target, a target's folder or a profile.
#ifndef CLCSPV_TARGET_H
#define CLCSPV_TARGET_H

#include "base/log.h"

struct target {
    char *name; // for clcspv_library_open
    clcspv_options *options;
    clcspv_log *log;
    bool is_profile;
};

// `argument` is NULL for the default. A failure is told in the target's log. Close it even after a failure.
bool target_open(const char *argument, struct target *target);
void target_close(struct target *target);

#endif
