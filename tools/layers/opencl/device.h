// Asks a device about itself.
#ifndef CLCSPV_LAYER_DEVICE_H
#define CLCSPV_LAYER_DEVICE_H

#include "layers/opencl/driver.h"

// The caller frees the text. NULL if the device has no such property, or memory ran out.
char *device_text(cl_device_id device, cl_device_info name, size_t *size);
cl_uint device_number(cl_device_id device, cl_device_info name);
cl_platform_id platform_of(cl_device_id device);
bool has_wide_pointers(cl_device_id device);
bool device_has_extension(cl_device_id device, const char *name);
// 10 times the first version number in a property's text, or zero.
unsigned device_version(cl_device_id device, cl_device_info name);
// The newest SPIR-V 1.N that a device takes, or -1.
int device_spirv_minor(cl_device_id device);
bool rounds_division(cl_device_id device);

// For messages, so a long name is cut short.
struct device_name {
    char text[128];
};

struct device_name name_of(cl_device_id device);

#endif
