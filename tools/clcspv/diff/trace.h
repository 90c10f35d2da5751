// A trace in memory. A member that is missing or of another type reads as empty, so only the file's form is checked.
#ifndef CLCSPV_DIFF_TRACE_H
#define CLCSPV_DIFF_TRACE_H

#include "base/basics.h"

#include <jansson.h>

// A long run has millions of launches, so their records stay text until they are compared.
struct launch_lines {
    char *launch, *before, *after; // the last two may be NULL
    size_t queries_so_far;
};

struct trace {
    const char *path;
    char label; // A or B
    struct launch_lines *launches;
    size_t launch_count, capacity;
    json_t *records;    // of devices and programs, by id
    json_t *queries;    // in order
    json_t *shaders;    // in order
    json_t *data;       // a launch's id -> its "data" records
    json_t *processes;  // a process -> whether it ended by exit()
    json_t *threads;    // the set of those that launched
    json_t *unfinished; // a launch's id -> its index
};

// Reports a failure. Close the trace even then.
bool read_trace(struct trace *trace);
void close_trace(struct trace *trace);

// One launch with all its records. Any of them but `record` may be NULL.
struct launch {
    const struct trace *trace;
    size_t queries_so_far;
    json_t *record, *before, *after;
    const json_t *program, *device;
};

struct launch open_launch(const struct trace *trace, size_t index);
void close_launch(struct launch *launch);

// "" if there is no such string.
const char *text_of(const json_t *record, const char *key);
long long number_of(const json_t *record, const char *key);
bool same_member(const json_t *a, const json_t *b, const char *key);
bool list_has(const json_t *list, const char *text);

// Writes a line to standard output, with \xNN for each byte that is not printable.
PRINTF_LIKE(1, 2) void say(const char *format, ...);

#endif
