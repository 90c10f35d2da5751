// What every part of the tools needs: failing, memory, short strings, the time and a hash.
#ifndef SUITE_UTIL_H
#define SUITE_UTIL_H

#include "base/basics.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Names the program in messages; each tool defines it.
extern const char tool_name[];

// A message is one line, and a log's lines follow it; names in them need no escaping. The exit status is 1, or 2 for
// usage.
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void die_with_log(const char *log, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void die_usage(const char *format, ...) PRINTF_LIKE(1, 2);

// Zeroed memory, or failure.
void *checked_calloc(size_t count, size_t size);
void *checked_realloc(void *memory, size_t count, size_t size);

// Adds to the string in a buffer of `size` bytes, and fails if it does not fit.
void append(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

// Whether a comma-separated list holds the word.
bool listed(const char *list, const char *word);

double seconds_now(void);

// 64-bit FNV-1a, a word at a time, with a fold so that high bits reach low ones.
#define HASH_START UINT64_C(0xcbf29ce484222325)
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x100000001b3);
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_word(hash, (unsigned char)*text);
    return hash;
}

#endif
