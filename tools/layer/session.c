// Opens the target that CLCSPV_TARGET names, once, for the life of the process.
#include "api/library.h"
#include "common/target.h"
#include "env/options.h"
#include "layer/cache.h"
#include "layer/layer.h"

static struct session the_session;

void warn(const char *format, ...)
{
    clcspv_log line = {0};
    va_list arguments;
    va_start(arguments, format);
    log_add_list(&line, "clcspv: warning: ", format, arguments);
    va_end(arguments);
    fputs(clcspv_log_text(&line), stderr);
    free(line.text);
}

// The name alone would not do: a profile can be edited, and a library rebuilt.
static void make_stamp(struct session *s)
{
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, s->options, sizeof *s->options);
    for (size_t i = 0; i < 2; i++) {
        const struct module *m = s->libraries[i] ? &s->libraries[i]->library.module : NULL;
        if (m)
            hash_item(&hash, m->words, (size_t)(m->end - m->words) * sizeof *m->words);
    }
    hash_tools(&hash);
    char digest[SHA256_DIGEST_STRING_LENGTH];
    snprintf(s->stamp, sizeof s->stamp, "clcspv %s %.64s %.12s", CLCSPV_VERSION,
             clcspv_library_property(s->libraries[1], "target"), SHA256End(&hash, digest));
}

static void open_session(void)
{
    static struct target target;
    struct session *s = &the_session;
    const char *name = secure_getenv("CLCSPV_TARGET");
    const char *fallback = secure_getenv("CLCSPV_FALLBACK");
    s->may_fall_back = fallback && strcmp(fallback, "1") == 0;
    if (!target_open(name && *name ? name : NULL, &target) ||
        clcspv_library_open(target.name, 64, &s->libraries[1], target.log) != CLCSPV_OK) {
        s->fault = target.log ? clcspv_log_text(target.log) : "out of memory\n";
        snprintf(s->stamp, sizeof s->stamp, "clcspv %s without a target", CLCSPV_VERSION);
        warn("the layer has no target: %.*s", (int)strcspn(s->fault, "\n"), s->fault);
        return;
    }
    // Few devices need this one, and those are told if it is missing.
    clcspv_library_open(target.name, 32, &s->libraries[0], NULL);
    s->options = target.options;
    // The application would not set implicit arguments.
    clcspv_options_set(s->options, CLCSPV_OPTION_IMAGE_ARGUMENTS, 0);
    make_stamp(s);
}

const struct session *session(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_session);
    return &the_session;
}
