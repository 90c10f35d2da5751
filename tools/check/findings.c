#include "check/findings.h"

#include <pthread.h>
#include <stdlib.h>

struct memory {
    char key[KEY_SIZE];
    struct findings found;
    struct memory *next;
};

void fill_slots(uint64_t *slots)
{
    for (size_t type = 0; type < CHECKED_TYPES; type++)
        memcpy(slots + type * ROWS * CASES, check_operands[type], sizeof check_operands[type]);
}

static enum verdict judge_row(const struct expected_row *expected, const uint64_t *slots)
{
    const uint64_t *results = slots + (expected->type * ROWS + expected->row) * CASES;
    uint64_t digests[2] = {0};
    for (size_t i = 0; i < CASES; i++) {
        uint64_t *digest = &digests[expected->meets_subnormal[i / 8] >> i % 8 & 1];
        *digest = digest_result(*digest, expected->type, &results[i]);
    }
    if (digests[0] != expected->digests[0])
        return WRONG;
    return digests[1] == expected->digests[1] ? RIGHT : WRONG_WITH_SUBNORMALS;
}

void judge_facts(const uint64_t *slots, const bool *has_type, enum fact limit, struct findings *found)
{
    for (const struct expected_row *row = expected_rows; row < expected_rows + expected_row_count; row++) {
        uint8_t *verdict = &found->verdicts[row->type][row->fact];
        enum verdict own = has_type[row->type] && row->fact < limit ? judge_row(row, slots) : NOT_TRIED;
        *verdict = own > *verdict ? own : *verdict;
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
        passes &= worst_verdict(found, fact, CHECKED_FLOAT) <= at_worst;
    return passes;
}

static bool load_findings(const char *key, struct findings *found)
{
    struct bytes stored = {0};
    bool known = cache_load(key, &stored, NULL) && stored.size == sizeof *found;
    if (known)
        memcpy(found, stored.data, sizeof *found);
    free(stored.data);
    return known;
}

struct findings recall_findings(const char key[KEY_SIZE], bool (*run)(const void *data, struct findings *found),
                                const void *data)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct memory *memories;
    struct memory answer = {0};
    memcpy(answer.key, key, KEY_SIZE);

    // Another thread that needs the answer waits for it. Another process may find it out as well, which does no harm.
    pthread_mutex_lock(&lock);
    const struct memory *known = memories;
    while (known && strcmp(known->key, key) != 0)
        known = known->next;
    if (known)
        answer = *known;
    else if (!load_findings(key, &answer.found) && run(data, &answer.found))
        cache_store(key, (struct bytes){(char *)&answer.found, sizeof answer.found}, (struct bytes){0});
    struct memory *kept = known ? NULL : malloc(sizeof *kept);
    if (kept) {
        *kept = answer;
        kept->next = memories;
        memories = kept;
    }
    pthread_mutex_unlock(&lock);
    return answer.found;
}
