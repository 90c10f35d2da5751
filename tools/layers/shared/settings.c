#include "layers/shared/settings.h"

#include "common/variables.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct settings the_settings;

// NULL if the variable is empty.
static const char *value_of(const char *variable)
{
    const char *value = secure_getenv(variable);
    return value && *value ? value : NULL;
}

bool read_flag(const char *variable, bool *value, clcspv_log *faults)
{
    const char *text = value_of(variable);
    *value = text && strcmp(text, "1") == 0;
    bool is_valid = *value || (text && strcmp(text, "0") == 0);
    if (text && !is_valid)
        log_add(faults, "%s is 1 or 0, not '%s'", variable, text);
    return is_valid;
}

static enum road read_road(clcspv_log *faults)
{
    static const char *const names[] = {[ANY_ROAD] = "auto", [SPIRV_ROAD] = "spirv", [SOURCE_ROAD] = "source"};
    const char *value = value_of(ROAD_VARIABLE);
    for (enum road road = ANY_ROAD; road < COUNT_OF(names); road++)
        if (!value || strcmp(value, names[road]) == 0)
            return road;
    log_add(faults, ROAD_VARIABLE " is auto, spirv or source, not '%s'", value);
    return ANY_ROAD;
}

// The program may change its folder later.
static char *absolute_path(const char *path)
{
    char *folder = *path == '/' ? NULL : getcwd(NULL, 0);
    char *whole = NULL;
    int length = asprintf(&whole, "%s%s%s", folder ? folder : "", folder ? "/" : "", path);
    free(folder);
    return length < 0 ? NULL : whole;
}

static void read_settings(void)
{
    struct settings *s = &the_settings;
    s->road = read_road(&s->faults);
    read_flag(FALLBACK_VARIABLE, &s->allows_fallback, NULL);
    read_flag(VERBOSE_VARIABLE, &s->is_verbose, NULL);
    read_flag(REQUIRE_VARIABLE, &s->is_required, &s->faults);
    const char *trace = value_of(TRACE_VARIABLE);
    const char *kept = value_of(KEEP_VARIABLE);
    s->trace = trace ? absolute_path(trace) : NULL;
    s->kept_launch = kept ? strdup(kept) : NULL;
}

const struct settings *settings(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &the_settings;
}
