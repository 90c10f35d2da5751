// What the programs in this folder share. They use only the public interface.
#ifndef DRIVER_SUPPORT_H
#define DRIVER_SUPPORT_H

#include <clcspv.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)

static inline void require(int holds, const char *text, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: %s does not hold\n", file, line, text);
        exit(1);
    }
}

// The caller frees the data.
static inline clcspv_input load(const char *path)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    void *data = malloc(size);
    REQUIRE(data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, size, file) == size);
    fclose(file);
    return (clcspv_input){data, size, path};
}

#endif
