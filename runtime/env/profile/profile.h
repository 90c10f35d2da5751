// Reads a user's profile. This folder alone needs inih.
#ifndef CLCSPV_PROFILE_H
#define CLCSPV_PROFILE_H

#include "base/log.h"

// As clcspv_profile_read, in the public header.
clcspv_result read_profile(const char *path, clcspv_options *options, char **base, clcspv_log *log);

#endif
