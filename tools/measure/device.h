// The OpenCL device that a tool runs on.
#ifndef SUITE_DEVICE_H
#define SUITE_DEVICE_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "measure/builtins.h"

enum { NAME_PART_SIZE = 200 };

struct device {
    cl_platform_id platform;
    cl_device_id id;
    cl_context context;
    char name[8 * NAME_PART_SIZE]; // platform and device, safe to print
    int version;                   // of OpenCL, the major number
    unsigned address_bits;
    bool takes_spirv;
    bool generic_space;
    bool has_long;
    bool has_type[TYPE_COUNT];
    bool has_subnormals[TYPE_COUNT];
    bool is_vulkan;         // see vulkan_device.h
    bool is_cuda;           // see cuda_device.h
    bool only_compiles;     // it writes PTX, and builds no program
    const char *ptx_folder; // or NULL
};

// Opens the first device whose name holds `wanted`, or the first of all for NULL. With `one_unit`, a device that can be
// divided gives only one of its compute units.
void open_device(struct device *device, const char *wanted, bool one_unit);
void close_device(struct device *device);

cl_command_queue create_queue(const struct device *device);
cl_program build_spirv(const struct device *device, const uint32_t *words, size_t count, const char *options);
cl_program build_source(const struct device *device, const char *source, const char *options);

// Fails unless the status is CL_SUCCESS.
void check_cl(cl_int status, const char *call);

#endif
