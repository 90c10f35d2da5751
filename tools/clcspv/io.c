#include "clcspv/cli.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int check_inputs(const struct arguments *arguments, bool takes_many)
{
    char *const *inputs = arguments->operands;
    if (!*inputs)
        return usage_error("no input was given");
    if (inputs[1] && !takes_many)
        return usage_error("more than one input: %s and %s", inputs[0], inputs[1]);
    size_t from_stdin = 0;
    for (; *inputs; inputs++)
        from_stdin += strcmp(*inputs, "-") == 0;
    return from_stdin > 1 ? usage_error("standard input can be read only once") : EXIT_DONE;
}

int check_output(const struct arguments *arguments)
{
    if (!arguments->output)
        return usage_error("no output was given: add -o FILE");
    bool is_text = arguments->format == EMIT_PTX || arguments->language;
    if (strcmp(arguments->output, "-") == 0 && !is_text && isatty(STDOUT_FILENO))
        return usage_error("the output is binary and standard output is a terminal: redirect it, or name a file");
    return EXIT_DONE;
}

static bool is_same_file(const char *input, const char *output)
{
    struct stat a;
    struct stat b;
    return (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &a) : stat(input, &a)) == 0 && S_ISREG(a.st_mode) &&
           strcmp(output, "-") != 0 && stat(output, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool spares_file(const char *input, const char *what, const char *output)
{
    return !is_same_file(input, output) ||
           !input_error("the output %s would overwrite %s: name another file", output, what);
}

bool is_regular_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool read_input(const char *path, struct bytes *bytes)
{
    size_t limit = CLCSPV_MAX_MODULE_SIZE;
    if (strcmp(path, "-") == 0 ? read_stream(stdin, limit, bytes) : read_file(path, bytes))
        return true;
    if (errno == EFBIG)
        input_error("%s is larger than the limit of %zu MiB", strcmp(path, "-") == 0 ? "standard input" : path,
                    limit >> 20);
    else
        input_error("cannot read %s: %s", path, strerror(errno));
    return false;
}

bool write_output(const char *path, const void *data, size_t size)
{
    bool is_stdout = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    // Standard output may be a file: past the limit on its size, a write is to fail like any other.
    signal(SIGXFSZ, SIG_IGN);
    if (is_stdout ? fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0 : write_file(path, data, size))
        return true;
    input_error("cannot write %s: %s", strcmp(path, "-") == 0 ? "to standard output" : path, strerror(errno));
    return false;
}
