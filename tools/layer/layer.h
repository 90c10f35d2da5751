// The OpenCL loader layer.
//
// The application holds a "shell": a real program of the driver that is never built, and so keeps its context,
// reference count and release callbacks. Building it has the driver build an inner program, from which kernels are
// made. That gets the builtins by one of two roads: linked into SPIR-V, or written before the program's own source.
#ifndef CLCSPV_LAYER_H
#define CLCSPV_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include "base/files.h"
#include "base/log.h"
#include "env/builtin_set.h"
#include "session/session.h"

#include <pthread.h>

// The next layer, or the loader.
extern cl_icd_dispatch next;

// Options that outlive a compilation, since they take effect when the program is linked.
enum {
    RELAXED_MATH = 1,
    ROUNDED_DIVISION = 2,
    UNIFORM_GROUPS = 4,
    FLUSH_SUBNORMALS = 8,
    TAKES_LINK_OPTIONS = 16,
    UNOPTIMISED = 32
};

#define FLUSH_OPTION "-cl-denorms-are-zero"
#define UNOPTIMISED_OPTION "-cl-opt-disable"
#define ROUNDING_OPTION "-cl-fp32-correctly-rounded-divide-sqrt"

// A program's state on one device.
struct build {
    cl_device_id device;
    cl_build_status status;
    cl_program_binary_type type;
    char *options;
    clcspv_log log;
    unsigned flags;
    unsigned language; // 10 times the OpenCL C version that was asked for, or zero
    // After a fallback to the driver's builtins, both of the next two are empty.
    struct bytes module; // for the SPIR-V road, without the builtins
    struct bytes units;  // for the source road
    bool had_module;     // the SPIR-V road got so far
    struct bytes native; // the driver's binary with this layer's builtins, if one was loaded
    cl_program inner;    // an executable, which devices with the same module share
    struct bytes binary; // for CL_PROGRAM_BINARIES, once it has been asked for
};

enum origin { FROM_SOURCE, FROM_IL, FROM_BINARY, FROM_LINK };

struct program {
    cl_program shell; // the key of the registry, and so first
    cl_context context;
    enum origin origin;
    size_t references; // the application's and its kernels'; the registry's lock guards it
    cl_uint device_count;
    pthread_mutex_t lock; // guards the rest
    bool building;
    size_t kernel_count;
    struct bytes text;             // source, or IL as it was given
    struct bytes specialised;      // the IL with its constants set
    bool has_uniform_groups;       // the layer must see to it
    cl_program executable;         // for all devices that have one
    clcspv_reflection *reflection; // of the executable; may be NULL
    struct build builds[];
};

// support.c

// Answers a clGet...Info query.
cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out);
cl_int answer_text(const char *text, size_t room, void *out, size_t *size_out);
bool append_bytes(struct bytes *to, const void *data, size_t size);
void clear_bytes(struct bytes *bytes);
// The caller frees it. NULL if the device has no such property, or memory ran out.
char *device_text(cl_device_id device, cl_device_info name, size_t *size);
cl_uint device_number(cl_device_id device, cl_device_info name);
bool has_wide_pointers(cl_device_id device);
bool device_has_extension(cl_device_id device, const char *name);
bool is_on_platform(cl_device_id device, const char *name);
// 10 times the first version number in a property's text, or zero.
unsigned device_version(cl_device_id device, cl_device_info name);
// The newest SPIR-V 1.N that a device takes, or -1.
int device_spirv_minor(cl_device_id device);
bool rounds_division(cl_device_id device);
cl_program create_from_il(cl_context context, cl_device_id device, struct bytes il, cl_int *status);
cl_program create_from_text(cl_context context, const char *text, cl_int *status);
// NULL if the driver does not take it.
cl_program create_from_binary(cl_context context, cl_device_id device, struct bytes binary);

// soft_double.c

bool emulates_double(cl_device_id device);
// As device_text(), for a list of extensions or features that then has double among them.
char *offered_text(cl_device_id device, cl_device_info name, size_t *size);
cl_int get_offered_info(cl_device_id device, cl_device_info name, size_t room, void *out, size_t *size);
bool mentions_double(struct bytes text);

// programs.c: the registry of programs, their creation and their release.

// NULL for a program that is not the layer's.
struct program *find_program(cl_program shell);
// A program for the listed devices, or for all of the context's if there is no list. `source` may be NULL.
struct program *new_program(cl_context context, enum origin origin, const char *source, cl_uint count,
                            const cl_device_id *devices, cl_int *status);
// The build for a device, or for the device that it is a part of; NULL if there is none.
struct build *find_build(struct program *program, cl_device_id device);
void clear_build(struct build *build);
cl_program finish_creation(struct program *program, cl_int status, cl_int *status_out);
cl_program CL_API_CALL create_with_source(cl_context context, cl_uint count, const char **strings,
                                          const size_t *lengths, cl_int *status);
cl_program CL_API_CALL create_with_il(cl_context context, const void *il, size_t size, cl_int *status);
cl_int CL_API_CALL retain_program(cl_program shell);
cl_int CL_API_CALL release_program(cl_program shell);
int compare_handles(const void *a, const void *b);

// options.c: the string of build options.

struct build_options {
    char *storage, *end;   // all the words, each with its zero byte
    const char **compiler; // the words for Clang
    size_t compiler_count;
    char *vendor;     // the words that only the driver can know
    char *exact;      // the text without the options that loosen math, which have chosen the builtins
    char *for_linker; // the same without those that only a library takes
    unsigned flags, language;
    bool create_library;
    bool is_fast;          // -cl-fast-relaxed-math, which also defines a macro
    bool is_beyond_linker; // a link has an option that the specification does not give it, but that a driver may take
    bool is_malformed;     // no driver is asked, since some crash on such options
};

// Returns CL_INVALID_BUILD_OPTIONS, with the reason in the log, if the SPIR-V road cannot take them. They are read to
// the end even then, and must be released.
cl_int read_build_options(const char *text, bool linking, struct build_options *options, clcspv_log *log);
void release_build_options(struct build_options *options);
bool driver_takes_options(cl_context context, cl_device_id device, const char *text, bool linking);

// front_end.c: compiling for a device. `headers` is a folder to search first, or NULL.
bool compile_for_device(struct bytes source, const struct build_options *options, const char *headers,
                        struct build *build);

// hints.c: after compile_for_device() with the same arguments, notes in the module which vec_type_hint is unsigned.
bool keep_hint_signs(struct bytes source, const struct build_options *options, const char *headers,
                     struct build *build);

// compiling.c: like compile_source, through the cache. `unkeyed` is an option of the job that names a temporary folder,
// or NULL.
struct compile_job;
bool compile_cached(const struct compile_job *job, const char *unkeyed, struct bytes *module, clcspv_log *log);

// headers.c: the embedded headers of clCompileProgram, as a temporary folder. NULL on failure.
char *write_headers(struct bytes headers, clcspv_log *log);
void remove_headers(char *folder);

// specialise.c
cl_int CL_API_CALL set_specialisation_constant(cl_program shell, cl_uint id, size_t size, const void *value);

// forks.c

// Called when the loader starts the layer, by which time the drivers may have started their threads.
void note_first_process(void);
// False, after a note, in a process that was forked since.
bool may_launch_check(void);
// Whether that has happened, so that the process may have built slower code than the device needs.
bool has_skipped_check(void);

// choice.c: the cheapest way to the target's results on a device.

struct choice {
    const clcspv_library *library;
    clcspv_options *options;
    bool flushes; // the driver gets FLUSH_OPTION
};

struct question {
    cl_context context;
    cl_device_id device;
    enum road road;
    bool is_wide;
    const char *options;            // those that the driver gets and that may change its arithmetic
    const struct builtin_set *used; // the builtins that the program may call
};

// What the target and the build's flags ask for. The caller destroys the options. A failure is told in the build's log.
bool begin_choice(struct build *build, bool is_wide, struct choice *choice);
// Changes that by what the device is, and by what its check finds.
void choose_way(const struct question *question, struct choice *choice);

// executable.c: from what the driver is to get, to its programs.

struct handover {
    struct bytes code;
    char *options;
    bool is_source;
    bool is_fallback; // it has the driver's builtins
    char *folder;     // of write_headers(), which the code includes from; or NULL
};

void release_handover(struct handover *handover);
// The caller releases the result even after a failure, which the build's log explains.
typedef bool preparer(cl_context context, struct build *build, const void *data, struct handover *result);
// Makes the executable of each build that is in progress, and sets its status. Returns CL_INVALID_BUILD_OPTIONS if the
// driver refuses the options.
cl_int make_executables(cl_context context, struct build *builds, cl_uint count, preparer *prepare, const void *data);
// Takes the build's native binary as its executable, if the driver still does.
void load_native(cl_context context, struct build *build, const char *options);
void adopt_executable(struct build *build, cl_program inner);
// Unless `is_whole`, only if it has a warning.
void take_driver_log(struct build *build, cl_program inner, bool is_whole);
// Sets a program's executable and reflection from its builds.
cl_int gather_executable(struct program *program);
cl_int read_native_binary(cl_program inner, cl_device_id device, struct bytes *binary);

// linking.c: the SPIR-V road.

// Whether the build's module has all that it imports, but for builtins.
bool is_resolved(struct build *build);
bool link_module_for_device(cl_context context, struct build *build, struct bytes module, const char *vendor,
                            bool is_whole, struct handover *result);

// roads.c

// Takes back what the log has from the offset `from` on, and tells a user who asked why the road was left.
void tell_of_failure(struct build *build, size_t from, const char *road);
void tell_of_fallback(struct build *build);

// building.c

typedef void(CL_CALLBACK *program_callback)(cl_program, void *);

cl_int CL_API_CALL build_program(cl_program shell, cl_uint count, const cl_device_id *devices, const char *options,
                                 program_callback notify, void *data);
cl_int CL_API_CALL compile_program(cl_program shell, cl_uint count, const cl_device_id *devices, const char *options,
                                   cl_uint header_count, const cl_program *headers, const char **names,
                                   program_callback notify, void *data);
cl_program CL_API_CALL link_program(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                                    cl_uint input_count, const cl_program *inputs, program_callback notify, void *data,
                                    cl_int *status);

// binaries.c

// Fills `build->binary`, which stays empty if nothing is built.
cl_int make_binary(struct build *build);
cl_program CL_API_CALL create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                          const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                          cl_int *status);

// queries.c

cl_int CL_API_CALL get_program_info(cl_program shell, cl_program_info name, size_t room, void *out, size_t *size);
cl_int CL_API_CALL get_build_info(cl_program shell, cl_device_id device, cl_program_build_info name, size_t room,
                                  void *out, size_t *size);

// kernels.c

void hook_kernels(cl_icd_dispatch *table);

#endif
