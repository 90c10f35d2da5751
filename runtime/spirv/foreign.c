#include "spirv/foreign.h"

#include "base/basics.h"

enum { SAMPLE_SIZE = 4096 };

#define BITCODE "this is LLVM bitcode: translate it with `llvm-spirv FILE -o OUT.spv`"
#define LLVM_TEXT "this is LLVM assembly text: translate it with `llvm-as FILE -o - | llvm-spirv - -o OUT.spv`"
#define COMPRESSED "this is a compressed file: unpack it first"

struct signature {
    const char *start, *description;
};

static const struct signature binaries[] = {
    {"BC\xc0\xde", BITCODE},
    {"\xde\xc0\x17\x0b", BITCODE},
    {"\177ELF", "this is an ELF file, such as a device's binary: make SPIR-V from its source with `clcspv compile`"},
    {"!<arch>\n", "this is an archive: unpack it with `ar x`, and give the modules in it"},
    {"\x1f\x8b", COMPRESSED},
    {"PK\x03\x04", COMPRESSED},
    {"\x28\xb5\x2f\xfd", COMPRESSED},
    {"\3757zXZ", COMPRESSED},
};

static const struct signature texts[] = {
    {"OpCapability", "this is SPIR-V assembly text: assemble it with `spirv-as --target-env spv1.0 FILE -o OUT.spv`, "
                     "naming its version"},
    {"119734787 ", "this is llvm-spirv's text form: convert it with `llvm-spirv -to-binary FILE -o OUT.spv`"},
    {"source_filename =", LLVM_TEXT},
    {"target datalayout", LLVM_TEXT},
    {"target triple", LLVM_TEXT},
    {"#version",
     "this is the source of a Vulkan or OpenGL shader: compile it with `glslangValidator -V FILE -o OUT.spv`"},
    {"[profile]", "this is a profile: give it with --target"},
};

static const char *match(const struct signature *table, size_t count, const char *data, size_t size)
{
    for (size_t i = 0; i < count; i++)
        if (size >= strlen(table[i].start) && memcmp(data, table[i].start, strlen(table[i].start)) == 0)
            return table[i].description;
    return NULL;
}

// Copies the start of a text without its byte-order mark, and of UTF-16 the bytes that are not zero. Returns false if
// the file is no text.
static bool take_sample(const unsigned char *data, size_t size, char sample[SAMPLE_SIZE + 1])
{
    bool is_wide = size >= 2 && data[0] >= 0xfe && data[1] >= 0xfe;
    size_t at = is_wide ? 2 : size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (; at < size && at < SAMPLE_SIZE; at++) {
        if (data[at] < ' ' && (data[at] < '\t' || data[at] > '\r') && !is_wide)
            return false;
        if (data[at])
            *sample++ = (char)data[at];
    }
    *sample = '\0';
    return true;
}

const char *describe_foreign(const void *data, size_t size)
{
    if (!size)
        return "the file is empty: check the step that was to write it";
    const char *found = match(binaries, COUNT_OF(binaries), data, size);
    char sample[SAMPLE_SIZE + 1];
    if (found || !take_sample(data, size, sample))
        return found;
    // Both kinds of assembly start with comments.
    const char *at = sample;
    while (*(at += strspn(at, " \t\r\n")) == ';')
        at += strcspn(at, "\r\n");
    return match(texts, COUNT_OF(texts), at, strlen(at));
}

const char *describe_text(const void *data, size_t size)
{
    char sample[SAMPLE_SIZE + 1];
    if (!take_sample(data, size, sample))
        return NULL;
    return strstr(sample, "kernel") || strstr(sample, "#include") || strstr(sample, ");")
               ? "this looks like OpenCL C: give it to `clcspv compile`"
               : "this is text: if it is OpenCL C, give it to `clcspv compile`";
}
