// In which ways two launches differ.
#ifndef CLCSPV_DIFFERENCES_H
#define CLCSPV_DIFFERENCES_H

#include "clcspv/diff/trace.h"

enum difference {
    OTHER_KERNEL = 1,
    OTHER_SOURCE = 2,
    OTHER_OPTIONS = 4,
    OTHER_SIZES = 8,     // of the range, or of an argument
    OTHER_VALUES = 16,   // of the arguments that are not memory
    OTHER_CONTENTS = 32, // of memory before the launch
    OTHER_RESULTS = 64,  // memory after the launch
    OTHER_FATE = 128,    // one launch was refused, failed or never finished
};

enum { CHOSEN_BY_PROGRAM = OTHER_KERNEL | OTHER_SOURCE | OTHER_OPTIONS | OTHER_SIZES };

// A set of enum difference. It is empty for launches that differ only in memory which both then overwrite alike.
unsigned find_differences(const struct launch *a, const struct launch *b);

const json_t *argument_of(const struct launch *launch, size_t index);
size_t argument_count(const struct launch *launch);
// These two take objects of the list "arguments".
bool has_other_size(const json_t *a, const json_t *b);
bool has_other_value(const json_t *a, const json_t *b);
// `a` and `b` are two "before" records, or two "after" records.
bool has_other_contents(const json_t *a, const json_t *b, size_t argument);
// "finished", or what happened instead.
const char *fate_of(const struct launch *launch);
// Whether the launch had memory that the trace could not read.
bool has_unread_memory(const struct launch *launch);

#endif
