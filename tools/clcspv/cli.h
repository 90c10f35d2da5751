// What the commands of clcspv share. Each command is a file, and returns the exit status.
#ifndef CLCSPV_CLI_H
#define CLCSPV_CLI_H

#include "base/files.h"
#include "common/target.h"
#include "emit/emit.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

// Each takes the words after its name, which end with NULL.
int command_link(char **words);
int command_compile(char **words);
int command_info(char **words);
int command_run(char **words);
int command_targets(char **words);

// main.c

PRINTF_LIKE(1, 2) int usage_error(const char *format, ...);
PRINTF_LIKE(1, 2) int input_error(const char *format, ...);
// Prints each line of the log after `subject`, which may be NULL, and clears it.
void print_log(clcspv_log *log, const char *subject);

// arguments.c

// If `**words` is the option `name`, as "NAME VALUE" or "NAME=VALUE", takes it and returns true.
// `value` is then NULL if it is missing.
bool take_option(char ***words, const char *name, const char **value);

// The arguments that link and compile share.
struct link_arguments {
    const char *target;
    const char *input; // the first
    const char *output;
    enum emit_format format;
    const char *arch; // a GPU, or NULL
    bool image_arguments;
    bool only_files; // "--" has been seen
};

// Takes one argument, with its value. These two return an exit status.
int take_link_argument(char ***words, struct link_arguments *arguments);
int check_link_arguments(const struct link_arguments *arguments);

// io.c. "-" is standard input or output. Failures are reported.

// Whether the file can be read a second time.
bool is_regular_file(const char *path);
bool read_input(const char *path, struct bytes *bytes);
// Replaces a file in one step, so that a failure leaves the old one.
bool write_output(const char *path, const void *data, size_t size);

// emit.c

// The first two return an exit status. The second fills in the GPU that the format or the target implies.
int take_format(const char *word, struct link_arguments *arguments);
int choose_arch(struct link_arguments *arguments, const char *target);
bool write_in_format(struct bytes linked, const struct link_arguments *arguments, clcspv_log *log);

// link.c

// Opens the target and applies the arguments' options. Close it even after a failure.
bool open_target(const struct link_arguments *arguments, struct target *target);
bool link_and_write(const struct target *target, struct bytes module, const struct link_arguments *arguments);

#endif
