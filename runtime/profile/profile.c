// Reads a user's profile. This file uses only the public interface, so a static link can leave it and inih out.
#include "clcspv.h"

#include <errno.h>
#include <ini.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct profile {
    const char *path;
    FILE *file;
    int line;
    clcspv_options *options;
    clcspv_log *log;
    clcspv_log *detail;
    char *base;
    clcspv_result result;
};

// Reports the first fault only. Returns what tells inih of a fault.
__attribute__((format(printf, 2, 3))) static int refuse(struct profile *p, const char *format, ...)
{
    if (p->result != CLCSPV_OK)
        return 0;
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    reason[strcspn(reason, "\n")] = '\0';
    char line[sizeof reason + FILENAME_MAX];
    snprintf(line, sizeof line, "%s:%.0d%s %s", p->path, p->line, p->line ? ":" : "", reason);
    clcspv_log_add(p->log, line);
    p->result = CLCSPV_BAD_PROFILE;
    return 0;
}

// inih would split a long line in two without a word.
static char *read_line(char *line, int size, void *profile)
{
    struct profile *p = profile;
    if (p->result != CLCSPV_OK || !fgets(line, size, p->file))
        return NULL;
    p->line++;
    if (strchr(line, '\n') || feof(p->file))
        return line;
    refuse(p, "the line is not text of at most %d characters; continue a list on an indented line", size - 3);
    return NULL;
}

static int set_list(struct profile *p, const char *items, bool native)
{
    if (clcspv_options_set_native(p->options, items, native, p->detail) != CLCSPV_OK)
        return refuse(p, "%s", clcspv_log_text(p->detail));
    return 1;
}

static int set_profile_key(struct profile *p, const char *key, const char *value)
{
    if (strcasecmp(key, "format") == 0)
        return strcmp(value, "1") == 0 ? 1 : refuse(p, "this release reads format 1, not '%s'", value);
    if (strcasecmp(key, "native") == 0 || strcasecmp(key, "software") == 0)
        return set_list(p, value, strcasecmp(key, "native") == 0);
    if (strcasecmp(key, "base") == 0) {
        if (p->base || !*value)
            return refuse(p, "base must name one target");
        p->base = strdup(value);
        return 1;
    }
    if (strcasecmp(key, "correctly_rounded_division") == 0) {
        bool yes = strcasecmp(value, "yes") == 0;
        if (!yes && strcasecmp(value, "no") != 0)
            return refuse(p, "%s is yes or no, not '%s'", key, value);
        return clcspv_options_set(p->options, CLCSPV_OPTION_CORRECTLY_ROUNDED_DIVISION, yes) == CLCSPV_OK;
    }
    return refuse(p, "unknown key '%s' in [profile]", key);
}

static int set_device_key(struct profile *p, const char *key, const char *value)
{
    if (strcasecmp(key, "max_work_group_size") != 0)
        return refuse(p, "unknown key '%s' in [device]", key);
    char *end = NULL;
    long long size = strtoll(value, &end, 10);
    if (*end || size < 1 || size > UINT32_MAX)
        return refuse(p, "%s is a positive whole number, not '%s'", key, value);
    return clcspv_options_set(p->options, CLCSPV_OPTION_MAX_WORK_GROUP_SIZE, (uint32_t)size) == CLCSPV_OK;
}

static int set_key(void *profile, const char *section, const char *key, const char *value)
{
    if (strcasecmp(section, "profile") == 0)
        return set_profile_key(profile, key, value);
    if (strcasecmp(section, "device") == 0)
        return set_device_key(profile, key, value);
    return refuse(profile, "'%s' stands outside [profile] and [device]", key);
}

clcspv_result clcspv_profile_read(const char *path, clcspv_options *options, char **base, clcspv_log *log)
{
    if (base)
        *base = NULL;
    if (!path || !options || !base) {
        clcspv_log_add(log, "clcspv_profile_read: an argument is NULL");
        return CLCSPV_BAD_ARGUMENT;
    }
    struct profile p = {.path = path, .file = fopen(path, "re"), .options = options, .log = log};
    char reason[128];
    if (!p.file) {
        refuse(&p, "%s", strerror_r(errno, reason, sizeof reason));
        return CLCSPV_NOT_FOUND;
    }
    p.detail = clcspv_log_create();
    int faulty_line = ini_parse_stream(read_line, &p, set_key, &p);
    p.line = faulty_line > 0 ? faulty_line : 0;
    if (ferror(p.file))
        refuse(&p, "%s", strerror_r(errno, reason, sizeof reason));
    else if (faulty_line)
        refuse(&p, "expected [section] or key = value");
    else if (!p.base)
        refuse(&p, "the profile names no base target: add `base = generic` to [profile]");
    fclose(p.file);
    clcspv_log_destroy(p.detail);
    if (p.result == CLCSPV_OK)
        *base = p.base;
    else
        free(p.base);
    return p.result;
}
