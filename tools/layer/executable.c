// Has the driver build each device's linked module.
#include "layer/layer.h"

#include <stdlib.h>

// Some drivers narrate a build of SPIR-V that went well, and applications take any text for a warning.
static void take_driver_log(struct build *build, cl_program inner, bool failed)
{
    size_t size = 0;
    next.clGetProgramBuildInfo(inner, build->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *text = calloc(size + 1, 1);
    if (text && size &&
        next.clGetProgramBuildInfo(inner, build->device, CL_PROGRAM_BUILD_LOG, size, text, NULL) == CL_SUCCESS) {
        for (size = strlen(text); size && text[size - 1] == '\n';)
            text[--size] = '\0';
        if (size && (failed || strcasestr(text, "warning")))
            log_add_text(&build->log, text);
    }
    free(text);
}

static void adopt(struct build *build, cl_program inner)
{
    next.clRetainProgram(inner);
    build->inner = inner;
    build->status = CL_BUILD_SUCCESS;
    build->type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

// Builds `inner`, which may be NULL after a failure with `status`, for a group of builds, and releases it.
static cl_int build_group(cl_program inner, cl_int status, struct build **group, cl_uint count, const char *options)
{
    cl_device_id *devices = calloc(count, sizeof(void *));
    for (cl_uint i = 0; devices && i < count; i++)
        devices[i] = group[i]->device;
    if (inner)
        status = devices ? next.clBuildProgram(inner, count, devices, options, NULL, NULL) : CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < count; i++) {
        if (inner)
            take_driver_log(group[i], inner, status != CL_SUCCESS);
        group[i]->status = CL_BUILD_ERROR;
        if (inner && status == CL_SUCCESS)
            adopt(group[i], inner);
        else
            log_add(&group[i]->log, "the driver refuses the program (OpenCL error %d)", status);
    }
    if (inner)
        next.clReleaseProgram(inner);
    free(devices);
    return status;
}

// A binary that the driver no longer takes is made again from its module.
static void load_native(cl_context context, struct build *build, const char *options)
{
    const unsigned char *data = (const unsigned char *)build->native.data;
    cl_program inner =
        next.clCreateProgramWithBinary(context, 1, &build->device, &build->native.size, &data, NULL, NULL);
    if (inner && next.clBuildProgram(inner, 1, &build->device, options, NULL, NULL) == CL_SUCCESS)
        adopt(build, inner);
    if (inner)
        next.clReleaseProgram(inner);
}

static bool are_alike(const struct linked *a, const struct linked *b)
{
    return a->module.data && b->module.data && a->module.size == b->module.size &&
           memcmp(a->module.data, b->module.data, a->module.size) == 0 && strcmp(a->options, b->options) == 0;
}

cl_int make_executables(cl_context context, struct build *builds, cl_uint count, const char *vendor)
{
    struct linked *linked = calloc(count, sizeof *linked);
    struct build **group = calloc(count, sizeof(void *));
    cl_int result = linked && group ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < count; i++) {
        if (builds[i].status != CL_BUILD_IN_PROGRESS)
            continue;
        if (result != CL_SUCCESS || !link_for_device(context, &builds[i], vendor, &linked[i]))
            builds[i].status = CL_BUILD_ERROR;
        else if (builds[i].native.size)
            load_native(context, &builds[i], linked[i].options);
    }
    for (cl_uint i = 0; linked && group && i < count; i++) {
        cl_uint members = 0;
        for (cl_uint j = i; builds[i].status == CL_BUILD_IN_PROGRESS && j < count; j++)
            if (builds[j].status == CL_BUILD_IN_PROGRESS && are_alike(&linked[i], &linked[j]))
                group[members++] = &builds[j];
        cl_int status = CL_SUCCESS;
        cl_program inner = members ? create_from_il(context, builds[i].device, linked[i].module, &status) : NULL;
        if (members && build_group(inner, status, group, members, linked[i].options) == CL_INVALID_BUILD_OPTIONS)
            result = CL_INVALID_BUILD_OPTIONS;
        free(linked[i].module.data);
        free(linked[i].options);
    }
    free(linked);
    free(group);
    return result;
}

void fall_back(const struct program *program, struct build *builds, cl_uint count, const char *options)
{
    static const char notice[] = "the layer could not build a program, which now has the driver's own builtins";
    const char *source = program->text.data;
    for (struct build *build = builds; build < builds + count; build++) {
        if (build->status != CL_BUILD_ERROR || (program->origin == FROM_IL && !build->module.size))
            continue;
        cl_int status = CL_SUCCESS;
        cl_program inner = program->origin == FROM_IL
                               ? create_from_il(program->context, build->device, build->module, &status)
                               : next.clCreateProgramWithSource(program->context, 1, &source, NULL, &status);
        if (build_group(inner, status, &build, 1, options) != CL_SUCCESS)
            continue;
        clear_bytes(&build->module);
        warn("%s; its build log says why", notice);
        log_add(&build->log, "clcspv: warning: %s", notice);
    }
}

cl_int read_native_binary(cl_program inner, cl_device_id device, struct bytes *binary)
{
    *binary = (struct bytes){0};
    cl_uint count = 0;
    cl_int status = next.clGetProgramInfo(inner, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL);
    cl_device_id *devices = calloc(count + 1, sizeof(void *));
    size_t *sizes = calloc(count + 1, sizeof *sizes);
    char **places = calloc(count + 1, sizeof *places);
    if (!devices || !sizes || !places)
        status = CL_OUT_OF_HOST_MEMORY;
    if (status == CL_SUCCESS)
        status = next.clGetProgramInfo(inner, CL_PROGRAM_DEVICES, count * sizeof(void *), devices, NULL);
    if (status == CL_SUCCESS)
        status = next.clGetProgramInfo(inner, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL);
    // Not every driver passes over a NULL place, or lists a sub-device as itself.
    cl_uint chosen = 0;
    for (cl_uint i = 0; status == CL_SUCCESS && i < count; i++) {
        chosen = devices[i] == device ? i : chosen;
        places[i] = calloc(sizes[i] + 1, 1);
        status = places[i] ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    }
    if (status == CL_SUCCESS)
        status = next.clGetProgramInfo(inner, CL_PROGRAM_BINARIES, count * sizeof *places, places, NULL);
    if (status == CL_SUCCESS && !copy_bytes(binary, places[chosen], sizes[chosen]))
        status = CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; places && i < count; i++)
        free(places[i]);
    free(devices);
    free(sizes);
    free(places);
    return status;
}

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
    clcspv_reflect(first->module.data, first->module.size, &program->reflection, NULL);
    if (!shared)
        return merge_executables(program);
    program->executable = first->inner;
    return next.clRetainProgram(first->inner);
}
