#include "fuzz.h"

#include "base/process.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

enum { VALIDATED_SHARE = 256 };

static clcspv_log *shared_log;
static clcspv_device *device;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    shared_log = clcspv_log_create();
    device = clcspv_device_create(NULL);
    EXPECT(setlocale(LC_CTYPE, "C.UTF-8") && shared_log && device);
    EXPECT(!clcspv_device_add_version(device, 1, 0) && !clcspv_device_set_pointer_bits(device, 64));
    EXPECT(!clcspv_device_add_capabilities(device, "Kernel Addresses Linkage", NULL));
    EXPECT(!clcspv_device_add_extensions(device, "", NULL));
    return 0;
}

void broken(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s%s:%d: %s does not hold\n", clcspv_log_text(shared_log), file, line, condition);
    abort();
}

clcspv_log *call_log(void)
{
    clcspv_log_clear(shared_log);
    return shared_log;
}

bool worked(clcspv_result result)
{
    const char *text = clcspv_log_text(shared_log);
    EXPECT(result == CLCSPV_OK || *text);
    EXPECT(result != CLCSPV_OUT_OF_MEMORY && is_plain_text(text));
    return result == CLCSPV_OK;
}

bool is_plain_text(const char *text)
{
    mbstate_t state = {0};
    while (*text) {
        wchar_t letter = (unsigned char)*text;
        size_t length = letter < 0x80 ? 1 : mbrtowc(&letter, text, 4, &state);
        if (length > 4 || (iswcntrl((wint_t)letter) && letter != '\n'))
            return false;
        text += length;
    }
    return true;
}

const clcspv_device *poor_device(void)
{
    return device;
}

bool is_valid(const void *module, size_t size)
{
    struct bytes output;
    bool valid = run_tool((const char *[]){"spirv-val", "-", NULL}, "spirv-tools", (struct bytes){(char *)module, size},
                          &output, call_log());
    EXPECT(valid || !errno);
    free(output.data);
    return valid;
}

bool is_sampled(const uint8_t *data, size_t size)
{
    unsigned sum = 0;
    for (size_t i = 0; i < size; i += sizeof(uint32_t))
        sum += data[i];
    return sum % VALIDATED_SHARE == 0;
}
