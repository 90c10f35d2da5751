// Finds out by trying which of its instructions a device gets exactly right. What a device claims is no evidence.
// Each layer runs the trials in its own way; this judges their results and remembers them.
#ifndef CLCSPV_FINDINGS_H
#define CLCSPV_FINDINGS_H

#include "check/expected.h"
#include "session/cache.h"

enum { SLOT_COUNT = CHECKED_TYPES * ROWS * CASES };

// In order of how much is wrong.
enum verdict { NOT_TRIED, RIGHT, WRONG_WITH_SUBNORMALS, WRONG };

struct findings {
    uint8_t verdicts[CHECKED_TYPES][FACT_COUNT];
};

// Puts the operands into SLOT_COUNT slots.
void fill_slots(uint64_t *slots);
// Judges the facts before `limit`, in the types that were tried.
void judge_facts(const uint64_t *slots, const bool *has_type, enum fact limit, struct findings *found);

// Among the types from `first` on.
enum verdict worst_verdict(const struct findings *found, enum fact fact, enum checked_type first);
// Whether all that ieee's own code rests on was found so good. Half is no part of this, since that code works in float.
bool passes_all(const struct findings *found, enum verdict at_worst);

// Runs the check once for each key, and remembers the answer, on disk if it can. `run` returns whether it got to its
// end.
struct findings recall_findings(const char key[KEY_SIZE], bool (*run)(const void *data, struct findings *found),
                                const void *data);

#endif
