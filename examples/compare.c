// Runs functions.cl twice on the first OpenCL device that takes SPIR-V: as a module linked with libclc-spirv, and from
// source with the driver's own builtins. Prints the largest error of each, against the host's double arithmetic.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_ext.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FUNCTIONS = 6, INPUTS = 1 << 16, MOST_PLATFORMS = 16, LARGEST_FILE = 1 << 22 };

static double power(double x)
{
    return pow(x, (double)7.3F);
}

static const struct {
    const char *name;
    double (*exact)(double);
} functions[FUNCTIONS] = {{"exp(x)", exp},        {"log10(x)", log10}, {"tan(x)", tan},
                          {"pow(x, 7.3)", power}, {"erfc(x)", erfc},   {"tgamma(x)", tgamma}};

static void check(cl_int status, const char *what)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "compare: %s failed with OpenCL error %d\n", what, status);
        exit(1);
    }
}

static size_t read_file(const char *path, char contents[LARGEST_FILE])
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    size_t size = fread(contents, 1, LARGEST_FILE - 1, file);
    if (!feof(file)) {
        fprintf(stderr, "compare: %s is not a file of under %d bytes\n", path, LARGEST_FILE);
        exit(1);
    }
    contents[size] = '\0';
    fclose(file);
    return size;
}

static cl_device_id find_device(cl_platform_id *platform)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    clGetPlatformIDs(MOST_PLATFORMS, platforms, &count);
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++) {
        cl_device_id device = NULL;
        char languages[256] = "";
        *platform = platforms[i];
        if (clGetDeviceIDs(*platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS)
            clGetDeviceInfo(device, CL_DEVICE_IL_VERSION_KHR, sizeof languages, languages, NULL);
        if (strstr(languages, "SPIR-V"))
            return device;
    }
    fputs("compare: no OpenCL device takes SPIR-V; Debian's mesa-opencl-icd has one\n", stderr);
    exit(1);
}

static void run(cl_context context, cl_device_id device, cl_program program, float *inputs,
                float outputs[FUNCTIONS][INPUTS])
{
    cl_int status = CL_SUCCESS;
    size_t count = INPUTS;
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "building the kernel");
    cl_kernel kernel = clCreateKernel(program, "functions", &status);
    check(status, "clCreateKernel");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");
    cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(float), inputs, &status);
    check(status, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, FUNCTIONS * count * sizeof(float), NULL, &status);
    check(status, "clCreateBuffer");
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL), "running the kernel");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, FUNCTIONS * count * sizeof(float), outputs, 0, NULL, NULL),
          "reading the results");
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    clReleaseCommandQueue(queue);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
}

// In units in the last place of the exact result.
static double largest_error(double (*exact)(double), const float *inputs, const float *results)
{
    double largest = 0;
    for (int i = 0; i < INPUTS; i++) {
        double wanted = exact(inputs[i]);
        double error = fabs(results[i] - wanted) / ldexp(FLT_EPSILON, ilogb(fmax(fabs(wanted), FLT_MIN)));
        largest = fmax(largest, isnan(error) ? INFINITY : error);
    }
    return largest;
}

int main(int argc, char **argv)
{
    static char contents[LARGEST_FILE];
    static float inputs[INPUTS];
    static float ours[FUNCTIONS][INPUTS];
    static float theirs[FUNCTIONS][INPUTS];
    if (argc != 3) {
        fputs("Usage: compare LINKED.spv SOURCE.cl\n", stderr);
        return 2;
    }
    for (int i = 0; i < INPUTS; i++)
        inputs[i] = 0.1F + 8.9F * (float)i / INPUTS;

    cl_int status = CL_SUCCESS;
    cl_platform_id platform = NULL;
    cl_device_id device = find_device(&platform);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");

    clCreateProgramWithILKHR_fn create_from_spirv = NULL;
    *(void **)&create_from_spirv = clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
    if (!create_from_spirv)
        check(CL_INVALID_OPERATION, "finding clCreateProgramWithILKHR");
    size_t size = read_file(argv[1], contents);
    cl_program program = create_from_spirv(context, contents, size, &status);
    check(status, "loading the module");
    run(context, device, program, inputs, ours);

    read_file(argv[2], contents);
    program = clCreateProgramWithSource(context, 1, &(const char *){contents}, NULL, &status);
    check(status, "loading the source");
    run(context, device, program, inputs, theirs);
    clReleaseContext(context);

    char name[256] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    printf("Largest error in ULP, over %d floats from 0.1 to 9\n%-12s %12s  %s's own\n", INPUTS, "", "libclc-spirv",
           name);
    double worst = 0;
    for (int i = 0; i < FUNCTIONS; i++) {
        double error = largest_error(functions[i].exact, inputs, ours[i]);
        printf("%-12s %12.2f %13.2f\n", functions[i].name, error, largest_error(functions[i].exact, inputs, theirs[i]));
        worst = fmax(worst, error);
    }
    return worst < 1 ? 0 : 1;
}
