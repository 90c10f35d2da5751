// What the parts of clcspv-probe share.
//
// The first process never calls OpenCL. Each measurement runs in a child and writes to shared memory, so a builtin that
// the driver cannot build, or that crashes or hangs it, is a finding and not the end of the probe.
#ifndef PROBE_PROBE_H
#define PROBE_PROBE_H

#include "bench/bench.h"
#include "ulp/suite.h"

enum { MAX_TARGETS = 32, LINE_SIZE = 512 };

struct arithmetic {
    bool subnormals, fused, exact_sqrt;
    double division_error; // in ULP, from the correctly rounded quotient
};

struct facts {
    struct device device; // its handles mean nothing outside the child that opened it
    char driver[LINE_SIZE];
    char spirv_versions[LINE_SIZE];
    size_t max_group_size;
    struct arithmetic arithmetic[TYPE_COUNT]; // for float and double
};

struct candidate {
    char name[FILENAME_MAX];
    char refusal[LINE_SIZE]; // why it cannot be the base, or empty
    double time;             // relative to generic's
};

enum choice { KEEP_BASE, CHOOSE_NATIVE, CHOOSE_SOFTWARE, NO_CHOICE };

// One function in one type.
struct finding {
    bool done;
    bool base_is_native, base_passes;
    bool trying_native; // a child that dies now dies of the device's builtin
    enum choice choice;
    bool has_error;
    double error;           // of the device's builtin; infinite for a wrong special value
    double time[SIDES];     // ns an element: the device's builtin, and the base's; zero if not timed
    char reason[LINE_SIZE]; // why the device's builtin was not chosen
};

struct probe {
    struct options options; // as clcspv-ulp would have them
    const char *base;       // as asked for, or NULL
    bool busy;              // other work competed for the processors at the start
    struct facts facts;
    struct candidate candidates[MAX_TARGETS]; // the best first
    int candidate_count;
    struct finding findings[][TYPE_COUNT]; // by builtin
};

// child.c

// Gives false if the child failed; what it said is then in `said`.
bool run_child(void (*work)(struct probe *, const void *), struct probe *probe, const void *argument,
               char said[LINE_SIZE]);

// measure.c, for children.

void open_suite(struct suite *suite, const struct options *options);
// Plans a row of the scalar form, or of every form, by the rules that a profile must meet. False if there is no form.
bool plan_forms(struct suite *suite, struct row *row, const struct subject *subject, const struct builtin *builtin,
                enum type type, bool every_form);
// Builds and samples a planned row. Tells whether it stays within its limit.
bool passes(struct suite *suite, struct row *row, uint64_t samples, bool search);
struct comparison race(const struct suite *suite, const struct subject *ours, const struct subject *peer,
                       struct form form);

// facts.c, base.c, builtins.c, profile.c

void find_facts(struct probe *probe);
void rank_bases(struct probe *probe);
// False if some function has no choice within its limit. It then stops at once, unless `to_the_end`.
bool probe_builtins(struct probe *probe, const char *base, bool to_the_end);
void write_profile(FILE *out, const struct probe *probe, const char *base);

#endif
