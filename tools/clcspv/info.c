// clcspv info
#include "clcspv/cli.h"
#include "clcspv/report.h"

#include <stdlib.h>

int command_info(struct arguments *arguments)
{
    if (check_inputs(arguments, false) != EXIT_DONE)
        return EXIT_USAGE;
    const char *input = *arguments->operands;
    struct bytes module;
    if (!read_input(input, &module))
        return EXIT_FAILED;
    clcspv_log *log = clcspv_log_create();
    clcspv_reflection *reflection = NULL;
    clcspv_result result = clcspv_reflect(module.data, module.size, &reflection, log);
    print_log(log, input);
    if (result == CLCSPV_OK)
        (arguments->json ? print_json : print_table)(stdout, reflection);
    clcspv_reflection_destroy(reflection);
    clcspv_log_destroy(log);
    free(module.data);
    return result == CLCSPV_OK ? EXIT_DONE : EXIT_FAILED;
}
