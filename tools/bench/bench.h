// What the parts of clcspv-bench share.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "measure/sample.h"
#include "measure/subject.h"

enum arguments { ORDINARY_ARGUMENTS, HUGE_ARGUMENTS, SPECIAL_ARGUMENTS };
enum { OURS, PEER, SIDES, MAX_ROUNDS = 1000 };

struct bench {
    struct device device;
    cl_command_queue queue;
    struct subject subjects[SIDES];
    const char *hosts[SIDES]; // the name of each side that is code of the host, and so uses no subject
    bool beside_full;         // the peer is the full-precision function of the same subject
    bool alone;               // there is no peer
    bool build_time;
    enum arguments arguments;
    int rounds;
};

struct comparison {
    double time[SIDES]; // medians: nanoseconds an element, or milliseconds a build
    double ratio;       // ours over the peer's: the median of the rounds, and their quartiles
    double low;
    double high;
};

// Times the two sides' forms in alternation.
struct comparison compare(const struct bench *bench, const struct form forms[SIDES]);

#endif
