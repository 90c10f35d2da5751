// Usage: run-kernel OUTPUT FILE.cl float|double|uint|uchar WIDTH HEIGHT GROUP_WIDTH GROUP_HEIGHT
//
// Builds a kernel of utils/bench/kernels/ for the first OpenCL device, runs it, and writes its output buffer to the
// file OUTPUT. A group's width of 0 leaves the size to the driver. It prints lines of JSON as shader-worker does: the
// seconds of the build and the first launch, and then those of one more launch for each line of its input.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "base/files.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ELEMENTS = 1 << 20, BUFFER_SIZE = ELEMENTS * sizeof(double) };

static union {
    float floats[ELEMENTS];
    double doubles[ELEMENTS];
    uint32_t words[ELEMENTS];
} data;

static void check(cl_int status, const char *what)
{
    if (status == CL_SUCCESS)
        return;
    fprintf(stderr, "run-kernel: %s gave %d\n", what, status);
    exit(1);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// The top bits of a linear congruential generator. A floating type takes them as an exact number in [0, 1).
static void fill_inputs(const char *type)
{
    uint64_t state = 1;
    for (size_t i = 0; i < ELEMENTS; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        if (strcmp(type, "float") == 0)
            data.floats[i] = (float)(state >> 40) * 0x1p-24F;
        else if (strcmp(type, "double") == 0)
            data.doubles[i] = (double)(state >> 11) * 0x1p-53;
        else
            data.words[i] = (uint32_t)(state >> 32);
    }
}

static cl_kernel build(cl_context context, cl_device_id device, const char *path)
{
    struct bytes file;
    if (!read_file(path, &file)) {
        perror(path);
        exit(1);
    }
    cl_program program = clCreateProgramWithSource(context, 1, &(const char *){file.data}, &file.size, NULL);
    free(file.data);
    cl_int status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (status != CL_SUCCESS) {
        static char log[1 << 16];
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        fprintf(stderr, "%s\n", log);
    }
    check(status, "clBuildProgram");
    cl_kernel kernel = NULL;
    check(clCreateKernelsInProgram(program, 1, &kernel, NULL), "clCreateKernelsInProgram");
    return kernel;
}

static cl_mem pass_buffer(cl_context context, cl_kernel kernel, cl_uint index)
{
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BUFFER_SIZE, &data, NULL);
    check(clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer), "clSetKernelArg");
    return buffer;
}

// `sizes` has the launch's two and then the group's.
static void launch(cl_command_queue queue, cl_kernel kernel, const size_t *sizes, double start)
{
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, sizes, sizes[2] ? sizes + 2 : NULL, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
    check(clFinish(queue), "clFinish");
    printf("{\"seconds\": %g}\n", now() - start);
}

int main(int argc, char **argv)
{
    if (argc != 8) {
        fputs("run-kernel: the arguments are OUTPUT FILE.cl TYPE WIDTH HEIGHT GROUP_WIDTH GROUP_HEIGHT\n", stderr);
        return 2;
    }
    size_t sizes[4];
    for (int i = 0; i < 4; i++)
        sizes[i] = strtoul(argv[4 + i], NULL, 10);
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

    double start = now();
    cl_kernel kernel = build(context, device, argv[2]);
    cl_mem output = pass_buffer(context, kernel, 0);
    fill_inputs(argv[3]);
    pass_buffer(context, kernel, 1);
    launch(queue, kernel, sizes, start);
    check(clEnqueueReadBuffer(queue, output, CL_TRUE, 0, BUFFER_SIZE, &data, 0, NULL, NULL), "clEnqueueReadBuffer");
    if (!write_file(argv[1], &data, BUFFER_SIZE)) {
        perror(argv[1]);
        return 1;
    }
    for (int c = getchar(); c != EOF; c = getchar())
        if (c == '\n')
            launch(queue, kernel, sizes, now());
    return 0;
}
