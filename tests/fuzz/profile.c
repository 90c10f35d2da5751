// The profile reader, on a file in memory.
#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = memfd_create("profile", 0);
    EXPECT(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    clcspv_options *options = clcspv_options_create();
    char *base = NULL;
    clcspv_result result = clcspv_profile_read(path, options, &base, call_log());
    EXPECT(worked(result) ? base && *base : !base && result == CLCSPV_BAD_PROFILE);
    clcspv_free(base);
    clcspv_options_destroy(options);
    close(file);
    return 0;
}
