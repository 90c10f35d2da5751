// What a device without double says of itself once the layer does double in software.
#ifndef CLCSPV_LAYER_SOFT_DOUBLE_H
#define CLCSPV_LAYER_SOFT_DOUBLE_H

#include "layers/opencl/device.h"

bool emulates_double(cl_device_id device);
// As device_text(), for a list of extensions or features that then has double among them.
char *offered_text(cl_device_id device, cl_device_info name, size_t *size);
// clGetDeviceInfo as the application sees it.
cl_int get_offered_info(cl_device_id device, cl_device_info name, size_t room, void *out, size_t *size);
bool mentions_double(struct bytes text);

#endif
