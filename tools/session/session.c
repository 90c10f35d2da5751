// Opens the target that CLCSPV_TARGET names, once, for the life of the process.
#include "session/session.h"
#include "api/library.h"
#include "env/options.h"
#include "env/switches.h"
#include "session/cache.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static struct session the_session;

PRINTF_LIKE(2, 0) static void print_line(const char *prefix, const char *format, va_list arguments)
{
    clcspv_log line = {0};
    log_add_list(&line, prefix, format, arguments);
    fputs(clcspv_log_text(&line), stderr);
    free(line.text);
}

void tell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("clcspv: ", format, arguments);
    va_end(arguments);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("clcspv: warning: ", format, arguments);
    va_end(arguments);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

bool is_first_time(char *key)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *keys;
    pthread_mutex_lock(&lock);
    char **found = key ? tsearch(key, &keys, compare_texts) : NULL;
    bool is_first = found && *found == key;
    pthread_mutex_unlock(&lock);
    if (!is_first)
        free(key);
    return is_first;
}

// The name alone would not do: a profile can be edited, and a library rebuilt.
static void make_stamp(struct session *s, const char *name)
{
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, s->options, sizeof *s->options);
    const clcspv_library *libraries[] = {s->libraries[0], s->libraries[1], s->ieee[0], s->ieee[1]};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        const struct module *m = libraries[i] ? &libraries[i]->library.module : NULL;
        if (m)
            hash_item(&hash, m->words, (size_t)(m->end - m->words) * sizeof *m->words);
    }
    hash_item(&hash, &s->road, sizeof s->road);
    hash_tools(&hash);
    char digest[SHA256_DIGEST_STRING_LENGTH];
    snprintf(s->stamp, sizeof s->stamp, "clcspv %s %.64s %.12s", CLCSPV_VERSION, name, SHA256End(&hash, digest));
}

static bool is_set(const char *variable)
{
    const char *value = secure_getenv(variable);
    return value && strcmp(value, "1") == 0;
}

static bool take_switch(const struct target *target, clcspv_option option, const char *variable)
{
    const char *value = secure_getenv(variable);
    if (!value || !*value)
        return true;
    if (is_set(variable) || strcmp(value, "0") == 0)
        return clcspv_options_set(target->options, option, is_set(variable)) == CLCSPV_OK;
    log_add(target->log, "%s is 1 or 0, not '%s'", variable, value);
    return false;
}

#define TAKE_SWITCH(option, key, flag, variable) &&take_switch(target, option, variable)

static bool is_twin_of_generic(const char *name)
{
    return strcmp(name, "ieee") == 0 || strcmp(name, "fma") == 0;
}

// The bits of ieee and fma are generic's, so under any of the three the device's check chooses among them. A target's
// folder is kept even so, since it may be of another release.
static bool open_libraries(struct session *s, const struct target *target)
{
    bool is_installed = !strchr(target->name, '/');
    const char *name = is_twin_of_generic(target->name) ? "generic" : target->name;
    if (clcspv_library_open(name, 64, &s->libraries[1], target->log) != CLCSPV_OK)
        return false;
    // Few devices need this one, and those are told if it is missing.
    clcspv_library_open(name, 32, &s->libraries[0], NULL);

    const char *kind = clcspv_library_property(s->libraries[1], "target");
    bool is_generic = strcmp(kind, "generic") == 0;
    if (!target->options->strictness_chosen)
        target->options->link.strict_arithmetic = is_generic || is_twin_of_generic(kind);
    s->may_change_library = is_installed;
    s->has_generic_bits = is_generic;
    for (size_t i = 0; i < COUNT_OF(s->ieee); i++)
        clcspv_library_open("ieee", i ? 64 : 32, &s->ieee[i], NULL);
    return true;
}

static bool take_road(struct session *s)
{
    static const char *const names[] = {[ANY_ROAD] = "auto", [SPIRV_ROAD] = "spirv", [SOURCE_ROAD] = "source"};
    const char *value = secure_getenv("CLCSPV_ROAD");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        s->road = (enum road)i;
        if (!value || !*value || strcmp(value, names[i]) == 0)
            return true;
    }
    log_add(s->target.log, "CLCSPV_ROAD is auto, spirv or source, not '%s'", value);
    return false;
}

static bool open_target(struct session *s)
{
    struct target *target = &s->target;
    const char *name = secure_getenv("CLCSPV_TARGET");
    return target_open(name && *name ? name : NULL, target) EACH_SWITCH(TAKE_SWITCH) && take_road(s) &&
           open_libraries(s, target);
}

static void open_session(void)
{
    struct session *s = &the_session;
    s->may_fall_back = is_set("CLCSPV_FALLBACK");
    s->is_verbose = is_set("CLCSPV_VERBOSE");
    if (!open_target(s)) {
        s->fault = s->target.log ? clcspv_log_text(s->target.log) : "out of memory\n";
        snprintf(s->stamp, sizeof s->stamp, "clcspv %s without a target", CLCSPV_VERSION);
        warn("the layer has no target: %.*s", (int)strcspn(s->fault, "\n"), s->fault);
        return;
    }
    s->options = s->target.options;
    // The application would not set implicit arguments.
    clcspv_options_set(s->options, CLCSPV_OPTION_IMAGE_ARGUMENTS, 0);
    const char *name =
        is_twin_of_generic(s->target.name) ? s->target.name : clcspv_library_property(s->libraries[1], "target");
    make_stamp(s, name);
    if (s->is_verbose)
        tell("the target is %s%s%s, and strict arithmetic is %s", name,
             s->options->link.correctly_rounded ? ", correctly rounded" : "",
             s->options->link.soft_double ? ", with soft double where a device has none" : "",
             is_strict(s->options) ? "on" : "off");
}

const struct session *session(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_session);
    return &the_session;
}
