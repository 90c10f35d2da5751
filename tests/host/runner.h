// Runs a function over a file from write_cases.c, and prints the digest that clcspv-ulp would, and the floating-point
// exceptions that were raised. It is C99 and C++11.
#ifndef RUNNER_H
#define RUNNER_H

#include <fenv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 3, MOST_SAMPLES = 1 << 18 };

struct run {
    const char *name;
    size_t count;
    char *in[WORDS], *out[2];
};

// `sizes` has a digit for the bytes of each input. False if the folder in argv[1] has no file of this name.
static int begin(struct run *r, char **argv, const char *name, const char *sizes)
{
    static uint64_t samples[MOST_SAMPLES][WORDS];
    static uint64_t arrays[WORDS + 2][MOST_SAMPLES];
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", argv[1], name);
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    r->name = name;
    r->count = fread(samples, sizeof *samples, MOST_SAMPLES, file);
    if (!feof(file))
        abort();
    fclose(file);
    for (size_t j = 0; sizes[j]; j++) {
        size_t size = (size_t)(sizes[j] - '0');
        r->in[j] = (char *)arrays[j];
        for (size_t i = 0; i < r->count; i++)
            memcpy(r->in[j] + i * size, &samples[i][j], size);
    }
    r->out[0] = (char *)arrays[WORDS];
    r->out[1] = (char *)arrays[WORDS + 1];
    feclearexcept(FE_ALL_EXCEPT);
    return 1;
}

// `kinds` has f4, f8 or i4 for the result, and then for the output.
static void end(const struct run *r, const char *kinds)
{
    int raised = fetestexcept(FE_ALL_EXCEPT);
    uint64_t digest = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < r->count; i++) {
        for (size_t j = 0; kinds[2 * j]; j++) {
            size_t size = (size_t)(kinds[2 * j + 1] - '0');
            uint64_t word = 0;
            memcpy(&word, r->out[j] + i * size, size);
            uint64_t infinity = size == 4 ? 0x7f800000 : UINT64_C(0x7ff0000000000000);
            if (kinds[2 * j] == 'f' && (word & ~(UINT64_C(1) << (8 * size - 1))) > infinity)
                word = size == 4 ? 0x7fc00000 : UINT64_C(0x7ff8000000000000);
            digest = (digest ^ word) * UINT64_C(0x100000001b3);
            digest ^= digest >> 32;
        }
    }
    printf("%s %016llx%s%s%s\n", r->name, (unsigned long long)digest, raised & FE_INVALID ? " invalid" : "",
           raised & FE_OVERFLOW ? " overflow" : "", raised & FE_DIVBYZERO ? " divide" : "");
}

#endif
