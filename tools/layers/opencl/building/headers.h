// Lays the embedded headers of clCompileProgram out as files, in a temporary folder of their own.
#ifndef CLCSPV_HEADERS_H
#define CLCSPV_HEADERS_H

#include "base/files.h"
#include "base/log.h"

// `headers` is as in struct unit. Returns the folder, or NULL after a failure.
char *write_headers(struct bytes headers, clcspv_log *log);
// `folder` may be NULL.
void remove_headers(char *folder);

#endif
