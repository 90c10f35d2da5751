// libclcspv: links OpenCL's builtin functions into SPIR-V kernels.
//
// No function keeps global state, exits or aborts. A handle passed as const may be used by many threads at once;
// any other handle belongs to one thread at a time. Every destroy function accepts NULL. On failure a function
// sets its output pointers to NULL and, if it was given a log, says why there.
#ifndef CLCSPV_H
#define CLCSPV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define CLCSPV_API __attribute__((visibility("default")))
#else
#define CLCSPV_API
#endif

// Later versions may add values: treat any but CLCSPV_OK as a failure.
typedef enum clcspv_result {
    CLCSPV_OK = 0,
    CLCSPV_OUT_OF_MEMORY = 1,
    CLCSPV_BAD_ARGUMENT = 2, // a null pointer, an unknown name or a value out of range
    CLCSPV_BAD_MODULE = 3,   // truncated or malformed SPIR-V
    CLCSPV_BAD_LIBRARY = 4,  // not a builtin library, or one with a call cycle or an unresolved import
    CLCSPV_BAD_PROFILE = 5,
    CLCSPV_NOT_FOUND = 6,   // no such target, or a file that cannot be read
    CLCSPV_UNSUPPORTED = 7, // sound input that cannot be linked, such as a graphics shader
} clcspv_result;

// The release, as "MAJOR.MINOR.PATCH".
CLCSPV_API const char *clcspv_version(void);

// Frees a buffer or string that this library returned through a non-const pointer.
CLCSPV_API void clcspv_free(void *memory);

// A log gathers errors and notes, one a line, fit for an OpenCL build log. Every `log` parameter may be NULL.
typedef struct clcspv_log clcspv_log;

// NULL if memory ran out.
CLCSPV_API clcspv_log *clcspv_log_create(void);
// Never NULL; valid until the log is next used.
CLCSPV_API const char *clcspv_log_text(const clcspv_log *log);
// Adds a line of the caller's own.
CLCSPV_API void clcspv_log_add(clcspv_log *log, const char *line);
CLCSPV_API void clcspv_log_clear(clcspv_log *log);
CLCSPV_API void clcspv_log_destroy(clcspv_log *log);

// One target's builtins for one pointer width. It never changes once open: open it once and share it.
typedef struct clcspv_library clcspv_library;

// `target` is the name of an installed target or, if it holds a slash, the path of a target's folder.
// `pointer_bits` is 32 or 64.
CLCSPV_API clcspv_result clcspv_library_open(const char *target, unsigned pointer_bits, clcspv_library **library,
                                             clcspv_log *log);
// The same from the contents of a library's file, which are copied.
CLCSPV_API clcspv_result clcspv_library_open_memory(const void *data, size_t size, clcspv_library **library,
                                                    clcspv_log *log);
// A property of the library's target, such as "target", "version", "description" or "native"; NULL if it has none.
CLCSPV_API const char *clcspv_library_property(const clcspv_library *library, const char *key);
CLCSPV_API void clcspv_library_destroy(clcspv_library *library);

// The names of the installed targets, sorted, each followed by a newline. Free them with clcspv_free.
CLCSPV_API clcspv_result clcspv_list_targets(char **names, clcspv_log *log);

// What a link does differently from its target's defaults.
typedef struct clcspv_options clcspv_options;

typedef enum clcspv_option {
    CLCSPV_OPTION_MAX_WORK_GROUP_SIZE = 0,        // work-items; sizes the scratch of collectives; 1024 by default
    CLCSPV_OPTION_CORRECTLY_ROUNDED_DIVISION = 1, // 1: float division is rounded correctly; 0 by default
    CLCSPV_OPTION_RELAXED_MATH = 2,               // 1: prefer code that meets only OpenCL's relaxed limits
} clcspv_option;

// NULL if memory ran out.
CLCSPV_API clcspv_options *clcspv_options_create(void);
CLCSPV_API clcspv_result clcspv_options_set(clcspv_options *options, clcspv_option option, uint32_t value);
// Leaves instructions to the driver (`native` nonzero) or takes them from the library (zero); the later call wins.
// `items` is a space-separated list of NAME or NAME:TYPE,TYPE, as in "sqrt fma:float,double OpDot".
CLCSPV_API clcspv_result clcspv_options_set_native(clcspv_options *options, const char *items, int native,
                                                   clcspv_log *log);
CLCSPV_API void clcspv_options_destroy(clcspv_options *options);

// Applies a profile file to `options` and returns the name of its base target, to be freed with clcspv_free.
// This is the only function that needs inih: a program that links statically and never calls it needs libc alone.
CLCSPV_API clcspv_result clcspv_profile_read(const char *path, clcspv_options *options, char **base, clcspv_log *log);

// The pointer width of a module, which chooses the library to link it with.
CLCSPV_API clcspv_result clcspv_module_pointer_bits(const void *module, size_t size, unsigned *pointer_bits,
                                                    clcspv_log *log);

// Makes a module that holds the builtins which `module` uses. Sizes are in bytes. The input may have either byte
// order and any alignment; the output has the host's order and is freed with clcspv_free. `options` may be NULL.
// A builtin that the library lacks stays in the module, with a note in the log.
CLCSPV_API clcspv_result clcspv_link(const clcspv_library *library, const clcspv_options *options, const void *module,
                                     size_t size, uint32_t **linked, size_t *linked_size, clcspv_log *log);

#ifdef __cplusplus
}
#endif

#endif
