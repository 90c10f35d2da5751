// Gives the driver's interface damaged modules and profiles, and NULL arguments. Built with AddressSanitizer.
// Usage: damage PROFILE MODULE SCRATCH-FILE ROUNDS
#include "support.h"

#include "../common/random.h"

#include <string.h>

// A call works, or says why not.
static void expect_reason(clcspv_result result, clcspv_log *log)
{
    REQUIRE(result == CLCSPV_OK || *clcspv_log_text(log));
    clcspv_log_clear(log);
}

static int try_module(const clcspv_library *library, const clcspv_options *options, clcspv_input module,
                      clcspv_log *log)
{
    clcspv_reflection *reflection = NULL;
    expect_reason(clcspv_reflect(module.data, module.size, &reflection, log), log);
    int readable = reflection != NULL;
    clcspv_reflection_destroy(reflection);
    uint32_t *words = NULL;
    size_t size = 0;
    expect_reason(clcspv_link(library, options, module.data, module.size, &words, &size, log), log);
    clcspv_free(words);
    expect_reason(clcspv_join(&module, 1, 0, &words, &size, log), log);
    clcspv_free(words);
    return readable;
}

static void try_profile(clcspv_input text, const char *scratch, struct random *random, clcspv_log *log)
{
    static const char letters[] = "\n\r =:,;#[]\\\"x1\xff";
    FILE *file = fopen(scratch, "wb");
    REQUIRE(file != NULL);
    for (size_t i = 0; i < text.size; i++)
        fputc(random_int(random, 0, 150) ? ((const char *)text.data)[i]
                                         : letters[random_int(random, 0, sizeof letters - 2)],
              file);
    fclose(file);
    clcspv_options *options = clcspv_options_create();
    char *base = NULL;
    expect_reason(clcspv_profile_read(scratch, options, &base, log), log);
    clcspv_free(base);
    clcspv_options_destroy(options);
}

static void try_null_arguments(void)
{
    REQUIRE(clcspv_device_add_version(NULL, 1, 0) && clcspv_device_add_capability(NULL, 0) &&
            clcspv_device_add_capabilities(NULL, "", NULL) && clcspv_device_add_extensions(NULL, "", NULL) &&
            clcspv_device_set_pointer_bits(NULL, 64) && clcspv_device_check(NULL, NULL, 0, NULL) &&
            clcspv_options_set_device(NULL, NULL) && clcspv_options_apply_build_options(NULL, "") &&
            clcspv_options_add_relaxed_native(NULL, "", NULL) && clcspv_join(NULL, 0, 0, NULL, NULL, NULL) &&
            clcspv_reflect(NULL, 0, NULL, NULL) && clcspv_profile_read(NULL, NULL, NULL, NULL));
    clcspv_device_destroy(NULL);
    clcspv_reflection_destroy(NULL);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 5);
    try_null_arguments();
    clcspv_log *log = clcspv_log_create();
    clcspv_options *options = clcspv_options_create();
    clcspv_library *library = NULL;
    char *base = NULL;
    REQUIRE(!clcspv_profile_read(argv[1], options, &base, log) && !clcspv_library_open(base, 64, &library, log));
    clcspv_input profile = load(argv[1]);
    clcspv_input module = load(argv[2]);
    uint32_t *words = malloc(module.size);
    REQUIRE(words != NULL);
    struct random random = {1};
    int readable = 0;
    for (long round = strtol(argv[4], NULL, 10); round > 0; round--) {
        memcpy(words, module.data, module.size);
        for (int i = random_int(&random, 1, 2); i; i--) {
            // Mostly another id, or a word from elsewhere, which leaves the module readable.
            int last = (int)(module.size / sizeof *words) - 1;
            int kind = random_int(&random, 0, 9);
            uint32_t word = kind < 7   ? (uint32_t)random_int(&random, 0, (int)((const uint32_t *)module.data)[3])
                            : kind < 9 ? words[random_int(&random, 0, last)]
                                       : (uint32_t)random_bits(&random);
            words[random_int(&random, 0, last)] = word;
        }
        readable += try_module(library, options, (clcspv_input){words, module.size, NULL}, log);
        if (round % 8 == 0)
            try_profile(profile, argv[3], &random, log);
    }
    printf("%d\n", readable);
    free(words);
    free((void *)module.data);
    free((void *)profile.data);
    clcspv_free(base);
    clcspv_library_destroy(library);
    clcspv_options_destroy(options);
    clcspv_log_destroy(log);
    return 0;
}
