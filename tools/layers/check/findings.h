// Finds out by trying which of its instructions a device gets exactly right. What a device claims is no evidence.
// Each layer runs the trials in its own way; this judges their results and remembers them.
#ifndef CLCSPV_FINDINGS_H
#define CLCSPV_FINDINGS_H

#include "env/options.h"
#include "layers/check/expected.h"
#include "layers/shared/cache.h"

enum { SLOT_COUNT = CHECKED_TYPES * ROWS * CASES };

// In order of how much is wrong. FLUSHING is right under the rule of --flush-subnormals.
enum verdict { NOT_TRIED, RIGHT, FLUSHING, WRONG_WITH_SUBNORMALS, WRONG };

struct findings {
    uint8_t verdicts[CHECKED_TYPES][FACT_COUNT];
    uint8_t liberties; // those that the optimiser took, and that were prevented for these verdicts
};

// Puts the operands into SLOT_COUNT slots.
void fill_slots(uint64_t *slots);
// Judges the facts whose bits are not in `left_out`, in the types that were tried.
void judge_facts(const uint64_t *slots, const bool *has_type, unsigned left_out, struct findings *found);

// Among the types from `first` on.
enum verdict worst_verdict(const struct findings *found, enum fact fact, enum checked_type first);
// Whether all that ieee's own code rests on was found so good. That code works in float, so half counts only for the
// conversion to it.
bool passes_all(const struct findings *found, enum verdict at_worst);

// Runs the trials in a stage, linked so as to prevent `found->liberties`. Returns whether they got to their end.
typedef bool trial_runner(const void *data, unsigned stage, struct findings *found);

enum { MAX_STAGES = 3 };

struct device_findings {
    struct findings stages[MAX_STAGES];
};

// Checks the first `stage_count` stages of a device once for each key, and remembers the answer, on disk if it can.
struct device_findings recall_findings(const char key[KEY_SIZE], unsigned stage_count, trial_runner *run,
                                       const void *data);

// A CPU driver's threads inherit the flushing and the rounding mode of the thread that starts them, so the answer is
// remembered under those too. A layer calls this wherever a driver may start threads.
void note_float_mode(void);

#endif
