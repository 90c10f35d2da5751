// What a program was made from, for a trace. A binary keeps its program's identity, so that a run which loads it from
// the application's cache can be compared with a run that built from source.
#ifndef CLCSPV_IDENTITY_H
#define CLCSPV_IDENTITY_H

#include "common/digest.h"
#include "layers/opencl/driver.h"

// Zeroed, it is unknown. Binaries store this structure as it is.
struct identity {
    struct digest source; // of the text with its headers, or of the IL
    struct digest options;
    char macros[190]; // those of the device's own macros that the source names, each after a space
};

struct build_options;
struct unit;

void identify_source(struct identity *identity, cl_device_id device, const struct unit *unit);
void identify_options(struct identity *identity, const struct build_options *options);
// For each input of a link.
void identify_part(struct identity *whole, const struct identity *part);
// Whether each string ends, as one from a damaged binary may not.
bool is_whole_identity(const struct identity *identity);

#endif
