// --same-as: compares a row's outputs with those of another target, the peer. All NaNs count as one; the zeros do not.
#include "ulp/block_screen.h"
#include "ulp/suite.h"

#include <stdlib.h>

// A chunk's buffers stay in the cache.
enum { CHUNK = 1 << 19, WIDE_GROUP = 1024 };

static void note_difference(struct row *row, const struct form *form, const struct sample *sample,
                            const struct outcome *ours, const struct outcome *theirs)
{
    if (row->worst.found)
        return;
    row->worst = (struct worst){{.failed = true}, true, *form, *sample, *ours};
    row->peer.outcome = *theirs;
}

static void compare_form(const struct suite *suite, struct row *row, const struct form *form,
                         const struct sample *samples, size_t count)
{
    struct outcome *ours = checked_calloc(count, sizeof *ours);
    struct outcome *theirs = checked_calloc(count, sizeof *theirs);
    run_samples(&suite->device, suite->queue, row->program, form, samples, count, ours);
    run_samples(&suite->device, suite->queue, row->peer.program, form, samples, count, theirs);
    for (size_t i = 0; i < count; i++) {
        if (memcmp(&ours[i], &theirs[i], sizeof *ours) != 0) {
            row->differing++;
            note_difference(row, form, &samples[i], &ours[i], &theirs[i]);
        }
    }
    free(ours);
    free(theirs);
}

void compare_samples(const struct suite *suite, struct row *row, const struct form *forms, int form_count,
                     const struct samples *samples)
{
    for (int i = 0; i < form_count; i++)
        compare_form(suite, row, &forms[i], samples->data, samples->count);
}

// `largest` is the magnitude above which values are NaNs.
static inline bool differ(uint32_t a, uint32_t b, int32_t largest)
{
    return (a != b) & (((int32_t)(a & INT32_MAX) <= largest) | ((int32_t)(b & INT32_MAX) <= largest));
}

VECTORISED static uint32_t count_differing(const uint32_t *ours, const uint32_t *theirs, int32_t largest)
{
    uint32_t count = 0;
    for (int i = 0; i < CHUNK; i++)
        count += differ(ours[i], theirs[i], largest);
    return count;
}

static int32_t largest_of(char letter)
{
    return letter == 'r' ? (int32_t)infinity(FLOAT) : INT32_MAX;
}

// Each side's mapped results, for the inputs from `first` on.
static void compare_results(struct row *row, uint32_t first, uint32_t *const *ours, uint32_t *const *theirs)
{
    const char *letters = row->forms->builtin->results;
    uint32_t found = 0;
    for (int j = 0; letters[j]; j++)
        found += count_differing(ours[j], theirs[j], largest_of(letters[j]));
    for (uint32_t i = 0; found && i < CHUNK; i++) {
        struct outcome our = {{0}};
        struct outcome their = {{0}};
        bool differs = false;
        for (int j = 0; letters[j]; j++) {
            our.y[j] = ours[j][i];
            their.y[j] = theirs[j][i];
            differs |= differ(ours[j][i], theirs[j][i], largest_of(letters[j]));
        }
        row->differing += differs;
        if (differs)
            note_difference(row, row->forms, &(struct sample){{first + i}}, &our, &their);
    }
}

static void compare_chunk(struct row *row, const struct launch sides[2], uint32_t first)
{
    put_consecutive(&sides[0], first);
    start_launch(&sides[0], 1);
    start_launch(&sides[1], 1);
    uint32_t *results[2][MAX_RESULTS] = {{NULL}};
    for (int side = 0; side < 2; side++)
        for (int j = 0; row->forms->builtin->results[j]; j++)
            results[side][j] = map_buffer(&sides[side], 1 + j);
    compare_results(row, first, results[0], results[1]);
    for (int side = 0; side < 2; side++)
        for (int j = 0; row->forms->builtin->results[j]; j++)
            unmap_buffer(&sides[side], 1 + j, results[side][j]);
}

void compare_exhaustively(const struct suite *suite, struct row *row)
{
    const uint64_t all = UINT64_C(1) << 32;
    struct launch sides[2];
    open_launch(&sides[0], &suite->device, suite->queue, row->program, row->forms, CHUNK, WIDE_GROUP);
    open_launch(&sides[1], &suite->device, suite->queue, row->peer.program, row->forms, CHUNK, WIDE_GROUP);
    check_cl(clSetKernelArg(sides[1].kernel, 0, sizeof(cl_mem), &sides[0].buffers[0]), "clSetKernelArg");
    for (row->inputs = 0; row->inputs < all; row->inputs += CHUNK) {
        compare_chunk(row, sides, (uint32_t)row->inputs);
        show_progress(row, (double)row->inputs / (double)all);
    }
    close_launch(&sides[0]);
    close_launch(&sides[1]);
    if (suite->options.results)
        store_result(suite, row);
}

const char *basis_of(const struct options *options, const struct row *row)
{
    return has_peers_code(row) ? "same code" : gets_every_input(options, row) ? "all inputs" : "samples";
}
