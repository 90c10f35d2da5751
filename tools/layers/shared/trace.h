// Writes the trace that CLCSPV_TRACE names: one JSON object a line, which docs/reference/traces.md describes.
//
// Each line is appended by one write() and nothing is buffered. So threads and processes can share the file, and a
// crash loses no line.
#ifndef CLCSPV_TRACE_H
#define CLCSPV_TRACE_H

#include "base/json.h"
#include "base/log.h"

// Names a device, a program or a launch among those of all processes. It is empty until it is made.
struct trace_id {
    char text[40];
};

struct trace_line {
    struct json json;
    char *text;
    size_t size;
};

bool is_tracing(void);
// Writes the process's own record, if there is a trace and that is not yet done.
void begin_trace(void);
struct trace_id new_trace_id(void);

// Starts a record of the kind, or returns false. The caller adds members to `line->json`, and then ends the line.
bool begin_line(struct trace_line *line, const char *kind);
void end_line(struct trace_line *line);

// Adds the members that say whose builtins a program or a shader has, and which promises it has lost.
void trace_builtins(struct json *j, bool are_ours, const clcspv_log *losses);
// Adds a member that lists the lines of a log.
void trace_lines(struct json *j, const char *key, const clcspv_log *log);

#endif
