// The command line of clcspv-bench.
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "bench/bench.h"

enum { MAX_FORMS = 18 };

struct request {
    struct bench bench;
    struct form forms[MAX_FORMS];
    int form_count;
    char *const *names;
    int name_count;
    const char *device;
    const char *beside;
    bool all_units;
    bool json;
    int rows;
    int missing;
};

void read_options(struct request *request, int argc, char **argv);

#endif
