// Failing, allocating and telling the time, for the test tools.
#ifndef SUITE_UTIL_H
#define SUITE_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(n) __attribute__((format(printf, n, (n) + 1)))

// Names the program in messages; each tool defines it.
extern const char tool_name[];

_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);       // exit status 1
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1); // exit status 2

// Zeroed memory, or failure.
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);

// Adds to the string in a buffer of `size` bytes, and fails if it does not fit.
void append(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);

// Whether a comma-separated list holds the word.
bool listed(const char *list, const char *word);

uint64_t parse_count(const char *option, const char *text, uint64_t least, uint64_t most);

// The value of --max-ulp.
double parse_ulps(const char *text);

// Gives the text if it is a comma-separated list of the choices.
const char *parse_list(const char *option, const char *text, const char *choices);

// A file that replaces the one at `path` when it is whole.
struct draft {
    FILE *file;
    const char *path;
    char temporary[4096];
};

struct draft open_draft(const char *path);
void finish_draft(struct draft *draft);

void print_json_string(const char *text);
double seconds_now(void);

// 64-bit FNV-1a, a word at a time, with a fold so that high bits reach low ones.
#define HASH_START UINT64_C(0xcbf29ce484222325)
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x100000001b3);
    return hash ^ (hash >> 32);
}

#endif
