// The text that the driver gets on the source road: our builtins as overloads of their own names, and then the program
// as it stands. No builtin becomes a macro, so the driver's compiler decides what each name means, as it does without
// the layer.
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
    struct key_map own_names;  // the builtins' names that the program declares itself
    struct prepared *prepared; // the result, with the driver's options
    const char *program;       // the unit's text as the driver is to get it
    bool has_misspelt_pragmas;
    const char *math_macros; // the directives that define what the options kept from the driver would; may be NULL
};

// What contraction.c makes of a _Pragma that must not take effect. The prelude defines it as a macro that expands to
// nothing.
#define EMPTY_PRAGMA "_pragma"

// Which of NEEDS_HALF and NEEDS_DOUBLE the device cannot meet. For the other needs, the text tests the driver's macros.
unsigned lacked_types(cl_device_id device);

struct text with_builtins(const struct prelude *p, const struct link_inputs *inputs);
// The program after an empty definition of each overload of the names. This fails to compile if the program declares
// one of those names.
struct text with_placeholders(const struct prelude *p, const char *const *names, uint32_t count);
// The program without our builtins, after `#pragma GCC poison WORDS`. This fails to compile if the preprocessor meets
// one of the words. `words` may be NULL.
struct text with_poison(const struct prelude *p, const char *words);

#endif
