// clcspv link
#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_profile(const char *argument)
{
    const char *dot = strrchr(argument, '.');
    struct stat status;
    return (dot && strcasecmp(dot, ".ini") == 0) ||
           (strchr(argument, '/') && stat(argument, &status) == 0 && !S_ISDIR(status.st_mode));
}

bool open_target(const char *argument, struct target *target)
{
    *target = (struct target){.options = clcspv_options_create(), .log = clcspv_log_create()};
    if (target->options && target->log && argument && is_profile(argument)) {
        clcspv_result result = clcspv_profile_read(argument, target->options, &target->name, target->log);
        print_log(target->log, NULL);
        return result == CLCSPV_OK;
    }
    target->name = strdup(argument ? argument : "generic");
    if (target->name && target->options && target->log)
        return true;
    input_error("out of memory");
    return false;
}

void close_target(struct target *target)
{
    free(target->name);
    clcspv_options_destroy(target->options);
    clcspv_log_destroy(target->log);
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
    bool done = result == CLCSPV_OK && write_output(arguments->output, linked, size);
    clcspv_free(linked);
    clcspv_library_destroy(library);
    return done;
}

int command_link(char **words)
{
    struct link_arguments arguments = {0};
    while (*words)
        if (take_link_argument(&words, &arguments) != EXIT_DONE)
            return EXIT_USAGE;
    if (check_link_arguments(&arguments) != EXIT_DONE)
        return EXIT_USAGE;

    struct target target;
    struct bytes module = {0};
    bool done = open_target(arguments.target, &target) && read_input(arguments.input, &module) &&
                link_and_write(&target, module, &arguments);
    free(module.data);
    close_target(&target);
    return done ? EXIT_DONE : EXIT_FAILED;
}
