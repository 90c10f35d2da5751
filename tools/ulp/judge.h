// Measures outcomes against the exact values, and keeps the worst.
#ifndef ULP_JUDGE_H
#define ULP_JUDGE_H

#include "ulp/promises.h"

struct verdict {
    double error; // in ULP, rounded down; infinite for a wrong special value
    bool failed;
};

struct worst {
    struct verdict verdict;
    bool found;
    struct form form;
    struct sample sample;
    struct outcome outcome;
};

struct rules {
    struct limit limit;
    bool is_ours;
    bool may_flush;
    bool no_screen;       // ask MPFR about everything
    bool by_formula;      // against the formula with each step rounded, not the exact value
    bool relaxed;         // by OpenCL's relaxed limits; errors are then fractions of what those allow
    enum family promises; // a result that breaks one is wrong
};

// A judge serves one thread.
struct judge {
    struct form form;
    struct layout layout;
    struct rules rules;
    const struct reference *reference;
    const struct screen *screen;
    struct exact exact;
};

void open_judge(struct judge *judge, const struct form *form, const struct rules *rules);
void close_judge(struct judge *judge);

// The limit in ULP for the judge's form; infinite if there is none.
double limit_in_ulps(const struct judge *judge);

struct verdict judge_exactly(struct judge *judge, const struct sample *sample, const struct outcome *outcome);
struct outcome nearest_outcome(struct judge *judge, const struct sample *sample);

// The screened error above which MPFR must look, given how far the screen can be off.
double confirm_above(const struct judge *judge, const struct worst *worst, double margin);

// Judges an outcome of `form`, and tells whether it has become the worst.
bool consider(struct judge *judge, struct worst *worst, const struct form *form, const struct sample *sample,
              const struct outcome *outcome);

// Whether the limit is that of a result under 1 ULP of 1, at lgamma's negative zeros.
static inline bool spares_zeros(const struct judge *judge)
{
    return judge->rules.limit.kind != LIMIT_NEAREST;
}

bool is_worse(struct verdict a, struct verdict b);

#endif
