// Makes one executable of those that a program has for its devices.
#include "layers/opencl/objects/program.h"

#include <stdlib.h>

// A kernel belongs to one program, so the programs of devices that were built apart become one through their binaries.
static cl_int merge_executables(struct program *program)
{
    cl_device_id *devices = calloc(program->device_count, sizeof(void *));
    size_t *sizes = calloc(program->device_count, sizeof *sizes);
    char **binaries = calloc(program->device_count, sizeof *binaries);
    cl_int status = devices && sizes && binaries ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    cl_uint count = 0;
    for (cl_uint i = 0; status == CL_SUCCESS && i < program->device_count; i++) {
        const struct build *build = &program->builds[i];
        if (!build->inner)
            continue;
        struct bytes binary;
        status = read_native_binary(build->inner, build->device, &binary);
        devices[count] = build->device;
        sizes[count] = binary.size;
        binaries[count++] = binary.data;
    }
    cl_program merged = NULL;
    if (status == CL_SUCCESS)
        merged = next.clCreateProgramWithBinary(program->context, count, devices, sizes,
                                                (const unsigned char **)binaries, NULL, &status);
    if (merged)
        status = next.clBuildProgram(merged, count, devices, "", NULL, NULL);
    if (merged && status != CL_SUCCESS)
        next.clReleaseProgram(merged);
    else
        program->executable = merged;
    while (count)
        free(binaries[--count]);
    free(devices);
    free(sizes);
    free(binaries);
    return status;
}

cl_int gather_executable(struct program *program)
{
    if (program->executable)
        next.clReleaseProgram(program->executable);
    clcspv_reflection_destroy(program->reflection);
    program->executable = NULL;
    program->reflection = NULL;
    const struct build *first = NULL;
    bool shared = true;
    for (const struct build *build = program->builds; build < program->builds + program->device_count; build++) {
        first = first || !build->inner ? first : build;
        shared &= !build->inner || build->inner == first->inner;
    }
    if (!first)
        return CL_SUCCESS;
    if (first->made_by == BY_SPIRV)
        clcspv_reflect(first->module.data, first->module.size, &program->reflection, NULL);
    program->has_uniform_groups = first->made_by == BY_SPIRV && first->flags & UNIFORM_GROUPS;
    if (!shared)
        return merge_executables(program);
    program->executable = first->inner;
    return next.clRetainProgram(first->inner);
}
