// A kernel, and the C reference that checks it with ==. docs/own-code/host-and-device.md builds it step by step.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef WITH_CLC
#include "clc.h"
#define EXP clc_expf
#define POW clc_powf
#else
#include <math.h>
#define EXP expf
#define POW powf
#endif

enum { COUNT = 100000 };

static const char *source = "kernel void bell(global float *values)\n"
                            "{\n"
                            "    float x = values[get_global_id(0)];\n"
                            "    values[get_global_id(0)] = exp(-pow(x, 2.0f)) * x + 0.1f;\n"
                            "}\n";

static float bell(float x)
{
    return EXP(-POW(x, 2.0f)) * x + 0.1f;
}

static void check(cl_int status)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(2);
    }
}

static void run_on_device(float values[COUNT])
{
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    cl_int status = CL_SUCCESS;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 1, &device, "", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "bell", NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, COUNT * sizeof *values, values, NULL);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){COUNT}, NULL, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, COUNT * sizeof *values, values, 0, NULL, NULL));
}

int main(void)
{
    static float inputs[COUNT];
    static float values[COUNT];
    for (int i = 0; i < COUNT; i++)
        inputs[i] = values[i] = (float)i / 32768;
    run_on_device(values);
    int differing = 0;
    for (int i = 0; i < COUNT; i++)
        differing += values[i] != bell(inputs[i]);
    printf("%d of %d results differ\n", differing, COUNT);
    return differing != 0;
}
