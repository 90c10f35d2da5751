// The cheapest way to generic's bits on a device: ieee's library if the check finds all that it assumes, and else
// generic's or fma's, with those of ieee's instructions left to the device that passed.
#ifndef CLCSPV_WAY_H
#define CLCSPV_WAY_H

#include "env/options.h"
#include "layers/check/findings.h"

struct way {
    bool takes_ieee;
    bool suits_fma; // the device is like a GPU: its fma is fused, and its division is rough
    bool keeps_subnormals;
    // Of ieee's list, and in a shader of its exact small builtins, what passed.
    struct builtin_set native;   // every trial
    struct builtin_set flushing; // under the rule of --flush-subnormals
    struct builtin_set normal;   // wherever no subnormal was met
};

// With `may_flush`, the operators need not keep subnormals.
struct way find_way(const struct findings *found, const clcspv_library *ieee, bool may_flush);
// Changes the native list to that of the way.
void follow_way(const struct way *way, const clcspv_library *ieee, struct link_options *link);
// For --verbose: the way and the verdicts. `how` follows the device's name.
void explain_way(const char *device, const char *how, const struct findings *found, const struct way *way);

// The rest is for any target.

// Has the link hide values from an optimiser that takes liberties.
void prevent_liberties(const struct findings *found, clcspv_options *options);
// For --verbose: what is hidden, and why.
void explain_liberties(const char *device, const struct findings *found);
// Adds a line to `losses` for each fault of the device that no link can make up for.
void note_device_faults(const char *device, const struct findings *found, clcspv_log *losses);

#endif
