// What lies beneath the OpenCL layer, and the few ways in which the layer itself calls it.
#ifndef CLCSPV_DRIVER_H
#define CLCSPV_DRIVER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include "base/files.h"
#include "base/log.h"

// The calls of the next layer, or of the loader.
extern cl_icd_dispatch next;

// These answer a clGet...Info query, whose last three parameters they take.
cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out);
cl_int answer_text(const char *text, size_t room, void *out, size_t *size_out);

cl_program create_from_il(cl_context context, cl_device_id device, struct bytes il, cl_int *status);
cl_program create_from_text(cl_context context, const char *text, cl_int *status);
// NULL if the driver refuses the binary.
cl_program create_from_binary(cl_context context, cl_device_id device, struct bytes binary);
cl_int read_native_binary(cl_program program, cl_device_id device, struct bytes *binary);
// The names of an executable's kernels, with semicolons between them. The caller frees the text, which may be NULL.
char *kernel_names(cl_program program);
// The name of a kernel, in the same way.
char *kernel_name(cl_kernel kernel);

#endif
