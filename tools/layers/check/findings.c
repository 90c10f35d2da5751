#include "layers/check/findings.h"

#include <float.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct memory {
    char key[KEY_SIZE];
    struct device_findings found;
    struct memory *next;
};

void fill_slots(uint64_t *slots)
{
    for (size_t type = 0; type < CHECKED_TYPES; type++)
        memcpy(slots + type * ROWS * CASES, check_operands[type], sizeof check_operands[type]);
}

// A bit for each digest that the results have.
static unsigned judge_row(const struct expected_row *expected, const uint64_t *slots)
{
    const uint64_t *results = slots + (expected->type * ROWS + expected->row) * CASES;
    uint64_t digests[2] = {0};
    for (size_t i = 0; i < CASES; i++) {
        uint64_t *digest = &digests[expected->meets_subnormal[i / 8] >> i % 8 & 1];
        *digest = digest_result(*digest, expected->type, &results[i]);
    }
    unsigned matches = 0;
    for (enum subnormal_rule k = 0; k < DIGEST_COUNT; k++)
        matches |= (unsigned)(digests[k != WITHOUT_SUBNORMALS] == expected->digests[k]) << k;
    return matches;
}

void judge_facts(const uint64_t *slots, const bool *has_type, unsigned left_out, struct findings *found)
{
    uint8_t misses[CHECKED_TYPES][FACT_COUNT] = {0};
    for (const struct expected_row *row = expected_rows; row < expected_rows + expected_row_count; row++) {
        if (!has_type[row->type] || left_out >> row->fact & 1)
            continue;
        unsigned missed = misses[row->type][row->fact] |= (uint8_t)~judge_row(row, slots);
        found->verdicts[row->type][row->fact] = missed & 1 << WITHOUT_SUBNORMALS   ? WRONG
                                                : !(missed & 1 << WITH_SUBNORMALS) ? RIGHT
                                                : !(missed & 1 << WITH_FLUSHING)   ? FLUSHING
                                                                                   : WRONG_WITH_SUBNORMALS;
    }
}

enum verdict worst_verdict(const struct findings *found, enum fact fact, enum checked_type first)
{
    enum verdict worst = NOT_TRIED;
    for (enum checked_type type = first; type < CHECKED_TYPES; type++)
        worst = found->verdicts[type][fact] > worst ? found->verdicts[type][fact] : worst;
    return worst;
}

bool passes_all(const struct findings *found, enum verdict at_worst)
{
    bool passes = worst_verdict(found, ROUNDING, CHECKED_FLOAT) != NOT_TRIED;
    for (enum fact fact = 0; fact < HALF_VECTORS; fact++)
        passes &= worst_verdict(found, fact, fact == NARROWING ? CHECKED_HALF : CHECKED_FLOAT) <= at_worst;
    return passes;
}

// A bit for each mode that has been seen.
static atomic_uint float_modes;

__attribute__((constructor)) void note_float_mode(void)
{
    static const volatile float least = FLT_MIN;
    static const volatile float subnormal = FLT_MIN / 2;
    static const volatile float tiny = FLT_EPSILON / 8;
    volatile float results[] = {least / 2, subnormal * 2, 1 + tiny, -1 - tiny, 1 - tiny};
    uint32_t halved = 0;
    memcpy(&halved, &(float){results[0]}, sizeof halved);
    unsigned rounding = results[2] != 1 ? 1 : results[3] != -1 ? 2 : results[4] != 1 ? 3 : 0;
    float_modes |= 1U << (4 * rounding + 2 * (results[1] == 0) + (halved == 0));
}

// Hiding every value may be enough for the loops too. A device that rounds wrongly fails every trial, whatever is
// hidden.
static unsigned find_liberties(const struct findings *found)
{
    if (worst_verdict(found, ROUNDING, CHECKED_FLOAT) == WRONG)
        return 0;
    if (worst_verdict(found, ORDER, CHECKED_FLOAT) == WRONG && !(found->liberties & REORDERS))
        return REORDERS;
    return (worst_verdict(found, LOOPS, CHECKED_FLOAT) == WRONG ? REORDERS_LOOPS : 0) |
           (worst_verdict(found, ROUND_TRIP, CHECKED_FLOAT) == WRONG ? SKIPS_INTEGERS : 0);
}

// Whether a trial with a constant in it fares worse than plain sums and products do.
static bool may_fold(const struct findings *found)
{
    static const enum fact facts[] = {ZEROS, DIVISION, FMA};
    bool may = false;
    for (enum checked_type type = CHECKED_FLOAT; type < CHECKED_TYPES; type++)
        for (size_t i = 0; i < COUNT_OF(facts); i++)
            may |= found->verdicts[type][facts[i]] > found->verdicts[type][ROUNDING];
    return may && !(found->liberties & FOLDS);
}

static bool is_better(const struct findings *a, const struct findings *b)
{
    bool better = false;
    for (enum checked_type type = 0; type < CHECKED_TYPES; type++)
        for (enum fact fact = 0; fact < FACT_COUNT; fact++)
            better |= a->verdicts[type][fact] && a->verdicts[type][fact] < b->verdicts[type][fact];
    return better;
}

// Tries again for as long as the trials show a liberty that was not yet prevented. A division or an fma may also be
// wrong by itself, and then the constants need no hiding. A stage that repeats the findings of the stage before it is
// settled as that stage was.
static bool try_until_settled(trial_runner *run, const void *data, unsigned stage, struct findings *stages)
{
    struct findings *found = &stages[stage];
    bool done = run(data, stage, found);
    for (unsigned more; done && (more = find_liberties(found) & ~found->liberties);) {
        *found = (struct findings){.liberties = (uint8_t)(found->liberties | more)};
        done = run(data, stage, found);
    }
    if (stage && memcmp(found, &stages[stage - 1], sizeof *found) == 0)
        return done;
    struct findings unfolded = {.liberties = found->liberties | FOLDS};
    if (done && may_fold(found) && run(data, stage, &unfolded) && is_better(&unfolded, found))
        *found = unfolded;
    return done;
}

// The stages share an optimiser, so each starts from the liberties of the one before.
static bool try_stages(trial_runner *run, const void *data, unsigned count, struct device_findings *found)
{
    bool done = true;
    for (unsigned stage = 0; stage < count; stage++) {
        found->stages[stage].liberties = stage ? found->stages[stage - 1].liberties : 0;
        done &= try_until_settled(run, data, stage, found->stages);
    }
    return done;
}

static bool load_findings(const char *key, struct device_findings *found)
{
    struct bytes stored = {0};
    bool known = cache_load(key, &stored, NULL) && stored.size == sizeof *found;
    if (known)
        memcpy(found, stored.data, sizeof *found);
    free(stored.data);
    return known;
}

struct device_findings recall_findings(const char key[KEY_SIZE], unsigned stage_count, trial_runner *run,
                                       const void *data)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct memory *memories;
    struct memory answer = {0};
    note_float_mode();
    unsigned modes = float_modes;
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, key, KEY_SIZE);
    hash_item(&hash, &modes, sizeof modes);
    SHA256End(&hash, answer.key);
    // In a process that has changed its mode, nothing but the trials can tell which one the driver's threads have.
    bool may_share = !(modes & (modes - 1));

    // Another thread that needs the answer waits for it. Another process may find it out as well, which does no harm.
    pthread_mutex_lock(&lock);
    const struct memory *known = memories;
    while (known && strcmp(known->key, answer.key) != 0)
        known = known->next;
    if (known)
        answer = *known;
    else if (!(may_share && load_findings(answer.key, &answer.found)) &&
             try_stages(run, data, stage_count, &answer.found) && may_share)
        cache_store(answer.key, (struct bytes){(char *)&answer.found, sizeof answer.found}, (struct bytes){0});
    struct memory *kept = known ? NULL : malloc(sizeof *kept);
    if (kept) {
        *kept = answer;
        kept->next = memories;
        memories = kept;
    }
    pthread_mutex_unlock(&lock);
    return answer.found;
}
