// The joiner. An input is joined with a twin, in which the first letter of each symbol has the other case. So a module
// that exports f and imports F supplies what its twin lacks, and all else that they hold is there twice.
#include "fuzz.h"

#include "spirv/module.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void rename_symbols(uint32_t *words, size_t count)
{
    for (size_t at = HEADER_WORDS; at + 3 < count && length_of(words + at); at += length_of(words + at)) {
        uint32_t *inst = words + at;
        bool is_linkage = opcode_of(inst) == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes;
        if ((is_linkage || opcode_of(inst) == SpvOpEntryPoint) && isalpha((int)(inst[3] & UINT8_MAX)))
            inst[3] ^= 'a' ^ 'A';
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned bits = 0;
    if (!worked(clcspv_module_pointer_bits(data, size, &bits, call_log())))
        return 0;
    uint32_t *twin = malloc(size);
    EXPECT(twin);
    rename_symbols(memcpy(twin, data, size), size / sizeof *twin);
    const clcspv_input inputs[] = {{data, size, NULL}, {twin, size, NULL}};
    uint32_t *joined = NULL;
    size_t joined_size = 0;
    unsigned flags = data[GENERATOR_OFFSET] & 1 ? 0 : CLCSPV_JOIN_CREATE_LIBRARY;
    if (worked(clcspv_join(inputs, COUNT_OF(inputs), flags, &joined, &joined_size, call_log()))) {
        EXPECT(worked(clcspv_module_pointer_bits(joined, joined_size, &bits, call_log())) || !is_valid(data, size));
        EXPECT(!is_sampled(data, size) || !is_valid(data, size) || !is_valid(twin, size) ||
               is_valid(joined, joined_size));
    }
    clcspv_free(joined);
    free(twin);
    return 0;
}
