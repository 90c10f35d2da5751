// What a link does differently from its target's defaults.
#ifndef CLCSPV_OPTIONS_H
#define CLCSPV_OPTIONS_H

#include "env/builtin_set.h"
#include "env/device.h"

enum { DEFAULT_MAX_WORK_GROUP_SIZE = 1024 };

// Where a double specialisation constant is split, the id of its high word is its own with this bit flipped.
enum { HIGH_WORD_ID = 1 << 30 };

// Zeroed, these are the target's defaults.
struct link_options {
    struct builtin_set native;   // added to the target's native list
    struct builtin_set software; // taken off it
    struct builtin_set exact;    // found to be correctly rounded on the device
    uint32_t max_work_group_size;
    bool correctly_rounded_division;
    bool strict_arithmetic;
    bool correctly_rounded; // take the library's __clc_rounded_NAME, whatever else is asked
    bool soft_double;
    bool lacks_double;      // the device is known to have none
    bool ignore_subnormals; // strict arithmetic need not care for them: the device keeps them, or may flush them
    bool relaxed_math;      // prefer the library's __clc_relaxed_NAME where it has one for the type
};

struct clcspv_options {
    struct link_options link;
    struct builtin_set relaxed_native;
    bool strictness_chosen; // either way, so that no default of a tool applies
    bool image_arguments;
    bool has_device;
    clcspv_device device;
    bool outlines, calls_intrinsics; // the layer's, for the one runtime that gains by them
    bool hides_names;                // the layer's, for a module that is linked with no other
    bool is_for_text;                // the module will be printed, so it has no arrays
    bool has_long;                   // the layers': soft double may use 64-bit integers, which the device has
    bool splits_constants;           // the Vulkan layer's: it gives a double specialisation constant as two words
};

// These are as clcspv_options_set and its like, in the public header.
clcspv_result options_set(clcspv_options *options, clcspv_option option, uint32_t value);
clcspv_result options_set_native(clcspv_options *options, const char *items, bool native, clcspv_log *log);
clcspv_result options_add_relaxed_native(clcspv_options *options, const char *items, clcspv_log *log);
void options_apply_build_options(clcspv_options *options, const char *build_options);

static inline bool is_strict(const clcspv_options *options)
{
    return options->link.strict_arithmetic && !options->link.relaxed_math;
}

// `link`, as the other options change it.
struct link_options options_in_force(const clcspv_options *options);

#endif
