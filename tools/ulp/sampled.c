// Measures a row on special, stored and random inputs, and searches around the worst.
#include "ulp/inputs.h"
#include "ulp/suite.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 17, LEADERS = 8, SEARCH_ROUNDS = 8, SEARCH_BLOCK = 1 << 15 };

// The worst inputs of the long runs in results, and the tests' hard cases.
static const struct {
    const char *name;
    enum type type;
    const char *input;
} stored[] = {
#include "stored_rows.inc"
    {NULL, HALF, NULL},
};

// Forms that take the same samples.
struct trial {
    struct suite *suite;
    struct row *row;
    const struct form *forms;
    int form_count;
    struct judge judge;
    struct worst worst;
    struct sample leaders[LEADERS]; // the latest samples to have been the worst
    size_t leader_count;
};

static void run_form(const struct trial *trial, const struct form *form, const struct samples *samples,
                     struct outcome *outcomes)
{
    const struct suite *suite = trial->suite;
    run_samples(&suite->device, suite->queue, trial->row->program, form, samples->data, samples->count, outcomes);
}

static void look_at(struct trial *trial, const struct form *form, const struct sample *sample,
                    const struct outcome *outcome)
{
    if (consider(&trial->judge, &trial->worst, form, sample, outcome))
        trial->leaders[trial->leader_count++ % LEADERS] = *sample;
    if (trial->suite->plot)
        plot_point(trial->suite->plot, form->type, sample->x[0], judge_exactly(&trial->judge, sample, outcome).error);
}

static void judge_block(struct trial *trial, const struct samples *samples, size_t digested)
{
    struct row *row = trial->row;
    struct outcome *first = checked_calloc(samples->count, sizeof *first);
    struct outcome *other = checked_calloc(samples->count, sizeof *other);
    run_form(trial, trial->forms, samples, first);
    for (size_t i = 0; i < samples->count; i++)
        look_at(trial, trial->forms, &samples->data[i], &first[i]);
    for (size_t i = 0; i < digested; i++)
        for (int j = 0; trial->judge.layout.outputs[j]; j++)
            row->digest = hash_word(row->digest, first[i].y[j]);

    for (const struct form *form = trial->forms + 1; form < trial->forms + trial->form_count; form++) {
        run_form(trial, form, samples, other);
        for (size_t i = 0; i < samples->count; i++) {
            if (memcmp(&first[i], &other[i], sizeof *first) != 0) {
                row->differing++;
                look_at(trial, form, &samples->data[i], &other[i]);
            }
        }
    }
    free(first);
    free(other);
}

// Runs and empties the list. Its first `digested` samples count towards the digest.
static void run_block(struct trial *trial, struct samples *samples, size_t digested)
{
    if (trial->row->peer.subject)
        compare_samples(trial->suite, trial->row, trial->forms, trial->form_count, samples);
    else
        judge_block(trial, samples, digested);
    trial->row->inputs += samples->count;
    samples->count = 0;
}

static void add_text_sample(struct samples *samples, const struct trial *trial, const char *text)
{
    struct sample sample = {{0}};
    if (read_values(text, trial->forms->type, trial->judge.layout.inputs, sample.x))
        add_sample(samples, sample);
}

static void run_generated(struct trial *trial, struct samples *samples)
{
    const struct options *options = &trial->suite->options;
    const struct form *form = trial->forms;
    struct random random = {hash_word(HASH_START + options->seed, form->builtin->opcode)};
    add_special_samples(samples, form);
    bool complete = form->type == HALF && !trial->judge.layout.inputs[1];
    uint64_t wanted = complete ? 0 : options->samples;
    uint64_t done = 0;
    do {
        size_t count = wanted - done < BLOCK ? (size_t)(wanted - done) : BLOCK;
        add_random_samples(samples, form, &random, count);
        size_t digested = samples->count;
        for (size_t i = 0; !done && !complete && stored[i].name; i++)
            if (stored[i].type == form->type && !strcmp(stored[i].name, form->builtin->name))
                add_text_sample(samples, trial, stored[i].input);
        if (!done)
            add_exact_cases(samples, form, trial->row->rules.promises);
        run_block(trial, samples, digested);
        done += count;
        show_progress(trial->row, wanted ? (double)done / (double)wanted : 1);
    } while (done < wanted);

    for (int round = 0; options->search && !complete && round < SEARCH_ROUNDS; round++) {
        size_t leaders = trial->leader_count < LEADERS ? trial->leader_count : LEADERS;
        for (size_t i = 0; leaders && i < SEARCH_BLOCK; i++)
            add_sample(samples, nearby_sample(form, &random, &trial->leaders[i % leaders]));
        run_block(trial, samples, 0);
    }
}

static void run_trial(struct suite *suite, struct row *row, const struct form *forms, int form_count)
{
    struct trial trial = {.suite = suite, .row = row, .forms = forms, .form_count = form_count};
    struct samples samples = {0};
    open_judge(&trial.judge, forms, &row->rules);
    if (suite->options.at)
        add_text_sample(&samples, &trial, suite->options.at);
    else
        run_generated(&trial, &samples);
    if (samples.count)
        run_block(&trial, &samples, samples.count);
    if (trial.worst.found && (!row->worst.found || is_worse(trial.worst.verdict, row->worst.verdict)))
        row->worst = trial.worst;
    close_judge(&trial.judge);
    free(samples.data);
}

void measure_sampled(struct suite *suite, struct row *row)
{
    const struct options *options = &suite->options;
    row->inputs = 0;
    row->worst = (struct worst){0};
    if (options->plot)
        suite->plot = create_plot();
    int together = is_geometric(row->forms->builtin) ? 1 : row->form_count;
    for (int i = 0; i < row->form_count; i += together)
        run_trial(suite, row, &row->forms[i], together);
    if (!row->inputs)
        die_usage("'%s' are not arguments of %s", options->at, row->forms->builtin->name);
    if (options->plot)
        write_plot(suite->plot, row, options->plot);
    if (options->results)
        store_result(suite, row);
}
