// clcspv info
#include "clcspv/cli.h"
#include "clcspv/report.h"

#include <stdlib.h>
#include <string.h>

int command_info(char **words)
{
    const char *input = NULL;
    bool json = false;
    for (bool only_files = false; *words; words++) {
        if (only_files || **words != '-' || !(*words)[1]) {
            if (input)
                return usage_error("more than one input: %s and %s", input, *words);
            input = *words;
        } else if (strcmp(*words, "--json") == 0) {
            json = true;
        } else if (strcmp(*words, "--") == 0) {
            only_files = true;
        } else {
            return usage_error("unknown option '%s'", *words);
        }
    }
    if (!input)
        return usage_error("no input was given");
    struct bytes module;
    if (!read_input(input, &module))
        return EXIT_FAILED;
    clcspv_log *log = clcspv_log_create();
    clcspv_reflection *reflection = NULL;
    clcspv_result result = clcspv_reflect(module.data, module.size, &reflection, log);
    print_log(log, input);
    if (result == CLCSPV_OK)
        (json ? print_json : print_table)(stdout, reflection);
    clcspv_reflection_destroy(reflection);
    clcspv_log_destroy(log);
    free(module.data);
    return result == CLCSPV_OK ? EXIT_DONE : EXIT_FAILED;
}
