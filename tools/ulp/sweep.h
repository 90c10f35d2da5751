// Runs a function over all of its inputs, for several subjects at once. Each thread takes a chunk through the device
// and compares it with a fast screen; MPFR judges what may be a new worst or over the limit.
#ifndef ULP_SWEEP_H
#define ULP_SWEEP_H

#include "ulp/suite.h"

enum { CHUNK = 1 << 20 };

// In ULP, beyond anything by which a screen can be off.
#define MARGIN 0x1p-13

// One thread's share of one subject.
struct lane {
    struct launch launch;
    struct judge judge;
    struct worst worst;
    bool lists_misses;
    void *results[MAX_RESULTS]; // of the current chunk
};

// Inputs are numbered from 0, and `first` is that of a chunk's first.
struct sweep {
    uint64_t (*count)(const struct form *form);
    uint64_t typical; // a chunk with typical errors
    void (*put)(const struct launch *launch, uint64_t first);
    void (*check)(struct lane *lanes, int count, uint64_t first);
};

extern const struct sweep all_floats, all_half_pairs;

static inline const struct sweep *sweep_of(const struct form *form)
{
    return form->type == FLOAT ? &all_floats : &all_half_pairs;
}

// The screened error in ULP above which confirm() must be called.
double suspect_above(const struct lane *lane);
void confirm(struct lane *lane, const struct sample *sample, const struct outcome *outcome);

#endif
