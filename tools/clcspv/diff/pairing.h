// Says which launch of trace B goes with each launch of trace A.
//
// If each run launches from one thread, that is the launch at the same place. Threads and processes interleave in
// another order in each run, so their launches are paired by what they are: by their inputs, or else by their results,
// or else by likeness.
#ifndef CLCSPV_PAIRING_H
#define CLCSPV_PAIRING_H

#include "clcspv/diff/trace.h"

#include <stdint.h>

#define NO_PARTNER SIZE_MAX

struct pairing {
    const struct trace *a, *b;
    bool is_by_place;
    size_t *partners; // by launch of A
    bool *is_taken;   // by launch of B
};

// False if memory ran out. End the pairing even then.
bool begin_pairing(struct pairing *p, const struct trace *a, const struct trace *b);
// Ask once for each launch of A, in order. `launch` is the one at `index`.
size_t take_partner(struct pairing *p, size_t index, const struct launch *launch);
// The first launch of B that has no partner, or NO_PARTNER.
size_t first_left_over(const struct pairing *p);
void end_pairing(struct pairing *p);

#endif
