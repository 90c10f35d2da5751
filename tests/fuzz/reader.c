// The module reader, through each call that only reads. The input also serves as a builtin library, for itself.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned bits = 0;
    uint32_t *words = NULL;
    size_t words_size = 0;
    if (worked(clcspv_module_pointer_bits(data, size, &bits, call_log()))) {
        EXPECT(bits == 32 || bits == 64);
        worked(clcspv_device_check(poor_device(), data, size, call_log()));
        if (worked(clcspv_join(&(clcspv_input){data, size, NULL}, 1, 0, &words, &words_size, call_log())))
            EXPECT(words_size == size);
        clcspv_free(words);
    }
    clcspv_library *library = NULL;
    if (worked(clcspv_library_open_memory(data, size, &library, call_log()))) {
        EXPECT(clcspv_library_property(library, "target"));
        worked(clcspv_link(library, NULL, data, size, &words, &words_size, call_log()));
        clcspv_free(words);
    }
    clcspv_library_destroy(library);
    return 0;
}
