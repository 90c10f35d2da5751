// What the fuzz targets share. A broken promise aborts, which libFuzzer reports with its input.
#ifndef FUZZ_H
#define FUZZ_H

#include <clcspv.h>
#include <stdbool.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define EXPECT(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
_Noreturn void broken(const char *condition, const char *file, int line);

// The log to give each call.
clcspv_log *call_log(void);

// Whether a call worked. If not, it must have said why; and all that it said must be plain text.
bool worked(clcspv_result result);

// UTF-8 with no control character but line ends, as the C library judges it.
bool is_plain_text(const char *text);

// Whether spirv-val accepts a module.
bool is_valid(const void *module, size_t size);
// The validator takes far longer than a link, so it sees only some inputs, chosen by their contents.
bool is_sampled(const uint8_t *data, size_t size);

// Of the header's word for the generator, which means nothing to the library, and so can choose options.
enum { GENERATOR_OFFSET = 8 };

// A device with so little that most modules ask for more.
const clcspv_device *poor_device(void);

#endif
