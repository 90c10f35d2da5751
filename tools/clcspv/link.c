// clcspv link
#include "clcspv/cli.h"
#include "toolchain/compile.h"

#include <stdlib.h>
#include <string.h>

bool open_target(const struct link_arguments *arguments, struct target *target)
{
    bool done = target_open(arguments->target, target);
    print_log(target->log, NULL);
    if (done && arguments->image_arguments)
        clcspv_options_set(target->options, CLCSPV_OPTION_IMAGE_ARGUMENTS, 1);
    return done;
}

bool link_and_write(const struct target *target, struct bytes module, const struct link_arguments *arguments)
{
    unsigned pointer_bits = 0;
    clcspv_library *library = NULL;
    uint32_t *linked = NULL;
    size_t size = 0;
    clcspv_result result = clcspv_module_pointer_bits(module.data, module.size, &pointer_bits, target->log);
    print_log(target->log, arguments->input);
    if (result == CLCSPV_OK)
        result = clcspv_library_open(target->name, pointer_bits, &library, target->log);
    print_log(target->log, "clcspv");
    if (result == CLCSPV_OK)
        result = clcspv_link(library, target->options, module.data, module.size, &linked, &size, target->log);
    print_log(target->log, arguments->input);
    bool done = result == CLCSPV_OK && write_in_format((struct bytes){(char *)linked, size}, arguments, target->log);
    clcspv_free(linked);
    clcspv_library_destroy(library);
    return done;
}

struct link_job {
    struct link_arguments arguments;
    clcspv_input *inputs;
    size_t input_count;
    const char **options;
    size_t option_count;
    unsigned flags;
    bool reads_stdin;
};

static int take_argument(char ***words, struct link_job *job)
{
    const char *word = **words;
    if (job->arguments.only_files || word[0] != '-' || !word[1]) {
        if (strcmp(word, "-") == 0 && job->reads_stdin)
            return usage_error("standard input can be read only once");
        job->reads_stdin |= strcmp(word, "-") == 0;
        job->inputs[job->input_count++].name = word;
        job->arguments.input = job->input_count == 1 ? word : "clcspv";
    } else if (strcmp(word, "--create-library") == 0 || strcmp(word, "-create-library") == 0) {
        job->flags |= CLCSPV_JOIN_CREATE_LIBRARY;
    } else if (starts_with(word, "-cl-") && build_option_words(word)) {
        job->options[job->option_count++] = word;
    } else {
        return take_link_argument(words, &job->arguments);
    }
    ++*words;
    return EXIT_DONE;
}

static bool join_and_link(const struct target *target, struct link_job *job)
{
    for (size_t i = 0; i < job->option_count; i++)
        clcspv_options_apply_build_options(target->options, job->options[i]);
    for (clcspv_input *input = job->inputs; input < job->inputs + job->input_count; input++) {
        struct bytes module;
        if (!read_input(input->name, &module))
            return false;
        *input = (clcspv_input){module.data, module.size, input->name};
    }
    uint32_t *joined = NULL;
    size_t size = 0;
    bool done = clcspv_join(job->inputs, job->input_count, job->flags, &joined, &size, target->log) == CLCSPV_OK;
    print_log(target->log, NULL);
    done = done && link_and_write(target, (struct bytes){(char *)joined, size}, &job->arguments);
    clcspv_free(joined);
    return done;
}

static int run_link_job(char **words, struct link_job *job)
{
    while (*words)
        if (take_argument(&words, job) != EXIT_DONE)
            return EXIT_USAGE;
    if (check_link_arguments(&job->arguments) != EXIT_DONE)
        return EXIT_USAGE;
    if (job->flags && job->arguments.image_arguments)
        return usage_error(
            "--image-arguments changes functions' parameters: give it to the final link, not to a library");
    struct target target;
    bool done = open_target(&job->arguments, &target) && join_and_link(&target, job);
    target_close(&target);
    return done ? EXIT_DONE : EXIT_FAILED;
}

int command_link(char **words)
{
    size_t count = 1;
    while (words[count - 1])
        count++;
    // The options are gathered in place: they never outrun the words that have been taken.
    struct link_job job = {.inputs = calloc(count, sizeof *job.inputs), .options = (const char **)words};
    int status = job.inputs ? run_link_job(words, &job) : input_error("out of memory");
    for (size_t i = 0; job.inputs && i < job.input_count; i++)
        free((void *)job.inputs[i].data);
    free(job.inputs);
    return status;
}
