// Runs a tool, with no shell in between.
#ifndef CLCSPV_PROCESS_H
#define CLCSPV_PROCESS_H

#include "base/files.h"
#include "base/log.h"

// `arguments` ends with NULL. The tool reads `input` and its standard output becomes `output`; its standard error goes
// to the log. If it cannot be started, the log names `package`. After a failure errno is zero if the fault was the
// tool's own.
bool run_tool(const char *const *arguments, const char *package, struct bytes input, struct bytes *output,
              clcspv_log *log);

// The same for a tool that reads several files, whose names are added to its arguments.
bool run_tool_on_files(const char *const *arguments, const char *package, const struct bytes *files, size_t count,
                       struct bytes *output, clcspv_log *log);

// The same for a tool that reads both.
bool run_tool_on_both(const char *const *arguments, const char *package, struct bytes input, const struct bytes *files,
                      size_t file_count, struct bytes *output, clcspv_log *log);

#endif
