// Whose builtins a tool measures: a target's, linked in by libclcspv, or the device's own.
#ifndef SUITE_SUBJECT_H
#define SUITE_SUBJECT_H

#include "base/context.h"
#include "env/switches.h"
#include "measure/device.h"

struct subject {
    const char *target;                 // a name or a profile; NULL for the device's own builtins
    bool software;                      // take the function under test off the target's native list
    bool relaxed;                       // link as for -cl-fast-relaxed-math
    bool source;                        // build from OpenCL C; only without a target
    bool header;                        // on CUDA, nvcc compiles the target's C header
    bool exact_formulas;                // link a formula under strict arithmetic, which makes its bits certain
    bool looping;                       // see write_source_kernels
    const char *options;                // for clBuildProgram
    uint32_t switches_on, switches_off; // a bit for each clcspv_option
};

// The rows of a table of flags for the switches, their lines of help, and what takes the name of one that was read.
#define SWITCH_ROWS(option, key, flag, variable) {.name = flag}, {.name = "no-" flag},
#define SWITCH_HELP(option, key, flag, variable) "  --" flag ", --no-" flag "\n"
#define SWITCHES_HELP EACH_SWITCH(SWITCH_HELP) "                       as for clcspv link\n"
void take_switch(struct subject *subject, const char *name);

// The help for the flag that sets `header`.
#define HEADER_HELP                                                                                                    \
    "  --header             on a CUDA device, take the target's scalar functions from its C header, by nvcc\n"

// These two go by its flag, or else by its profile.
bool rounds_correctly(const struct subject *subject);
bool has_type(const struct subject *subject, const struct device *device, enum type type);

enum origin { LIBRARY, NATIVE, MISSING, DEVICE };
extern const char *const origin_names[];

static inline const char *subject_name(const struct subject *subject)
{
    return subject->target ? subject->target : "device";
}

struct code_identity {
    enum origin origin;    // of the first form
    uint64_t digest;       // of all the forms; see code_digest.h
    const char *toolchain; // what built the library, or "-"; it lasts until the process ends
};

// For forms of one builtin. Of the device, only the width of its addresses counts.
struct code_identity identify_code(const struct subject *subject, const struct device *device, const struct form *forms,
                                   size_t count);

// Links kernels of one builtin with the target. Frees the module, and the caller frees the result.
struct words link_kernels(const struct subject *subject, unsigned bits, const struct builtin *builtin,
                          struct words module);

// Whether the device can run the form at all, with the subject's builtins.
bool can_run(const struct subject *subject, const struct device *device, const struct form *form);

// The module with the kernels of forms of one builtin, linked if there is a target. The caller frees it.
struct words make_module(const struct subject *subject, const struct device *device, const struct form *forms,
                         size_t count);

cl_program build_forms(const struct subject *subject, const struct device *device, const struct form *forms,
                       size_t count);

#endif
