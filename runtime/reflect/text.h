// Strings in a job's memory, and the names by which users know a module's parts.
#ifndef CLCSPV_TEXT_H
#define CLCSPV_TEXT_H

#include "spirv/module.h"
#include "spirv/shape.h"

PRINTF_LIKE(2, 3) char *format_text(struct context *c, const char *format, ...);

// For a function that the linker added, the builtin that it stands for, and in `type` the type or "". Else NULL.
const char *linked_builtin(struct context *c, const struct module *m, uint32_t function, const char **type);

// The translator keeps the source's spelling of a kernel's arguments in strings such as
// "kernel_arg_type.NAME.float*,uint," and "kernel_arg_type_qual.NAME.const,,".
#define TYPE_LIST "kernel_arg_type"
#define QUALIFIER_LIST "kernel_arg_type_qual"
// The length of such a string up to the end of NAME, or zero for any other.
size_t type_list_key(const char *text);

// "kernel wave" or "function helper".
const char *function_title(struct context *c, const struct module *m, uint32_t function);

// Clang 22 puts a kernel's code in a function with a prefix. This gives a symbol without it.
const char *source_symbol(const char *symbol);

#endif
