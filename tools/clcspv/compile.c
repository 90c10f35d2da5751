// clcspv compile
#include "toolchain/compile.h"
#include "clcspv/cli.h"
#include "env/options.h"
#include "spirv/foreign.h"

#include <stdlib.h>
#include <string.h>

static bool is_spirv(const char *path, struct bytes input)
{
    const char *dot = strrchr(path, '.');
    return (dot && strcmp(dot, ".spv") == 0) || (input.size >= 4 && (memcmp(input.data, "\x03\x02\x23\x07", 4) == 0 ||
                                                                     memcmp(input.data, "\x07\x23\x02\x03", 4) == 0));
}

// What the command line leaves open, a profile's device decides.
static struct compile_job make_job(const struct arguments *arguments, const clcspv_device *device)
{
    struct compile_job job = {.options = arguments->build_options,
                              .option_count = arguments->build_option_count,
                              .pointer_bits = arguments->pointer_bits};
    if (!job.pointer_bits)
        job.pointer_bits = device->pointer_bits ? device->pointer_bits : 64;
    while (device->versions >> job.spirv_minor > 1)
        job.spirv_minor++;
    if (arguments->spirv_minor >= 0)
        job.spirv_minor = (unsigned)arguments->spirv_minor;
    return job;
}

static bool compile_and_link(const struct target *target, struct bytes text, const struct arguments *arguments)
{
    const char *input = *arguments->operands;
    struct compile_job job = make_job(arguments, &target->options->device);
    apply_build_options(&job, target->options);
    if (arguments->arch)
        clcspv_options_set_native(target->options, HALF_VECTOR_MOVES, 0, NULL);
    job.is_strict = is_strict(target->options);
    bool is_module = is_spirv(input, text);
    if ((!is_module || arguments->format != EMIT_SPIRV) && !spares_file(input, "the source", arguments->output))
        return false;
    if (is_module)
        return link_and_write(target, (clcspv_input){text.data, text.size, input}, arguments);
    const char *foreign = describe_foreign(text.data, text.size);
    if (foreign)
        return !input_error("%s: neither OpenCL C nor SPIR-V: %s", input, foreign);
    job.text = text;
    job.path = is_regular_file(input) ? input : NULL;
    struct bytes module;
    bool done = compile_source(&job, &module, target->log);
    print_log(target->log, NULL);
    done = done && link_and_write(target, (clcspv_input){module.data, module.size, input}, arguments);
    free(module.data);
    return done;
}

int command_compile(struct arguments *arguments)
{
    if (check_inputs(arguments, false) != EXIT_DONE || check_output(arguments) != EXIT_DONE)
        return EXIT_USAGE;
    struct target target;
    struct bytes text = {0};
    int status = open_target(arguments, &target) ? choose_arch(arguments, target.name) : EXIT_FAILED;
    if (status == EXIT_DONE && !(read_input(*arguments->operands, &text) && compile_and_link(&target, text, arguments)))
        status = EXIT_FAILED;
    free(text.data);
    target_close(&target);
    return status;
}
