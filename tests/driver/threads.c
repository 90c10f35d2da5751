// Threads share one library and one set of options, and each must get what a lone call gets. Built with
// ThreadSanitizer. Usage: threads PROFILE MODULE MODULE; the two modules join, and the profile's device lacks something
// of the second.
#include "support.h"

#include <pthread.h>
#include <string.h>

enum { THREADS = 8, ROUNDS = 25 };

struct shared {
    const char *profile;
    clcspv_library *library;
    clcspv_options *options;
    clcspv_input modules[2];
    uint32_t *expected;
    size_t expected_size;
};

static void link_and_reflect(const struct shared *s, clcspv_log *log)
{
    uint32_t *linked = NULL;
    size_t size = 0;
    REQUIRE(!clcspv_link(s->library, s->options, s->modules[0].data, s->modules[0].size, &linked, &size, log));
    REQUIRE(size == s->expected_size && memcmp(linked, s->expected, size) == 0);
    clcspv_reflection *reflection = NULL;
    REQUIRE(!clcspv_reflect(s->expected, size, &reflection, log) && reflection->linked_builtins.count > 1);
    clcspv_reflection_destroy(reflection);
    clcspv_free(linked);

    clcspv_log_clear(log);
    REQUIRE(clcspv_link(s->library, s->options, s->modules[1].data, s->modules[1].size, &linked, &size, log) ==
            CLCSPV_DEVICE_LACKS);
    REQUIRE(!linked && strstr(clcspv_log_text(log), "Float64"));
}

static void *work(void *argument)
{
    const struct shared *s = argument;
    clcspv_log *log = clcspv_log_create();
    for (int i = 0; i < ROUNDS; i++)
        link_and_reflect(s, log);

    clcspv_options *options = clcspv_options_copy(s->options);
    char *base = NULL;
    REQUIRE(!clcspv_profile_read(s->profile, options, &base, log));
    uint32_t *joined = NULL;
    size_t size = 0;
    REQUIRE(!clcspv_join(s->modules, 2, 0, &joined, &size, log));
    clcspv_free(joined);
    clcspv_free(base);
    clcspv_options_destroy(options);
    clcspv_log_destroy(log);
    return NULL;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 4);
    struct shared s = {
        .profile = argv[1], .options = clcspv_options_create(), .modules = {load(argv[2]), load(argv[3])}};
    char *base = NULL;
    REQUIRE(!clcspv_profile_read(s.profile, s.options, &base, NULL) &&
            !clcspv_library_open(base, 64, &s.library, NULL));
    REQUIRE(
        !clcspv_link(s.library, s.options, s.modules[0].data, s.modules[0].size, &s.expected, &s.expected_size, NULL));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        REQUIRE(!pthread_create(&threads[i], NULL, work, &s));
    for (int i = 0; i < THREADS; i++)
        REQUIRE(!pthread_join(threads[i], NULL));
    printf("%d links agree\n", THREADS * ROUNDS);
    return 0;
}
