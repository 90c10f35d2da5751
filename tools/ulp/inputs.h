// The inputs that a function is tried on. They depend on the seed alone, not on the machine or its C library, so that
// digests of the outputs compare.
#ifndef ULP_INPUTS_H
#define ULP_INPUTS_H

#include "ulp/promises.h"

struct samples {
    struct sample *data;
    size_t count;
    size_t capacity;
};

void add_sample(struct samples *list, struct sample sample);

// Numbers at which some function changes its behaviour. The first `basic` are crossed with each other.
struct landmarks {
    uint64_t bits[256];
    int basic;
    int count;
};

const struct landmarks *landmarks_of(enum type type);

// Special values and range edges in every combination; for a half function of one argument, every input.
void add_special_samples(struct samples *list, const struct form *form);

// Inputs whose results the family promises to give exactly.
void add_exact_cases(struct samples *list, const struct form *form, enum family family);

void add_random_samples(struct samples *list, const struct form *form, struct random *random, size_t count);

// A sample a small, random number of steps away.
struct sample nearby_sample(const struct form *form, struct random *random, const struct sample *from);

#endif
