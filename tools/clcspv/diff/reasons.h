// Tells the user how two runs differ, and why.
#ifndef CLCSPV_REASONS_H
#define CLCSPV_REASONS_H

#include "clcspv/diff/differences.h"

// reasons.c. `found` is what find_differences() gave.
void explain_pair(const struct launch *a, const struct launch *b, unsigned found);
// For a launch that has no partner in the `other` trace.
void explain_lone_launch(const struct launch *launch, const struct trace *other);
// Returns whether a process of the trace lacks its last record.
bool tell_of_early_end(const struct trace *trace);
// These two take the records of two programs, or of two shaders.
bool has_other_builtins(const json_t *a, const json_t *b);
void explain_builtins(const json_t *a, const json_t *b);
// Says the strings of a list after `start`, with commas between them, unless the list is empty.
void say_list(const char *start, const json_t *list);
// Adds to `to` the strings of `list` that neither `to` nor `known`, which may be NULL, has.
void add_new_names(json_t *to, const json_t *list, const json_t *known);

// queries.c: lists the queries about the two launches' devices that had other answers, if any did.
void explain_queries(const struct launch *a, const struct launch *b);

// elements.c: shows the first numbers that differ in an argument's memory. `when` is "before" or "after". Returns false
// if that memory was not kept in both runs.
bool show_elements(const struct launch *a, const struct launch *b, const char *when, size_t argument);

// shaders.c: returns whether the traces have the same shaders with the same builtins, and says what differs if not.
bool compare_shaders(const struct trace *a, const struct trace *b);
void summarise_shaders(const struct trace *trace);

#endif
