// The linker, with the shipped libraries. The generator's word chooses the target and the options.
#include "fuzz.h"

#include <string.h>

enum { TARGETS = 4 };
enum { RELAXED = 4, DIVISION = 8, IMAGES = 16, NATIVE = 32, DEVICE = 64, SMALL_GROUPS = 128 };

static const clcspv_library *library_for(unsigned choice, unsigned bits)
{
    static const char *const names[TARGETS] = {"generic", "cpu", "nvidia", "amdgcn"};
    static clcspv_library *libraries[TARGETS][2];
    clcspv_library **library = &libraries[choice % TARGETS][bits == 64];
    EXPECT(*library || worked(clcspv_library_open(names[choice % TARGETS], bits, library, call_log())));
    return *library;
}

static clcspv_options *options_for(unsigned choice)
{
    clcspv_options *options = clcspv_options_create();
    clcspv_options_set(options, CLCSPV_OPTION_RELAXED_MATH, (choice & RELAXED) != 0);
    clcspv_options_set(options, CLCSPV_OPTION_CORRECTLY_ROUNDED_DIVISION, (choice & DIVISION) != 0);
    clcspv_options_set(options, CLCSPV_OPTION_IMAGE_ARGUMENTS, (choice & IMAGES) != 0);
    clcspv_options_set(options, CLCSPV_OPTION_MAX_WORK_GROUP_SIZE, choice & SMALL_GROUPS ? 1 : 1024);
    clcspv_options_set(options, CLCSPV_OPTION_CORRECTLY_ROUNDED, (choice & DIVISION) && (choice & SMALL_GROUPS));
    clcspv_options_set(options, CLCSPV_OPTION_SOFT_DOUBLE, (choice & IMAGES) && (choice & SMALL_GROUPS));
    clcspv_options_set_device(options, choice & DEVICE ? poor_device() : NULL);
    if (choice & NATIVE)
        EXPECT(!clcspv_options_set_native(options, "fma sqrt fmax fclamp vloadn vstore_halfn_r shuffle", 1, NULL));
    return options;
}

static bool is_settled(const clcspv_library *library, const clcspv_options *options, const uint32_t *once, size_t size)
{
    uint32_t *twice = NULL;
    size_t twice_size = 0;
    bool same = worked(clcspv_link(library, options, once, size, &twice, &twice_size, call_log())) &&
                size == twice_size && memcmp(once, twice, size) == 0;
    clcspv_free(twice);
    return same;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned bits = 0;
    if (!worked(clcspv_module_pointer_bits(data, size, &bits, call_log())))
        return 0;
    const clcspv_library *library = library_for(data[GENERATOR_OFFSET], bits);
    clcspv_options *options = options_for(data[GENERATOR_OFFSET]);
    uint32_t *linked = NULL;
    size_t linked_size = 0;
    clcspv_result result = clcspv_link(library, options, data, size, &linked, &linked_size, call_log());
    EXPECT(result != CLCSPV_BAD_LIBRARY && result != CLCSPV_BAD_ARGUMENT);
    if (worked(result)) {
        EXPECT(is_settled(library, options, linked, linked_size) || !is_valid(data, size));
        EXPECT(!is_sampled(data, size) || !is_valid(data, size) || is_valid(linked, linked_size));
    }
    clcspv_free(linked);
    clcspv_options_destroy(options);
    return 0;
}
