// Runs a float function of one argument over all 2^32 inputs, for several subjects at once. Each thread takes a chunk
// through the device and compares it with the block screen; MPFR judges what may be a new worst or over the limit.
#include "ulp/block_screen.h"
#include "ulp/suite.h"

#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { CHUNK = 1 << 20, CHECKPOINT = 1 << 28, WIDE_GROUP = 1024, PIECE = 256 };

// In ULP, beyond anything by which the screen can be off.
#define MARGIN 0x1p-13

struct lane {
    struct launch launch;
    struct judge judge;
    struct worst worst;
    uint32_t *results[MAX_RESULTS];
    uint32_t zero_results[2]; // what zeros should give, by sign
};

struct worker {
    pthread_t thread;
    cl_command_queue queue;
    atomic_uint_fast64_t *next;
    uint64_t end;
    int lane_count;
    struct lane lanes[MAX_SUBJECTS];
    double screen[SCREEN_BLOCK];
};

struct tolerance {
    double ulps;
    double least;       // the unit is never below that of this number
    double flush_below; // zero will do for anything smaller
};

union bits32 {
    uint32_t bits;
    float value;
};

union bits64 {
    double value;
    uint64_t bits;
};

// The tests below are written as selections between doubles, the one form that compilers vectorise well.
static inline double lesser(double a, double b)
{
    return b < a ? b : a;
}

// 1 if MPFR must look, else 0.
static inline double real_suspect(uint32_t bits, double wanted, struct tolerance tolerance)
{
    double got = (union bits32){bits}.value;
    double got_size = lesser(0x1p130, lesser(fabs(got), 0x1p128)); // a NaN becomes 2^130
    double size = lesser(0x1p130, lesser(fabs(wanted), 0x1p128));
    union bits64 binade = {-lesser(-tolerance.least, size * -(1 - 0x1p-36))};
    binade.bits &= UINT64_C(0x7ff) << 52;
    double suspect = fabs(got_size - size) > binade.value * (tolerance.ulps * FLT_EPSILON) ? 1 : 0;
    suspect = copysign(1, got) * copysign(0x1p130 - size, wanted) < 0 ? 1 : suspect;
    suspect = (got == 0 ? size : 1) < tolerance.flush_below ? 0 : suspect;
    return wanted == INFINITY ? 0 : suspect;
}

static inline double integer_suspect(uint32_t bits, double wanted)
{
    return (wanted == INFINITY ? (int32_t)bits : wanted) != (int32_t)bits ? 1 : 0;
}

VECTORISED static bool any_suspect(const uint32_t *got, const double *wanted, bool integer, struct tolerance tolerance)
{
    uint64_t found = 0;
    if (integer) {
        for (int i = 0; i < PIECE; i++)
            found |= (union bits64){integer_suspect(got[i], wanted[i])}.bits;
    } else {
        for (int i = 0; i < PIECE; i++)
            found |= (union bits64){real_suspect(got[i], wanted[i], tolerance)}.bits;
    }
    return found;
}

// An error counts as a new worst only by a margin, or the screen's own noise would send every input to MPFR.
static struct tolerance tolerance_for(const struct lane *lane, uint32_t first)
{
    struct worst raised = lane->worst;
    raised.verdict.error += MARGIN / 2 * (1 + raised.verdict.error);
    bool absolute = first >> 31 && listed("lgamma,lgamma_r", lane->judge.form.builtin->name);
    return (struct tolerance){fmax(0, confirm_above(&lane->judge, &raised, MARGIN)), absolute ? 1 : FLT_MIN,
                              lane->judge.rules.may_flush ? FLT_MIN : 0};
}

static void confirm(struct lane *lane, uint32_t input)
{
    struct sample sample = {{input}};
    struct outcome outcome = {{0}};
    for (int i = 0; lane->judge.layout.outputs[i]; i++)
        outcome.y[i] = lane->results[i][input % CHUNK];
    consider(&lane->judge, &lane->worst, &lane->judge.form, &sample, &outcome);
}

// Whether the input is a subnormal that may be flushed, and has just the result that zero would have.
static bool acts_as_zero(const struct lane *lane, uint32_t input)
{
    return lane->judge.rules.may_flush && magnitude(FLOAT, input) < smallest_normal(FLOAT) &&
           !lane->judge.layout.outputs[1] && lane->results[0][input % CHUNK] == lane->zero_results[input >> 31];
}

static void compare_block(struct lane *lane, int output, uint32_t first, const double *wanted)
{
    const uint32_t *got = lane->results[output] + first % CHUNK;
    bool integer = lane->judge.layout.outputs[output] == 'i';
    struct tolerance tolerance = tolerance_for(lane, first);
    for (uint32_t piece = 0; piece < SCREEN_BLOCK && !isinf(tolerance.ulps); piece += PIECE) {
        if (!any_suspect(got + piece, wanted + piece, integer, tolerance))
            continue;
        for (uint32_t i = piece; i < piece + PIECE; i++) {
            double suspect = integer ? integer_suspect(got[i], wanted[i]) : real_suspect(got[i], wanted[i], tolerance);
            if (suspect > 0 && !acts_as_zero(lane, first + i)) {
                confirm(lane, first + i);
                tolerance = tolerance_for(lane, first);
            }
        }
    }
}

// Every NaN has the same result.
static void screen_nans(struct judge *judge, int output, double *y)
{
    nearest_outcome(judge, &(struct sample){{quiet_nan(FLOAT)}});
    double value = judge->exact.notes[output] & UNSPECIFIED ? INFINITY : mpfr_get_d(judge->exact.y[output], MPFR_RNDN);
    for (int i = 0; i < SCREEN_BLOCK; i++)
        y[i] = value;
}

static void check_block(struct worker *worker, uint32_t first)
{
    struct judge *judge = &worker->lanes->judge;
    uint64_t size = magnitude(FLOAT, first);
    if (size == 0 || size == infinity(FLOAT)) {
        for (struct lane *lane = worker->lanes; lane < worker->lanes + worker->lane_count; lane++)
            for (uint32_t i = 0; i < SCREEN_BLOCK; i++)
                confirm(lane, first + i);
        return;
    }
    for (int output = 0; judge->layout.outputs[output]; output++) {
        if (size > infinity(FLOAT))
            screen_nans(judge, output, worker->screen);
        else
            screen_block(judge, output, first, worker->screen);
        for (int i = 0; i < worker->lane_count; i++)
            compare_block(&worker->lanes[i], output, first, worker->screen);
    }
}

VECTORISED static void count_up(uint32_t *inputs, uint32_t count, uint32_t first)
{
    for (uint32_t i = 0; i < count; i++)
        inputs[i] = first + i;
}

void put_consecutive(const struct launch *launch, uint32_t first)
{
    uint32_t *inputs = map_buffer(launch, 0);
    count_up(inputs, (uint32_t)launch->items, first);
    unmap_buffer(launch, 0, inputs);
}

static void check_chunk(struct worker *worker, uint32_t first)
{
    struct lane *end = worker->lanes + worker->lane_count;
    for (struct lane *lane = worker->lanes; lane < end; lane++) {
        put_consecutive(&lane->launch, first);
        start_launch(&lane->launch, 1);
        for (int i = 1; i < lane->launch.buffer_count; i++)
            lane->results[i - 1] = map_buffer(&lane->launch, i);
    }
    for (uint32_t at = 0; at < CHUNK; at += SCREEN_BLOCK)
        check_block(worker, first + at);
    for (struct lane *lane = worker->lanes; lane < end; lane++)
        for (int i = 1; i < lane->launch.buffer_count; i++)
            unmap_buffer(&lane->launch, i, lane->results[i - 1]);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    // A typical error to begin with spares MPFR the long, slow rise of the errors of tiny arguments.
    if (!worker->lanes->worst.found)
        check_chunk(worker, (uint32_t)from_double(FLOAT, 0.75));
    for (uint64_t first; (first = atomic_fetch_add(worker->next, CHUNK)) < worker->end;)
        check_chunk(worker, (uint32_t)first);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    return NULL;
}

static void open_worker(struct worker *worker, const struct suite *suite, struct row **rows, int count)
{
    worker->queue = create_queue(&suite->device);
    worker->lane_count = count;
    for (int i = 0; i < count; i++) {
        struct lane *lane = &worker->lanes[i];
        open_launch(&lane->launch, &suite->device, worker->queue, rows[i]->program, rows[i]->forms, CHUNK, WIDE_GROUP);
        open_judge(&lane->judge, rows[i]->forms, &rows[i]->rules);
        lane->judge.screen = NULL;
        for (uint64_t sign = 0; sign < 2; sign++)
            lane->zero_results[sign] = (uint32_t)nearest_outcome(&lane->judge, &(struct sample){{sign << 31}}).y[0];
    }
}

static void close_worker(struct worker *worker)
{
    for (int i = 0; i < worker->lane_count; i++) {
        close_launch(&worker->lanes[i].launch);
        close_judge(&worker->lanes[i].judge);
    }
    clReleaseCommandQueue(worker->queue);
}

static void check_slice(struct worker *workers, unsigned jobs, struct row **rows, uint64_t first)
{
    atomic_uint_fast64_t next = first;
    for (struct worker *worker = workers; worker < workers + jobs; worker++) {
        worker->next = &next;
        worker->end = first + CHECKPOINT;
        for (int i = 0; i < worker->lane_count; i++)
            worker->lanes[i].worst = rows[i]->worst;
        if (pthread_create(&worker->thread, NULL, work, worker))
            die("cannot start a thread; try fewer --jobs");
    }
    for (struct worker *worker = workers; worker < workers + jobs; worker++) {
        pthread_join(worker->thread, NULL);
        worker->next = NULL;
        for (int i = 0; i < worker->lane_count; i++) {
            const struct worst *worst = &worker->lanes[i].worst;
            if (worst->found && (!rows[i]->worst.found || is_worse(worst->verdict, rows[i]->worst.verdict)))
                rows[i]->worst = *worst;
        }
    }
}

void measure_exhaustive(struct suite *suite, struct row **rows, int count)
{
    const struct options *options = &suite->options;
    const uint64_t all = UINT64_C(1) << 32;
    uint64_t done = all;
    for (int i = 0; i < count; i++)
        done = rows[i]->inputs < done ? rows[i]->inputs / CHECKPOINT * CHECKPOINT : done;
    struct worker *workers = checked_calloc(options->jobs, sizeof *workers);
    for (unsigned i = 0; i < options->jobs; i++)
        open_worker(&workers[i], suite, rows, count);
    while (done < all) {
        check_slice(workers, options->jobs, rows, done);
        done += CHECKPOINT;
        for (int i = 0; i < count; i++) {
            rows[i]->inputs = done > rows[i]->inputs ? done : rows[i]->inputs;
            if (options->results)
                store_result(suite, rows[i]);
        }
        show_progress(rows[0], (double)done / (double)all);
    }
    for (unsigned i = 0; i < options->jobs; i++)
        close_worker(&workers[i]);
    free(workers);
}
