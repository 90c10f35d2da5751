// What the commands of clcspv share. Each command is a file, and returns the exit status.
#ifndef CLCSPV_CLI_H
#define CLCSPV_CLI_H

#include "base/files.h"
#include "clcspv/arguments.h"
#include "common/target.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

int command_link(struct arguments *arguments);
int command_compile(struct arguments *arguments);
int command_source(struct arguments *arguments);
int command_info(struct arguments *arguments);
int command_run(struct arguments *arguments);
int command_diff(struct arguments *arguments);
int command_targets(struct arguments *arguments);

// main.c

PRINTF_LIKE(1, 2) int usage_error(const char *format, ...);
PRINTF_LIKE(1, 2) int input_error(const char *format, ...);
// Prints each line of the log after `subject`, which may be NULL, and clears it.
void print_log(clcspv_log *log, const char *subject);

// io.c. "-" is standard input or output. Failures are reported.

// These two check the command line's files, and return an exit status.
int check_inputs(const struct arguments *arguments, bool takes_many);
int check_output(const struct arguments *arguments);
// False if the output is this input, which `what` describes.
bool spares_file(const char *input, const char *what, const char *output);
// Whether the file can be read a second time.
bool is_regular_file(const char *path);
bool read_input(const char *path, struct bytes *bytes);
// Replaces a file in one step, so that a failure leaves the old one.
bool write_output(const char *path, const void *data, size_t size);

// emit.c

// Fills in the GPU that the format or the target implies, and returns an exit status.
int choose_arch(struct arguments *arguments, const char *target);
bool write_in_format(clcspv_input linked, const struct arguments *arguments, clcspv_log *log);

// programs.c

// Whether execvp() would find a file to run. If not, errno is set.
bool can_run(const char *word);
// Names each program in a command that cannot load the layers, as a 32-bit one cannot, and returns whether all can.
// `kind` is "warning" or "error".
bool check_widths(char *const *words, const char *kind);

// witness.c: runs a command as a child, and returns its exit status, or a failure if no layer was started in it.
int run_with_witness(char *const *words);

// link.c

// Opens the target and applies the switches. Close it even after a failure.
bool open_target(const struct arguments *arguments, struct target *target);
// Messages start with the module's name.
bool link_and_write(const struct target *target, clcspv_input module, const struct arguments *arguments);

#endif
