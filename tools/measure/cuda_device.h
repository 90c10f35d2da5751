// A GPU behind NVIDIA's driver, which is loaded at run time.
#ifndef SUITE_CUDA_DEVICE_H
#define SUITE_CUDA_DEVICE_H

#include "measure/subject.h"

// cuda_platform.c

// Whether the value of --device is cuda, cuda:FOLDER or ptx:FOLDER.
bool names_cuda(const char *wanted);
void open_cuda(struct device *device, const char *wanted);

// cuda_code.c. Takes the PTX from the device's folder, or makes it and leaves it there. NULL if the device only
// compiles.
cl_program build_for_cuda(const struct subject *subject, const struct device *device, const struct form *forms,
                          size_t count);

#endif
