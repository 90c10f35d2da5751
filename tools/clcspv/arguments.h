// A command's words, read and checked for their form.
#ifndef CLCSPV_ARGUMENTS_H
#define CLCSPV_ARGUMENTS_H

#include "emit/emit.h"

enum command { LINK = 1, COMPILE = 2, INFO = 4, RUN = 8, TARGETS = 16, SOURCE = 32, DIFF = 64 };

// An option without a value, which means the same to each command that takes it.
struct option_switch {
    const char *name;     // with its dashes
    unsigned commands;    // those that take it
    clcspv_option option; // link and compile set this to `value`
    uint32_t value;
    const char *variable; // run sets this to `value`, for the layer
};

struct arguments {
    bool wants_help;
    char **operands; // ends with NULL
    size_t operand_count;
    const char **build_options; // OpenCL's, a word each
    size_t build_option_count;
    struct option_switch *switches; // in the order given, so the last one wins
    size_t switch_count;

    const char *target;
    const char *output;
    const char *language;    // of source text, or NULL
    const char *road;        // of the layer, or NULL
    const char *trace;       // a file, or NULL
    const char *kept_launch; // a number or a kernel's name, or NULL
    enum emit_format format;
    const char *arch;      // a GPU, or NULL
    unsigned pointer_bits; // or 0
    int spirv_minor;       // or -1
    bool create_library;
    bool json;
};

// `argv` starts with the command's name. Returns an exit status. Free the arguments even after a failure.
int read_arguments(enum command command, int argc, char **argv, struct arguments *arguments);
void free_arguments(struct arguments *arguments);

bool is_help(const char *word);

#endif
