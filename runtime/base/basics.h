// Small things that C lacks.
#ifndef CLCSPV_BASICS_H
#define CLCSPV_BASICS_H

#include <stdbool.h>
#include <string.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
// NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// What separates the words of a list.
#define SPACE " \t\r\n\f\v"

static inline bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Whether the first `length` letters of `text` are `word`.
static inline bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(text, word, length) == 0;
}

// `text` without UTF-8's byte-order mark.
#define AFTER_MARK(text) ((text) + (starts_with(text, "\xef\xbb\xbf") ? 3 : 0))

#endif
