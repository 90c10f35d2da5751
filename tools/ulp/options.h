// The command line of clcspv-ulp.
#ifndef ULP_OPTIONS_H
#define ULP_OPTIONS_H

#include "measure/subject.h"

enum { MAX_SUBJECTS = 8 };

struct options {
    struct subject subjects[MAX_SUBJECTS];
    int subject_count;
    struct subject same_as; // its target is NULL unless outputs are compared with it, and not judged
    char *const *names;
    int name_count;
    const char *device;
    const char *types;
    const char *widths;
    const char *spaces;
    const char *limit;        // "ours", "opencl", or NULL for the one that suits the subject
    double max_ulp;           // if not zero, takes the place of both for the functions that may be inexact
    const char *model;        // the GPU whose instructions are modelled, or NULL
    const char *worst_device; // "fused", "unfused" or NULL
    const char *results;
    const char *plot;
    const char *at;
    uint64_t samples;
    uint64_t seed;
    unsigned shard; // from 0
    unsigned shards;
    unsigned jobs;
    bool search;
    bool exhaustive;
    bool sweeps_pairs; // the exhaustive run takes in half's functions of two arguments
    bool lists_misses;
    bool may_flush;
    bool no_screen;
    bool json;
    bool list;
};

struct options read_options(int argc, char **argv);

// How many of the builtins before `end` the names and the kind of run select.
unsigned count_selected(const struct options *options, const struct builtin *end);

// Whether the builtin is selected, and falls to this shard.
bool is_chosen(const struct options *options, const struct builtin *builtin);

#endif
