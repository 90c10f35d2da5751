// Joins users' modules.
#ifndef CLCSPV_JOIN_H
#define CLCSPV_JOIN_H

#include "base/log.h"

// As clcspv_join, in the public header.
clcspv_result join_modules(const clcspv_input *inputs, size_t count, bool library, uint32_t **joined,
                           size_t *joined_size, clcspv_log *log);

#endif
