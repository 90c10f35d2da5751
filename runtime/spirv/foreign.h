// The files that people bring in the place of a SPIR-V module.
#ifndef CLCSPV_FOREIGN_H
#define CLCSPV_FOREIGN_H

#include <stddef.h>

// Says what a file is and what to do, if its start shows that it is neither SPIR-V nor OpenCL C; else NULL.
const char *describe_foreign(const void *data, size_t size);

// The same for any other text, which is probably OpenCL C.
const char *describe_text(const void *data, size_t size);

#endif
