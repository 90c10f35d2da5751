// clcspv link
#include "clcspv/cli.h"
#include "env/options.h"

#include <stdlib.h>

bool open_target(const struct arguments *arguments, struct target *target)
{
    bool done = target_open(arguments->target, target);
    print_log(target->log, NULL);
    done = done && (!target->is_profile || spares_file(arguments->target, "the profile", arguments->output));
    for (size_t i = 0; done && i < arguments->switch_count; i++)
        clcspv_options_set(target->options, arguments->switches[i].option, arguments->switches[i].value);
    return done;
}

bool link_and_write(const struct target *target, clcspv_input module, const struct arguments *arguments)
{
    // LLVM's back ends for GPUs keep arithmetic as it is written.
    target->options->knows_liberties = arguments->arch;
    unsigned pointer_bits = 0;
    clcspv_library *library = NULL;
    uint32_t *linked = NULL;
    size_t size = 0;
    clcspv_result result = clcspv_module_pointer_bits(module.data, module.size, &pointer_bits, target->log);
    print_log(target->log, module.name);
    if (result == CLCSPV_OK)
        result = clcspv_library_open(target->name, pointer_bits, &library, target->log);
    print_log(target->log, "clcspv");
    if (result == CLCSPV_OK)
        result = clcspv_link(library, target->options, module.data, module.size, &linked, &size, target->log);
    print_log(target->log, module.name);
    bool done =
        result == CLCSPV_OK && write_in_format((clcspv_input){linked, size, module.name}, arguments, target->log);
    clcspv_free(linked);
    clcspv_library_destroy(library);
    return done;
}

static bool join_and_link(const struct target *target, clcspv_input *inputs, const struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->build_option_count; i++)
        clcspv_options_apply_build_options(target->options, arguments->build_options[i]);
    size_t count = arguments->operand_count;
    for (size_t i = 0; i < count; i++) {
        struct bytes module;
        if (!read_input(arguments->operands[i], &module))
            return false;
        inputs[i] = (clcspv_input){module.data, module.size, arguments->operands[i]};
    }
    uint32_t *joined = NULL;
    size_t size = 0;
    unsigned flags = arguments->create_library ? CLCSPV_JOIN_CREATE_LIBRARY : 0;
    bool done = clcspv_join(inputs, count, flags, &joined, &size, target->log) == CLCSPV_OK;
    print_log(target->log, NULL);
    done =
        done && link_and_write(target, (clcspv_input){joined, size, count == 1 ? inputs->name : "clcspv"}, arguments);
    clcspv_free(joined);
    return done;
}

int command_link(struct arguments *arguments)
{
    if (check_inputs(arguments, true) != EXIT_DONE || check_output(arguments) != EXIT_DONE)
        return EXIT_USAGE;
    for (size_t i = 0; arguments->create_library && i < arguments->switch_count; i++)
        if (arguments->switches[i].option == CLCSPV_OPTION_IMAGE_ARGUMENTS)
            return usage_error(
                "--image-arguments changes functions' parameters: give it to the final link, not to a library");
    clcspv_input *inputs = calloc(arguments->operand_count, sizeof *inputs);
    if (!inputs)
        return input_error("out of memory");
    struct target target;
    bool done = open_target(arguments, &target) && join_and_link(&target, inputs, arguments);
    target_close(&target);
    for (size_t i = 0; i < arguments->operand_count; i++)
        free((void *)inputs[i].data);
    free(inputs);
    return done ? EXIT_DONE : EXIT_FAILED;
}
