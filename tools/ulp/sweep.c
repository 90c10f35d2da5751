#include "ulp/sweep.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { CHECKPOINT = 1 << 28, WIDE_GROUP = 1024, MOST_MISSES = 10000 };

struct worker {
    pthread_t thread;
    cl_command_queue queue;
    atomic_uint_fast64_t *next;
    uint64_t end;
    int lane_count;
    struct lane lanes[MAX_SUBJECTS];
};

// An error counts as a new worst only by a margin, or the screen's own noise would send every input to MPFR.
double suspect_above(const struct lane *lane)
{
    struct worst raised = lane->worst;
    raised.verdict.error += MARGIN / 2 * (1 + raised.verdict.error);
    raised.verdict.failed &= !lane->lists_misses;
    return fmax(0, confirm_above(&lane->judge, &raised, MARGIN));
}

static void print_miss(struct judge *judge, const struct sample *sample)
{
    static atomic_int count;
    if (count++ == MOST_MISSES)
        die("%s has over %d misses", judge->form.builtin->name, MOST_MISSES);
    char input[SAMPLE_TEXT_SIZE];
    char result[SAMPLE_TEXT_SIZE];
    struct outcome nearest = nearest_outcome(judge, sample);
    write_values(input, judge->form.type, judge->layout.inputs, sample->x);
    write_values(result, judge->form.type, judge->layout.outputs, nearest.y);
    printf("miss\t%s\t%s\t%s\n", judge->form.builtin->name, input, result);
}

void confirm(struct lane *lane, const struct sample *sample, const struct outcome *outcome)
{
    if (lane->lists_misses && judge_exactly(&lane->judge, sample, outcome).failed)
        print_miss(&lane->judge, sample);
    consider(&lane->judge, &lane->worst, &lane->judge.form, sample, outcome);
}

static void check_chunk(struct worker *worker, uint64_t first)
{
    const struct sweep *sweep = sweep_of(&worker->lanes->judge.form);
    struct lane *end = worker->lanes + worker->lane_count;
    int arguments = worker->lanes->launch.argument_count;
    for (struct lane *lane = worker->lanes; lane < end; lane++) {
        sweep->put(&lane->launch, first);
        start_launch(&lane->launch, 1);
        for (int i = arguments; i < lane->launch.buffer_count; i++)
            lane->results[i - arguments] = map_buffer(&lane->launch, i);
    }
    sweep->check(worker->lanes, worker->lane_count, first);
    for (struct lane *lane = worker->lanes; lane < end; lane++)
        for (int i = arguments; i < lane->launch.buffer_count; i++)
            unmap_buffer(&lane->launch, i, lane->results[i - arguments]);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    // A typical error to begin with spares MPFR the long, slow rise of the errors of tiny arguments.
    if (!worker->lanes->worst.found)
        check_chunk(worker, sweep_of(&worker->lanes->judge.form)->typical);
    for (uint64_t first; (first = atomic_fetch_add(worker->next, CHUNK)) < worker->end;)
        check_chunk(worker, first);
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
        lane->lists_misses = suite->options.lists_misses;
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
    const uint64_t all = sweep_of(rows[0]->forms)->count(rows[0]->forms);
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
