#include "common/target.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_profile(const char *argument)
{
    const char *dot = strrchr(argument, '.');
    struct stat status;
    return (dot && strcasecmp(dot, ".ini") == 0) ||
           (strpbrk(argument, "/.") && stat(argument, &status) == 0 && !S_ISDIR(status.st_mode));
}

bool target_open(const char *argument, struct target *target)
{
    *target = (struct target){.options = clcspv_options_create(), .log = clcspv_log_create()};
    target->is_profile = argument && is_profile(argument);
    if (target->options && target->log && target->is_profile)
        return clcspv_profile_read(argument, target->options, &target->name, target->log) == CLCSPV_OK;
    target->name = strdup(argument ? argument : "generic");
    if (target->name && target->options && target->log)
        return true;
    log_add(target->log, "out of memory");
    return false;
}

void target_close(struct target *target)
{
    free(target->name);
    clcspv_options_destroy(target->options);
    clcspv_log_destroy(target->log);
}
