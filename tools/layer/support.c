// Answering queries, and asking devices.
#include "env/device.h"
#include "layer/layer.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out)
{
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out && size)
        memcpy(out, value, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

cl_int answer_text(const char *text, size_t room, void *out, size_t *size_out)
{
    return answer(text ? text : "", text ? strlen(text) + 1 : 1, room, out, size_out);
}

bool append_bytes(struct bytes *to, const void *data, size_t size)
{
    char *longer = realloc(to->data, to->size + size + 1);
    if (!longer)
        return false;
    if (size)
        memcpy(longer + to->size, data, size);
    *to = (struct bytes){longer, to->size + size};
    longer[to->size] = '\0';
    return true;
}

void clear_bytes(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

char *device_text(cl_device_id device, cl_device_info name, size_t *size)
{
    size_t length = 0;
    char *text = next.clGetDeviceInfo(device, name, 0, NULL, &length) == CL_SUCCESS ? calloc(length + 1, 1) : NULL;
    if (text && length && next.clGetDeviceInfo(device, name, length, text, NULL) != CL_SUCCESS) {
        free(text);
        text = NULL;
    }
    if (size)
        *size = text ? length : 0;
    return text;
}

cl_uint device_number(cl_device_id device, cl_device_info name)
{
    cl_uint value = 0;
    next.clGetDeviceInfo(device, name, sizeof value, &value, NULL);
    return value;
}

bool has_wide_pointers(cl_device_id device)
{
    return device_number(device, CL_DEVICE_ADDRESS_BITS) != 32;
}

bool device_has_extension(cl_device_id device, const char *name)
{
    char *extensions = device_text(device, CL_DEVICE_EXTENSIONS, NULL);
    bool found = extensions && list_holds(extensions, name, strlen(name));
    free(extensions);
    return found;
}

bool is_on_platform(cl_device_id device, const char *name)
{
    cl_platform_id platform = NULL;
    char found[64] = "";
    next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void *), &platform, NULL);
    return next.clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof found, found, NULL) == CL_SUCCESS &&
           strcmp(found, name) == 0;
}

unsigned device_version(cl_device_id device, cl_device_info name)
{
    char *text = device_text(device, name, NULL);
    const char *at = text ? strpbrk(text, "0123456789") : NULL;
    unsigned version = at && at[1] == '.' && at[2] ? (unsigned)(10 * (at[0] - '0') + at[2] - '0') : 0;
    free(text);
    return version;
}

int device_spirv_minor(cl_device_id device)
{
    static const char prefix[] = "SPIR-V_1.";
    char *text = device_text(device, CL_DEVICE_IL_VERSION, NULL);
    int newest = -1;
    for (const char *at = text; at && (at = strstr(at, prefix));) {
        at += strlen(prefix);
        if (*at >= '0' && *at <= '6' && *at - '0' > newest)
            newest = *at - '0';
    }
    free(text);
    return newest;
}

bool rounds_division(cl_device_id device)
{
    cl_device_fp_config config = 0;
    next.clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof config, &config, NULL);
    return config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
}

// Before OpenCL 2.1 the call exists only as an extension.
cl_program create_from_il(cl_context context, cl_device_id device, struct bytes il, cl_int *status)
{
    if (device_version(device, CL_DEVICE_VERSION) >= 21)
        return next.clCreateProgramWithIL(context, il.data, il.size, status);
    cl_platform_id platform = NULL;
    next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void *), &platform, NULL);
    clCreateProgramWithILKHR_fn create = (clCreateProgramWithILKHR_fn)next.clGetExtensionFunctionAddressForPlatform(
        platform, "clCreateProgramWithILKHR");
    *status = CL_INVALID_OPERATION;
    return create ? create(context, il.data, il.size, status) : NULL;
}

cl_program create_from_text(cl_context context, const char *text, cl_int *status)
{
    return next.clCreateProgramWithSource(context, 1, &(const char *){text && *text ? text : " "}, NULL, status);
}

cl_program create_from_binary(cl_context context, cl_device_id device, struct bytes binary)
{
    const unsigned char *data = (const unsigned char *)binary.data;
    return next.clCreateProgramWithBinary(context, 1, &device, &binary.size, &data, NULL, NULL);
}
