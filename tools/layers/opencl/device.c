#include "layers/opencl/device.h"

#include "env/device.h"

#include <stdlib.h>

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

cl_platform_id platform_of(cl_device_id device)
{
    cl_platform_id platform = NULL;
    next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void *), &platform, NULL);
    return platform;
}

struct device_name name_of(cl_device_id device)
{
    struct device_name name;
    char *text = device_text(device, CL_DEVICE_NAME, NULL);
    snprintf(name.text, sizeof name.text, "%s", text ? text : "the device");
    free(text);
    return name;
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
