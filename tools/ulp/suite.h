// What the parts of clcspv-ulp share.
#ifndef ULP_SUITE_H
#define ULP_SUITE_H

#include "measure/output.h"
#include "measure/shown.h"
#include "ulp/inputs.h"
#include "ulp/judge.h"
#include "ulp/options.h"

enum { MAX_FORMS = 24 };

// The same forms from the target of --same-as.
struct peer {
    const struct subject *subject; // NULL without that option
    struct code_identity code;
    cl_program program;     // borrowed
    struct outcome outcome; // at the row's first difference
};

// One function in one type, from one subject.
struct row {
    const struct subject *subject;
    struct form forms[MAX_FORMS];
    int form_count;
    struct code_identity code;
    struct rules rules;
    uint64_t conditions; // a hash of all but the code that the verdict depends on
    const char *skipped; // why, or NULL
    bool unchanged;      // taken whole from the results file
    cl_program program;  // borrowed
    uint64_t inputs;
    uint64_t digest;    // of the first form's results
    uint64_t differing; // results of the other forms that are not the first form's; or that are not the peer's
    struct worst worst; // or the first difference from the peer
    struct peer peer;
};

struct suite {
    struct options options;
    struct device device;
    cl_command_queue queue;
    struct plot *plot;
};

// rows.c. Planning gives false if the options leave the row no form. One program, or NULL if none needs a run, holds a
// subject's rows of one function, since drivers pay much for each program.
bool plan_row(const struct suite *suite, struct row *row, const struct subject *subject, const struct builtin *builtin,
              enum type type);
bool gets_every_input(const struct options *options, const struct row *row);
// Whether its inputs are too many for a list of samples: all floats, or all pairs of halves.
bool is_swept(const struct options *options, const struct row *row);
uint64_t inputs_wanted(const struct options *options, const struct row *row);
bool is_missing(const struct row *row);
bool has_peers_code(const struct row *row);
bool needs_run(const struct row *row);
cl_program build_rows(const struct suite *suite, struct row *rows, int count);
cl_program build_peers(const struct suite *suite, struct row *rows, int count);

// sampled.c, sweep.c. The exhaustive rows are one function's in one type, and each may be partly done already.
void measure_sampled(struct suite *suite, struct row *row);
void measure_exhaustive(struct suite *suite, struct row **rows, int count);
// Fills the argument of a scalar kernel with the floats whose bits begin at `first`.
void put_consecutive(const struct launch *launch, uint64_t first);

// same_bits.c. The basis is what a comparison's verdict rests on, in words.
void compare_samples(const struct suite *suite, struct row *row, const struct form *forms, int form_count,
                     const struct samples *samples);
void compare_exhaustively(const struct suite *suite, struct row *row);
const char *basis_of(const struct options *options, const struct row *row);

// results.c. Loading sets the row's inputs and worst, and whether it is unchanged, if the file has them for the same
// code and conditions.
void load_result(const struct suite *suite, struct row *row);
void store_result(const struct suite *suite, const struct row *row);

// first_release.c
uint64_t first_release_code(const struct suite *suite, const struct row *row);

// listing.c
void list_rows(struct suite *suite);

// report.c
struct tally {
    int passed, failed, skipped;
};
void begin_report(const struct suite *suite);
void report_row(const struct suite *suite, const struct row *row, struct tally *tally);
void end_report(const struct suite *suite, const struct tally *tally);
void show_progress(const struct row *row, double fraction);

// plot.c
struct plot *create_plot(void);
void plot_point(struct plot *plot, enum type type, uint64_t argument, double error);
void write_plot(struct plot *plot, const struct row *row, const char *path); // and frees it

// worst_device.c. Frees the module and gives one that behaves as on the worst device that OpenCL allows.
struct words degrade(struct words module, bool fused);

// gpu_model.c. The same for the approximate instructions of "nvidia" or "amdgcn".
struct words model_gpu(struct words module, const char *gpu, uint64_t seed);

// stated_bounds.c. The target's own bound, or else the one of the builtin table.
struct limit our_limit(const struct subject *subject, const struct form *form);

#endif
