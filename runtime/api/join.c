// Joining modules. The static library has this as a member of its own, so that a driver can do without its code.
#include "toolchain/join.h"

clcspv_result clcspv_join(const clcspv_input *inputs, size_t count, unsigned flags, uint32_t **joined,
                          size_t *joined_size, clcspv_log *log)
{
    if (joined)
        *joined = NULL;
    if (joined_size)
        *joined_size = 0;
    if (!inputs || !count || !joined || !joined_size || flags & ~CLCSPV_JOIN_CREATE_LIBRARY)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_join: no input, an unknown flag or a NULL argument");
    return join_modules(inputs, count, flags & CLCSPV_JOIN_CREATE_LIBRARY, joined, joined_size, log);
}
