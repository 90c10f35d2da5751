// Runs scenarios of OpenCL calls. Usage: layer-calls IL CONSTANT-IL OWN-SOURCE SCENARIO...
#include "calls.h"

cl_program from_source(const struct world *w, const char *source)
{
    cl_int status = CL_INVALID_VALUE;
    cl_program program = clCreateProgramWithSource(w->context, 1, &source, NULL, &status);
    REQUIRE(program && status == CL_SUCCESS);
    return program;
}

cl_program built(const struct world *w, const char *source, const char *options)
{
    cl_program program = from_source(w, source);
    cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    if (status != CL_SUCCESS)
        fputs(build_text(w, program, CL_PROGRAM_BUILD_LOG), stderr);
    OK(status);
    return program;
}

float run_on_device(const struct world *w, cl_program program, cl_uint device)
{
    float value = 0.3F;
    size_t one = 1;
    cl_command_queue queue = clCreateCommandQueue(w->context, w->devices[device], 0, NULL);
    cl_mem buffer = clCreateBuffer(w->context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    REQUIRE(queue && buffer && kernel);
    OK(clSetKernelArg(kernel, 0, sizeof(void *), &buffer));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
    OK(clReleaseKernel(kernel) | clReleaseMemObject(buffer) | clReleaseCommandQueue(queue));
    return value;
}

const char *build_text(const struct world *w, cl_program program, cl_program_build_info name)
{
    static _Thread_local char text[1 << 16];
    OK(clGetProgramBuildInfo(program, w->devices[0], name, sizeof text, text, NULL));
    return text;
}

cl_int build_number(cl_device_id device, cl_program program, cl_program_build_info name)
{
    cl_int value = 99;
    OK(clGetProgramBuildInfo(program, device, name, sizeof value, &value, NULL));
    return value;
}

cl_program reloaded(const struct world *w, cl_program program)
{
    size_t sizes[2] = {0};
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
    unsigned char *binaries[2] = {malloc(sizes[0] + 1), malloc(sizes[1] + 1)};
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, binaries, NULL));
    const unsigned char **given = (const unsigned char **)binaries;
    cl_int statuses[2] = {1, 1};
    cl_int status = 1;
    cl_program again =
        clCreateProgramWithBinary(w->context, w->device_count, w->devices, sizes, given, statuses, &status);
    REQUIRE(again && status == CL_SUCCESS && statuses[w->device_count - 1] == CL_SUCCESS);
    binaries[0][sizes[0] / 2] ^= 1;
    REQUIRE(!clCreateProgramWithBinary(w->context, w->device_count, w->devices, sizes, given, statuses, &status));
    REQUIRE(status == CL_INVALID_BINARY && statuses[0] == CL_INVALID_BINARY);
    free(binaries[0]);
    free(binaries[1]);
    return again;
}

void CL_CALLBACK count_call(cl_program program, void *counter)
{
    REQUIRE(program != NULL);
    ++*(int *)counter;
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 4);
    struct world w = {.il = load(argv[1]), .constant = load(argv[2]), .by_source = getenv("CLCSPV_ROAD")};
    OK(clGetPlatformIDs(1, &w.platform, NULL));
    OK(clGetDeviceIDs(w.platform, CL_DEVICE_TYPE_ALL, 2, w.devices, &w.device_count));
    w.device_count = w.device_count > 1 ? 2 : 1;
    w.context = clCreateContext(NULL, w.device_count, w.devices, NULL, NULL, NULL);

    // A source that has the target's function pasted in gives its result, whatever the layer does.
    clcspv_input own = load(argv[3]);
    cl_program reference = clCreateProgramWithSource(w.context, 1, (const char **)&own.data, &own.size, NULL);
    free((void *)own.data);
    OK(clBuildProgram(reference, 0, NULL, NULL, NULL, NULL));
    w.ours = run(&w, reference);
    REQUIRE(w.ours > 1.23F && w.ours < 1.232F);

    for (int i = 4; i < argc; i++) {
        const struct scenario *s = scenarios;
        while (s->name && strcmp(s->name, argv[i]) != 0)
            s++;
        REQUIRE(s->name != NULL);
        s->check(&w);
        printf("%s\n", s->name);
        fflush(stdout);
    }
    free((void *)w.il.data);
    free((void *)w.constant.data);
    return 0;
}
