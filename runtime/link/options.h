// What a link leaves to the driver, and its other choices.
#ifndef CLCSPV_OPTIONS_H
#define CLCSPV_OPTIONS_H

#include "spirv/log.h"
#include "spirv/shape.h"

// A builtin's number is its OpenCL.std number or, for a core instruction, CORE_BUILTINS plus its place in a list.
enum { CORE_BUILTINS = 256, BUILTIN_LIMIT = CORE_BUILTINS + 48, NOT_A_BUILTIN = BUILTIN_LIMIT };

// Two decorations count as builtins: a conversion that has one stays only if that is native too.
enum { BUILTIN_ROUNDING_MODE = BUILTIN_LIMIT - 2, BUILTIN_SATURATION };

// NOT_A_BUILTIN if the linker never lowers this core instruction.
uint32_t core_builtin(uint32_t opcode);

// For each builtin, a bit for each element type.
struct builtin_set {
    uint8_t types[BUILTIN_LIMIT];
};

bool builtin_set_has(const struct builtin_set *set, uint32_t builtin, struct shape type);

// Adds a list such as "sqrt fma:float,double OpDot" to `set`. If an item is unknown, logs it and returns false.
bool builtin_set_parse(struct builtin_set *set, const char *items, clcspv_log *log);

enum { DEFAULT_MAX_WORK_GROUP_SIZE = 1024 };

// Zeroed, these are the target's defaults.
struct link_options {
    struct builtin_set native;   // added to the target's native list
    struct builtin_set software; // taken off it
    uint32_t max_work_group_size;
    bool correctly_rounded_division;
    bool relaxed_math; // prefer the library's __clc_relaxed_NAME where it has one for the type
};

#endif
