// clcspv compile
#include "toolchain/compile.h"
#include "clcspv/cli.h"
#include "env/options.h"
#include "spirv/foreign.h"

#include <stdlib.h>
#include <string.h>

enum { UNCHOSEN = 99 };

static int take_version(const char *version, struct compile_job *job)
{
    if (!version || strlen(version) != 3 || !starts_with(version, "1.") || version[2] < '0' || version[2] > '6')
        return usage_error("--spirv-version takes 1.0 to 1.6");
    job->spirv_minor = (unsigned)(version[2] - '0');
    return EXIT_DONE;
}

// Build options are gathered in `options`, which is the job's list.
static int take_argument(char ***words, struct link_arguments *arguments, struct compile_job *job, const char **options)
{
    const char *word = **words;
    const char *value = NULL;
    if (arguments->only_files)
        return take_link_argument(words, arguments);
    if (take_option(words, "--spirv-version", &value))
        return take_version(value, job);
    if (take_option(words, "--emit", &value))
        return take_format(value, arguments);
    if (take_option(words, "--arch", &arguments->arch))
        return arguments->arch && is_arch(arguments->arch) ? EXIT_DONE : usage_error("--arch takes sm_NN or gfxNNN");
    if (strcmp(word, "-m32") == 0 || strcmp(word, "-m64") == 0) {
        job->pointer_bits = word[2] == '3' ? 32 : 64;
        ++*words;
        return EXIT_DONE;
    }
    int count = build_option_words(word);
    if (!count)
        return take_link_argument(words, arguments);
    if (count == 2 && !(*words)[1])
        return usage_error("%s needs a value", word);
    for (; count; count--)
        options[job->option_count++] = *(*words)++;
    return EXIT_DONE;
}

static bool is_spirv(const char *path, struct bytes input)
{
    const char *dot = strrchr(path, '.');
    return (dot && strcmp(dot, ".spv") == 0) || (input.size >= 4 && (memcmp(input.data, "\x03\x02\x23\x07", 4) == 0 ||
                                                                     memcmp(input.data, "\x07\x23\x02\x03", 4) == 0));
}

// What the command line leaves open, a profile's device decides.
static void choose_defaults(struct compile_job *job, const clcspv_device *device)
{
    if (!job->pointer_bits)
        job->pointer_bits = device->pointer_bits ? device->pointer_bits : 64;
    if (job->spirv_minor == UNCHOSEN)
        for (job->spirv_minor = 0; device->versions >> job->spirv_minor > 1;)
            job->spirv_minor++;
}

static bool compile_and_link(const struct target *target, struct compile_job *job,
                             const struct link_arguments *arguments)
{
    apply_build_options(job, target->options);
    choose_defaults(job, &target->options->device);
    if (is_spirv(arguments->input, job->text))
        return link_and_write(target, job->text, arguments);
    const char *foreign = describe_foreign(job->text.data, job->text.size);
    if (foreign)
        return !input_error("%s: neither OpenCL C nor SPIR-V: %s", arguments->input, foreign);
    job->path = is_regular_file(arguments->input) ? arguments->input : NULL;
    struct bytes module;
    bool done = compile_source(job, &module, target->log);
    print_log(target->log, NULL);
    done = done && link_and_write(target, module, arguments);
    free(module.data);
    return done;
}

int command_compile(char **words)
{
    // The options are gathered in place: they never outrun the words that have been taken.
    const char **options = (const char **)words;
    struct compile_job job = {.options = options, .spirv_minor = UNCHOSEN};
    struct link_arguments arguments = {0};
    while (*words)
        if (take_argument(&words, &arguments, &job, options) != EXIT_DONE)
            return EXIT_USAGE;
    if (check_link_arguments(&arguments) != EXIT_DONE || !arguments.input)
        return EXIT_USAGE;

    struct target target;
    int status = open_target(&arguments, &target) ? choose_arch(&arguments, target.name) : EXIT_FAILED;
    if (status == EXIT_DONE && !(read_input(arguments.input, &job.text) && compile_and_link(&target, &job, &arguments)))
        status = EXIT_FAILED;
    free(job.text.data);
    target_close(&target);
    return status;
}
