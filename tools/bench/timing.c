// Each round times both sides back to back, in alternating order, so that both meet the same load on the machine.
#include "bench/bench.h"
#include "bench/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Few enough samples to stay in a processor's cache, in work-groups large enough to hide what starting one costs.
// A GPU needs many more to be busy.
enum { SAMPLES = 1 << 14, GPU_SAMPLES = 1 << 20, WIDE_GROUP = 1024, TRIES = 3, MOST_REPEATS = 1 << 14 };
static const double shortest_run = 2e-3;

struct side {
    const struct subject *subject;
    cl_program program;
    struct launch launch;
    size_t repeats;
    bool process_clock;
    const char *host;       // such a side has only the launch's form
    struct sample *samples; // SAMPLES of them
};

static struct sample make_sample(const struct bench *bench, const struct form *form, struct random *random)
{
    static const double specials[] = {0, -0.0, INFINITY, -INFINITY, NAN, -1};
    struct sample sample = ordinary_sample(form, random);
    int top = formats[form->type].max_exponent;
    if (bench->arguments == HUGE_ARGUMENTS) {
        double significand = random_between(random, 1, 2);
        sample.x[0] = from_double(form->type, ldexp(significand, random_int(random, top / 4, top)));
    } else if (bench->arguments == SPECIAL_ARGUMENTS) {
        size_t pick = random_bits(random) % (COUNT_OF(specials) + 1);
        sample.x[0] = pick < COUNT_OF(specials) ? from_double(form->type, specials[pick])
                                                : random_bits(random) % smallest_normal(form->type);
    }
    return sample;
}

// Mesa's CPU driver works in this process and never spins, so the process's clock leaves out other programs' time.
static double clock_of(const struct side *side)
{
    return side->process_clock ? (double)clock() / CLOCKS_PER_SEC : seconds_now();
}

static double run_once(const struct side *side, size_t repeats)
{
    const struct launch *launch = &side->launch;
    if (side->host)
        return time_on_host(side->host, &launch->form, side->samples, SAMPLES, repeats);
    cl_uint count = (cl_uint)repeats;
    if (side->subject->looping)
        check_cl(clSetKernelArg(launch->kernel, (cl_uint)launch->buffer_count, sizeof count, &count), "clSetKernelArg");
    double start = clock_of(side);
    start_launch(launch, side->subject->looping ? 1 : repeats);
    check_cl(clFinish(launch->queue), "clFinish");
    return clock_of(side) - start;
}

// Other work on the machine can only add time.
static double best_run(const struct side *side, size_t repeats)
{
    double best = INFINITY;
    for (int i = 0; i < TRIES; i++)
        best = fmin(best, run_once(side, repeats));
    return best;
}

static void open_side(struct side *side, const struct bench *bench, const struct form *form, const char *options)
{
    struct subject subject = *side->subject;
    subject.options = options;
    side->program = build_forms(&subject, &bench->device, form, 1);
    open_launch(&side->launch, &bench->device, bench->queue, side->program, form,
                bench->device.is_cuda ? GPU_SAMPLES : SAMPLES, WIDE_GROUP);
}

static void close_side(struct side *side)
{
    free(side->samples);
    if (side->host)
        return;
    close_launch(&side->launch);
    clReleaseProgram(side->program);
}

static void prepare_side(struct side *side, const struct bench *bench, const struct form *form)
{
    struct random random = {1};
    side->samples = checked_calloc(SAMPLES, sizeof *side->samples);
    for (int i = 0; i < SAMPLES; i++)
        side->samples[i] = make_sample(bench, form, &random);
    if (side->host) {
        side->launch = (struct launch){.form = *form};
    } else {
        open_side(side, bench, form, side->subject->options);
        put_samples(&side->launch, side->samples, SAMPLES);
    }

    // The work must outweigh a launch, which takes some drivers many milliseconds.
    double once = best_run(side, 1);
    for (side->repeats = 2; side->repeats < MOST_REPEATS;) {
        double extra = run_once(side, side->repeats) - once;
        double wanted = fmax(shortest_run, 2 * once);
        if (extra >= wanted && fmin(extra, run_once(side, side->repeats) - once) >= wanted)
            break;
        side->repeats *= extra < wanted / 8 ? 4 : 2;
    }
}

// The slope between one repeat and many leaves out the cost of the launch.
static double nanoseconds_per_element(const struct side *side)
{
    const struct launch *launch = &side->launch;
    double elements = (double)launch->items * (is_geometric(launch->form.builtin) ? 1 : launch->form.width);
    elements = side->host ? SAMPLES : elements;
    double once = best_run(side, 1);
    double many = best_run(side, side->repeats);
    return fmax(many - once, many / 16) / (double)(side->repeats - 1) / elements * 1e9;
}

// Some drivers compile at the first launch, so that counts too. A fresh macro defeats their caches.
static double milliseconds_per_build(struct side *side, const struct bench *bench, const struct form *form)
{
    char options[1024] = "";
    append(options, sizeof options, "%s -DCLCSPV_BUILD_%.0f", side->subject->options, seconds_now() * 1e6);
    double start = clock_of(side);
    open_side(side, bench, form, options);
    double built = clock_of(side) - start;
    struct random random = {1};
    struct sample sample = make_sample(bench, form, &random);
    put_samples(&side->launch, &sample, 1);
    built += run_once(side, 1);
    close_side(side);
    return built * 1e3;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *values, int count, double fraction)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    double at = fraction * (count - 1);
    return (values[(int)floor(at)] + values[(int)ceil(at)]) / 2;
}

struct comparison compare(const struct bench *bench, const struct form forms[SIDES])
{
    int count = bench->alone ? 1 : SIDES;
    struct side sides[SIDES] = {{.subject = &bench->subjects[OURS]}, {.subject = &bench->subjects[PEER]}};
    sides[OURS].process_clock = sides[PEER].process_clock = strstr(bench->device.name, "llvmpipe");
    sides[OURS].host = bench->hosts[OURS];
    sides[PEER].host = bench->hosts[PEER];
    double times[SIDES][MAX_ROUNDS] = {{0}};
    double ratios[MAX_ROUNDS] = {0};
    for (int i = 0; i < count && !bench->build_time; i++)
        prepare_side(&sides[i], bench, &forms[i]);
    for (int round = 0; round < bench->rounds; round++) {
        for (int turn = 0; turn < count; turn++) {
            int i = (turn + round) % count;
            times[i][round] = bench->build_time ? milliseconds_per_build(&sides[i], bench, &forms[i])
                                                : nanoseconds_per_element(&sides[i]);
        }
        ratios[round] = bench->alone ? 1 : times[OURS][round] / times[PEER][round];
    }
    for (int i = 0; i < count && !bench->build_time; i++)
        close_side(&sides[i]);
    return (struct comparison){
        {quantile(times[OURS], bench->rounds, 0.5), quantile(times[PEER], bench->rounds, 0.5)},
        quantile(ratios, bench->rounds, 0.5),
        quantile(ratios, bench->rounds, 0.25),
        quantile(ratios, bench->rounds, 0.75),
    };
}
