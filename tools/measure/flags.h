// Reads a tool's command line by a table of its flags.
#ifndef SUITE_FLAGS_H
#define SUITE_FLAGS_H

#include "measure/util.h"

// At most one of the four places is set. A flag without `text`, `count` or `ulps` takes no value.
struct flag {
    const char *name;
    bool *on;
    const char **text;
    uint64_t *count;
    double *ulps;

    char letter; // of a short form, or 0
    bool may_be_empty;
    const char *one_of;  // the words that a text may be, with commas between them
    const char *list_of; // the same for each word of a list
    uint64_t least, most;
};

// Stores the next flag's value and gives the flag's name, or NULL when only operands are left, from `optind` on.
// --help and bad usage end the program. The table ends with a row without a name.
const char *read_flag(int argc, char **argv, const struct flag *flags, const char *help);

// The checks that read_flag makes, for a flag whose value needs more care. Names are without their dashes.
uint64_t parse_count(const char *name, const char *text, uint64_t least, uint64_t most);
void check_list(const char *name, const char *text, const char *choices);

#endif
