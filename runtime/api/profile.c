// Reading a profile. The static library has this as a member of its own, so that a driver can do without inih.
#include "env/profile/profile.h"

clcspv_result clcspv_profile_read(const char *path, clcspv_options *options, char **base, clcspv_log *log)
{
    if (base)
        *base = NULL;
    if (!path || !options || !base)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_profile_read: an argument is NULL");
    return read_profile(path, options, base, log);
}
