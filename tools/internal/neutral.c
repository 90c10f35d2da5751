// Makes the IR of a translated library fit any LLVM back end. Usage: neutral IN.ll OUT.ll
#include "emit/machines.h"

#include <stdlib.h>

static const struct machine any_machine = {.kernel_convention = "", .spaces = {0, 1, 2, 3, 4}};

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: neutral IN.ll OUT.ll\n", stderr);
        return 2;
    }
    struct bytes input;
    struct bytes output = {0};
    bool done = read_file(argv[1], &input) && retarget(&any_machine, input.data, &output);
    const char *failed = !done ? argv[1] : !write_file(argv[2], output.data, output.size) ? argv[2] : NULL;
    if (failed)
        perror(failed);
    free(input.data);
    free(output.data);
    return failed != NULL;
}
