// clcspv targets
#include "clcspv/cli.h"
#include "clcspv/report.h"

#include <string.h>

int command_targets(struct arguments *arguments)
{
    if (*arguments->operands)
        return usage_error("targets takes no argument, but got '%s'", *arguments->operands);
    clcspv_log *log = clcspv_log_create();
    char *names = NULL;
    bool done = clcspv_list_targets(&names, log) == CLCSPV_OK;
    char *rest = names;
    for (char *name = strsep(&rest, "\n"); name && *name; name = strsep(&rest, "\n")) {
        clcspv_library *library = NULL;
        if (clcspv_library_open(name, 64, &library, log) == CLCSPV_OK) {
            const char *description = clcspv_library_property(library, "description");
            int width = print_plain(stdout, name);
            printf("%*s ", width < 10 ? 10 - width : 0, "");
            print_plain(stdout, description ? description : "");
            putchar('\n');
        } else {
            done = false;
        }
        clcspv_library_destroy(library);
    }
    print_log(log, "clcspv");
    clcspv_free(names);
    clcspv_log_destroy(log);
    return done ? EXIT_DONE : EXIT_FAILED;
}
