// What the source road builds from: the parts of a program that are compiled apart, with all that compiling them takes.
// A list of units is their records one after another, in memory as in a binary.
#ifndef CLCSPV_UNITS_H
#define CLCSPV_UNITS_H

#include "layers/opencl/building/options.h"

enum unit_kind {
    UNIT_SOURCE,
    UNIT_IL,
    UNIT_FOREIGN, // only an object, which has the driver's builtins
};

// A unit does not own its bytes. A zero byte follows each run of them.
struct unit {
    enum unit_kind kind;
    struct bytes text;
    struct bytes options;
    struct bytes headers; // the embedded ones: a name and a text in turn, each with its zero byte
    struct bytes object;  // the driver's binary of this unit; may be empty
    unsigned flags;       // those that the object was made with
    bool is_current;      // the object has this layer's builtins
};

bool add_unit(struct bytes *units, const struct unit *unit);
// Moves `rest` past its first unit. False at the end, or at a record that is not whole.
bool take_unit(struct bytes *rest, struct unit *unit);
// Whether the units are one source, which clBuildProgram can take whole.
bool is_one_text(struct bytes units);

#define FOR_HEADERS(name, headers)                                                                                     \
    for (const char *name = (headers).data; name && name < (headers).data + (headers).size;                            \
         name = header_text(header_text(name)))

static inline const char *header_text(const char *name)
{
    return name + strlen(name) + 1;
}

#endif
