// What the layers write to standard error.
#ifndef CLCSPV_MESSAGES_H
#define CLCSPV_MESSAGES_H

#include "base/basics.h"

// Each of these writes one line.
PRINTF_LIKE(1, 2) void tell(const char *format, ...);
PRINTF_LIKE(1, 2) void warn(const char *format, ...);

// Whether the process makes this key for the first time. It serves what is to be said once.
PRINTF_LIKE(1, 2) bool is_first_time(const char *format, ...);

#endif
