#include "layers/opencl/driver.h"

#include "layers/opencl/device.h"

#include <CL/cl_ext.h>
#include <stdlib.h>

cl_icd_dispatch next;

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

// Before OpenCL 2.1 the call exists only as an extension.
cl_program create_from_il(cl_context context, cl_device_id device, struct bytes il, cl_int *status)
{
    if (device_version(device, CL_DEVICE_VERSION) >= 21)
        return next.clCreateProgramWithIL(context, il.data, il.size, status);
    clCreateProgramWithILKHR_fn create = (clCreateProgramWithILKHR_fn)next.clGetExtensionFunctionAddressForPlatform(
        platform_of(device), "clCreateProgramWithILKHR");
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

cl_int read_native_binary(cl_program program, cl_device_id device, struct bytes *binary)
{
    *binary = (struct bytes){0};
    cl_uint count = 0;
    cl_int status = next.clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL);
    cl_device_id *devices = calloc(count + 1, sizeof(void *));
    size_t *sizes = calloc(count + 1, sizeof *sizes);
    char **places = calloc(count + 1, sizeof *places);
    if (!devices || !sizes || !places)
        status = CL_OUT_OF_HOST_MEMORY;
    if (status == CL_SUCCESS)
        status = next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, count * sizeof(void *), devices, NULL);
    if (status == CL_SUCCESS)
        status = next.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL);
    // Each device gets a place, since PoCL 7.1 and rusticl 22.3 crash on a NULL one (test_several_devices). A driver
    // may list a sub-device's parent instead of the sub-device, so the first binary is the default.
    cl_uint chosen = 0;
    for (cl_uint i = 0; status == CL_SUCCESS && i < count; i++) {
        chosen = devices[i] == device ? i : chosen;
        places[i] = calloc(sizes[i] + 1, 1);
        status = places[i] ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    }
    if (status == CL_SUCCESS)
        status = next.clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof *places, places, NULL);
    if (status == CL_SUCCESS && !copy_bytes(binary, places[chosen], sizes[chosen]))
        status = CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; places && i < count; i++)
        free(places[i]);
    free(devices);
    free(sizes);
    free(places);
    return status;
}

char *kernel_names(cl_program program)
{
    size_t size = 0;
    next.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    char *names = calloc(size + 1, 1);
    if (names && size)
        next.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
    return names;
}

char *kernel_name(cl_kernel kernel)
{
    size_t size = 0;
    next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    char *name = calloc(size + 1, 1);
    if (name && size)
        next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    return name;
}
