// Finds out by trying which of its instructions a device gets exactly right. What a device claims is no evidence.
#ifndef CLCSPV_LAYER_CHECK_H
#define CLCSPV_LAYER_CHECK_H

#include "layer/check/expected.h"
#include "layer/layer.h"

// In order of how much is wrong.
enum verdict { NOT_TRIED, RIGHT, WRONG_WITH_SUBNORMALS, WRONG };

struct findings {
    uint8_t verdicts[CHECKED_TYPES][FACT_COUNT];
};

// Among the types from `first` on.
enum verdict worst_verdict(const struct findings *found, enum fact fact, enum checked_type first);
// Whether all that ieee's own code rests on was found so good. Half is no part of this, since that code works in float.
bool passes_all(const struct findings *found, enum verdict at_worst);

// Checks the device once for each driver, road and string of options, and remembers the answer, on disk if it can.
// Nothing has been tried if the check cannot run. `calls_intrinsics` is the option of a link.
struct findings check_findings(const struct question *question, bool calls_intrinsics);

#endif
