#include "util.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static void complain(const char *format, va_list arguments)
{
    fflush(stdout);
    fprintf(stderr, "%s: ", tool_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    // Other threads may be inside the driver, whose exit handlers would pull it away under them.
    _Exit(1);
}

void fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", tool_name);
    _Exit(2);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size)
{
    memory = realloc(memory, (count ? count : 1) * size);
    if (!memory)
        fail("out of memory");
    return memory;
}

void append(char *text, size_t size, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= size - used)
        fail("text too long: %.60s...", text);
}

bool listed(const char *list, const char *word)
{
    while (*list) {
        size_t length = strcspn(list, ",");
        if (length == strlen(word) && !strncmp(list, word, length))
            return true;
        list += length + (list[length] == ',');
    }
    return false;
}

uint64_t parse_count(const char *option, const char *text, uint64_t least, uint64_t most)
{
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value < least || value > most)
        fail_usage("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option, least, most, text);
    return value;
}

double parse_ulps(const char *text)
{
    char *end = NULL;
    double ulps = strtod(text, &end);
    if (*end || !(ulps >= 1 && ulps <= 1e9))
        fail_usage("--max-ulp takes a number from 1 up, not '%s'", text);
    return ulps;
}

const char *parse_list(const char *option, const char *text, const char *choices)
{
    for (const char *at = text;; at++) {
        char word[32] = "";
        size_t length = strcspn(at, ",");
        append(word, sizeof word, "%.*s", length < sizeof word ? (int)length : 0, at);
        if (!listed(choices, word))
            fail_usage("%s takes a list of %s, not '%s'", option, choices, text);
        at += length;
        if (!*at)
            return text;
    }
}

struct draft open_draft(const char *path)
{
    struct draft draft = {.path = path};
    struct stat old;
    // A device or a pipe cannot be replaced.
    append(draft.temporary, sizeof draft.temporary, stat(path, &old) || S_ISREG(old.st_mode) ? "%s.new" : "%s", path);
    draft.file = fopen(draft.temporary, "w");
    if (!draft.file)
        fail("%s: %s", path, strerror(errno));
    return draft;
}

void finish_draft(struct draft *draft)
{
    bool separate = strcmp(draft->temporary, draft->path) != 0;
    bool broken = ferror(draft->file);
    if (fclose(draft->file) || broken || (separate && rename(draft->temporary, draft->path))) {
        int cause = errno;
        if (separate)
            remove(draft->temporary);
        fail("%s: %s", draft->path, strerror(cause));
    }
}

void print_json_string(const char *text)
{
    putchar('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            printf("\\%c", *text);
        else if ((unsigned char)*text < ' ')
            printf("\\u%04x", *text);
        else
            putchar(*text);
    }
    putchar('"');
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
