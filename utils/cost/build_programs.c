// Usage: build-programs FILE...
//
// Builds each file of OpenCL C, or of SPIR-V if its name ends in .spv, for the first device. Before each it writes a
// line "### FILE" to the standard error, where Mesa prints a kernel's assembly.
//
// Radeonsi's assembly from LLVM lacks the targets of branches. So this program stands between the driver and libelf,
// and also writes each object file that the driver opens, as a line "ELF" and its bytes in hexadecimal.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "base/files.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

__attribute__((visibility("default"))) void *elf_memory(char *image, size_t size);

void *elf_memory(char *image, size_t size)
{
    char *text = calloc(size + 1, 2);
    for (size_t i = 0; text && i < size; i++)
        snprintf(text + 2 * i, 3, "%02x", (unsigned char)image[i]);
    fprintf(stderr, "\nELF %s\n", text ? text : "");
    free(text);
    // The driver has loaded libelf out of this program's sight.
    void *(*open_image)(char *, size_t) = NULL;
    *(void **)&open_image = dlsym(dlopen("libelf.so.1", RTLD_NOW), "elf_memory");
    return open_image(image, size);
}

static bool build(cl_context context, cl_device_id device, const char *path)
{
    struct bytes file;
    if (!read_file(path, &file)) {
        perror(path);
        return false;
    }
    const char *text = file.data;
    const char *extension = strrchr(path, '.');
    cl_program program = extension && strcmp(extension, ".spv") == 0
                             ? clCreateProgramWithIL(context, text, file.size, NULL)
                             : clCreateProgramWithSource(context, 1, &text, &file.size, NULL);
    cl_int status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (status != CL_SUCCESS) {
        static char log[1 << 16];
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        fprintf(stderr, "%s: clBuildProgram gave %d\n%s\n", path, status, log);
    }
    clReleaseProgram(program);
    free(file.data);
    return status == CL_SUCCESS;
}

int main(int argc, char **argv)
{
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) {
        fputs("build-programs: there is no OpenCL device\n", stderr);
        return 1;
    }
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    bool built = true;
    for (int i = 1; built && i < argc; i++) {
        fprintf(stderr, "### %s\n", argv[i]);
        built = build(context, device, argv[i]);
    }
    clReleaseContext(context);
    return !built;
}
