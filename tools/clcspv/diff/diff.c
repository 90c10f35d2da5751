// clcspv diff
#include "clcspv/cli.h"
#include "clcspv/diff/pairing.h"
#include "clcspv/diff/reasons.h"

// As for diff(1), since 1 means that the traces differ.
enum { EXIT_DIFFERENT = 1, EXIT_TROUBLE = 2 };

struct comparison {
    bool differs;      // a launch has been reported
    bool has_parted;   // its results differ, or cannot be compared
    size_t unread;     // the launches with memory that was not read
    size_t unfinished; // in both runs
};

// A launch may have other source or sizes and still give the same results. The user is then also told where the results
// part. `b` is NULL if `a` has no partner in the `other` trace.
static void compare_launch(struct comparison *c, const struct launch *a, const struct launch *b,
                           const struct trace *other)
{
    unsigned found = b ? find_differences(a, b) : OTHER_KERNEL;
    c->has_parted = found & (OTHER_KERNEL | OTHER_RESULTS | OTHER_FATE);
    c->unread += has_unread_memory(a) || (b && has_unread_memory(b));
    c->unfinished += !a->after;
    if (!found || (c->differs && !c->has_parted))
        return;
    say(c->differs ? "The first launch whose results differ:" : "The first launch that differs:");
    c->differs = true;
    if (b)
        explain_pair(a, b, found);
    else
        explain_lone_launch(a, other);
    if (!c->has_parted)
        say("Its results are the same even so.");
}

static struct comparison compare_launches(struct pairing *p)
{
    struct comparison c = {0};
    for (size_t i = 0; !c.has_parted && i < p->a->launch_count; i++) {
        struct launch a = open_launch(p->a, i);
        size_t partner = take_partner(p, i, &a);
        struct launch b = partner == NO_PARTNER ? (struct launch){0} : open_launch(p->b, partner);
        compare_launch(&c, &a, partner == NO_PARTNER ? NULL : &b, p->b);
        close_launch(&a);
        close_launch(&b);
    }
    size_t left_over = c.has_parted ? NO_PARTNER : first_left_over(p);
    if (left_over != NO_PARTNER) {
        struct launch b = open_launch(p->b, left_over);
        compare_launch(&c, &b, NULL, p->a);
        close_launch(&b);
    }
    return c;
}

static int compare_traces(struct pairing *p)
{
    struct comparison c = compare_launches(p);
    if (c.differs && !c.has_parted)
        say("So are the results of all other launches.");
    if (!compare_shaders(p->a, p->b) || c.differs)
        return EXIT_DIFFERENT;
    size_t launches = p->a->launch_count;
    size_t shaders = json_array_size(p->a->shaders);
    if (launches || !shaders)
        say("The traces agree in %zu launch%s.", launches, launches == 1 ? "" : "es");
    if (c.unread)
        say("%zu of those had memory that the trace could not read.", c.unread);
    if (c.unfinished)
        say("%zu of those never finished, in either run.", c.unfinished);
    if (shaders)
        say("The traces agree in %zu shader%s, whose results they do not hold.", shaders, shaders == 1 ? "" : "s");
    tell_of_early_end(p->a);
    tell_of_early_end(p->b);
    summarise_shaders(p->a);
    summarise_shaders(p->b);
    return EXIT_DONE;
}

int command_diff(struct arguments *arguments)
{
    if (arguments->operand_count != 2)
        return usage_error("diff takes two traces");
    int status = check_inputs(arguments, true);
    if (status != EXIT_DONE)
        return status;
    struct trace a = {arguments->operands[0], .label = 'A'};
    struct trace b = {arguments->operands[1], .label = 'B'};
    struct pairing pairing = {0};
    bool is_ready =
        read_trace(&a) && read_trace(&b) && (begin_pairing(&pairing, &a, &b) || !input_error("out of memory"));
    status = is_ready ? compare_traces(&pairing) : EXIT_TROUBLE;
    end_pairing(&pairing);
    close_trace(&a);
    close_trace(&b);
    return status;
}
