// The text that a driver gets: our functions under the builtins' own names, and then the program as it stands. No macro
// stands for a builtin, so the driver's compiler decides what each name means, as it does without the layer.
#ifndef CLCSPV_PRELUDE_H
#define CLCSPV_PRELUDE_H

#include "emit/source/source.h"
#include "layers/opencl/building/executable.h"
#include "layers/opencl/source/survey.h"

struct prelude {
    const struct unit *unit;
    const struct build_options *options;
    cl_device_id device;
    struct survey survey;
    struct key_map own_names;  // of builtins, but left to the program's declarations
    struct prepared *prepared; // its options are the driver's
    const char *program;       // the unit's text as the driver is to get it
    bool has_misspelt_pragmas;
    const char *math_macros; // the directives that define what the options kept from the driver would; may be NULL
};

// With `has_misspelt_pragmas`, a macro that stands for nothing.
#define EMPTY_PRAGMA "_pragma"

// Of NEEDS_HALF and NEEDS_DOUBLE. The driver's own macros decide the other needs.
unsigned lacked_types(cl_device_id device);

struct text with_builtins(const struct prelude *p, const struct link_inputs *inputs);
// The program after an empty definition of each overload of the names. It compiles unless it clashes with one.
struct text with_placeholders(const struct prelude *p, const char *const *names, uint32_t count);
// The program alone, so that it does not compile if the preprocessor meets one of the words. These may be NULL.
struct text with_poison(const struct prelude *p, const char *words);

#endif
