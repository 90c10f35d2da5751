// The few calls of CUDA's driver interface that the tools need, declared here so that building needs no CUDA.
// Each works on the first GPU, from any thread, and ends the program if it fails.
#ifndef SUITE_CUDA_DRIVER_H
#define SUITE_CUDA_DRIVER_H

#include "measure/util.h"

void cuda_open(char *name, int size);

void *cuda_load(const char *ptx);
void cuda_unload(void *module);
void *cuda_function(void *module, const char *name);
size_t cuda_largest_group(void *function);

uint64_t cuda_allocate(size_t size);
void cuda_free(uint64_t address);
void cuda_write(uint64_t address, const void *data, size_t size);
void cuda_read(void *data, uint64_t address, size_t size);

void cuda_launch(void *function, const unsigned groups[3], const unsigned group_size[3], void **arguments);
void cuda_finish(void);

#endif
