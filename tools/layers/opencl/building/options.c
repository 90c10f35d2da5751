#include "layers/opencl/building/options.h"

#include "env/device.h"
#include "toolchain/compile.h"

#include <stdlib.h>

static bool is(const char *word, const char *option)
{
    return strcmp(word, option) == 0;
}

static void note_option(struct build_options *options, const char *word)
{
    options->is_fast |= is(word, FAST_OPTION);
    if (is(word, FAST_OPTION) || is(word, UNSAFE_OPTION))
        options->flags |= RELAXED_MATH;
    else if (is(word, ROUNDING_OPTION))
        options->flags |= ROUNDED_DIVISION;
    else if (is(word, "-cl-uniform-work-group-size"))
        options->flags |= UNIFORM_GROUPS;
    else if (is(word, FLUSH_OPTION))
        options->flags |= FLUSH_SUBNORMALS;
    else if (is(word, UNOPTIMISED_OPTION))
        options->flags |= UNOPTIMISED;
}

static bool take_language(struct build_options *options, const char *name)
{
    static const char *const names[] = {"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            options->language = (unsigned)(10 * (name[2] - '0') + name[4] - '0');
    if (strncasecmp(name, "CLC++", 5) == 0)
        options->language = is(name + 5, "2021") ? 30 : 20;
    return options->language;
}

#define MATH_OPTIONS                                                                                                   \
    FLUSH_OPTION " -cl-no-signed-zeros -cl-no-signed-zeroes -cl-unsafe-math-optimizations -cl-finite-math-only"        \
                 " -cl-fast-relaxed-math"

static bool is_among(const char *word, const char *list)
{
    return list_holds(list, word, strlen(word));
}

// Returns how many of the words the option takes, or zero if it is invalid.
static size_t sort_option(struct build_options *options, bool linking, const char *word, const char *value)
{
    size_t count = (size_t)build_option_words(word);
    if (is(word, "-create-library") || is(word, "-enable-link-options")) {
        options->create_library |= is(word, "-create-library");
        options->flags |= is(word, "-enable-link-options") ? TAKES_LINK_OPTIONS : 0;
        return linking;
    }
    if (linking && (starts_with(word, "-D") || starts_with(word, "-I") || starts_with(word, "-U")))
        return 0;
    options->is_beyond_linker |= linking && !is_among(word, MATH_OPTIONS " -cl-no-subgroup-ifp");
    if (is(word, "-cl-no-signed-zeroes"))
        return 1;
    if (!count && (starts_with(word, "-cl-") || (starts_with(word, "-O") && strlen(word) == 3))) {
        size_t length = strlen(options->vendor);
        options->vendor[length] = ' ';
        memcpy(options->vendor + length + 1, word, strlen(word) + 1);
        return 1;
    }
    if ((count == 2 && !value) || (starts_with(word, "-cl-std=") && !take_language(options, word + 8)))
        return 0;
    note_option(options, word);
    // Our Clang gets no -g, as line numbers need SPIR-V 1.1, and no -cl-opt-disable, as only the driver optimises.
    if (count && !is(word, "-g") && !is(word, UNOPTIMISED_OPTION))
        options->compiler[options->compiler_count++] = word;
    if (count == 2)
        options->compiler[options->compiler_count++] = value;
    return count;
}

// Blanks out of `exact` and `for_linker` the words that they leave out, so that the rest keep their quotes and spaces.
static void split_words(const char *text, size_t room, struct build_options *options, clcspv_log *log)
{
    options->end = options->words;
    for (const char *at = text; *(at += strspn(at, SPACE));) {
        size_t start = (size_t)(at - text);
        const char *word = options->end;
        if (!take_option_word(&at, options->end, room - (size_t)(word - options->words))) {
            log_add(log, "a quote in the options is not closed");
            options->is_malformed = true;
        }
        options->end += strlen(word) + 1;
        bool loosens = is_among(word, MATH_OPTIONS " -cl-mad-enable");
        if (loosens)
            memset(options->exact + start, ' ', (size_t)(at - text) - start);
        if (loosens || is(word, "-enable-link-options"))
            memset(options->for_linker + start, ' ', (size_t)(at - text) - start);
    }
}

cl_int read_build_options(const char *text, bool linking, struct build_options *options, clcspv_log *log)
{
    text = text ? text : "";
    size_t length = strlen(text);
    *options = (struct build_options){calloc(length + 2, 1), .compiler = calloc(length + 1, sizeof(char *)),
                                      .vendor = calloc(length + 2, 1), strdup(text), strdup(text)};
    if (!options->words || !options->compiler || !options->vendor || !options->exact || !options->for_linker)
        return CL_OUT_OF_HOST_MEMORY;
    split_words(text, length + 2, options, log);
    bool is_known = true;
    for (const char *word = options->words; word < options->end;) {
        const char *following = word + strlen(word) + 1;
        size_t count = sort_option(options, linking, word, following < options->end ? following : NULL);
        if (!count && is_known)
            log_add(log, "'%s' is not a valid option here", word);
        is_known &= count != 0;
        bool lacks_value = build_option_words(word) == 2;
        options->is_malformed |= !count && (linking || lacks_value || is(word, "-create-library") || *word == '@');
        word = count == 2 ? following + strlen(following) + 1 : following;
    }
    if (options->flags & TAKES_LINK_OPTIONS && !options->create_library) {
        log_add(log, "-enable-link-options goes with -create-library");
        options->is_malformed = true;
    }
    options->create_library &= linking;
    return is_known && !options->is_malformed ? CL_SUCCESS : CL_INVALID_BUILD_OPTIONS;
}

bool driver_takes_options(cl_context context, cl_device_id device, const char *text, bool linking)
{
    cl_program object = create_from_text(context, "kernel void k(void) {}", NULL);
    cl_int status = next.clCompileProgram(object, 1, &device, linking ? "" : text, 0, NULL, NULL, NULL, NULL);
    if (linking && status == CL_SUCCESS) {
        cl_program linked = next.clLinkProgram(context, 1, &device, text, 1, &object, NULL, NULL, &status);
        if (linked && status == CL_SUCCESS)
            next.clReleaseProgram(linked);
    }
    if (object)
        next.clReleaseProgram(object);
    return linking ? status != CL_INVALID_LINKER_OPTIONS : status == CL_SUCCESS;
}

void release_build_options(struct build_options *options)
{
    free(options->words);
    free(options->compiler);
    free(options->vendor);
    free(options->exact);
    free(options->for_linker);
}
