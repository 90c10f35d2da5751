// Has the driver build what each device is to get.
#include "layer/layer.h"

#include <stdlib.h>

// Some drivers narrate a build of SPIR-V that went well, and applications take any text for a warning.
void take_driver_log(struct build *build, cl_program inner, bool is_whole)
{
    size_t size = 0;
    next.clGetProgramBuildInfo(inner, build->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *text = calloc(size + 1, 1);
    if (text && size &&
        next.clGetProgramBuildInfo(inner, build->device, CL_PROGRAM_BUILD_LOG, size, text, NULL) == CL_SUCCESS) {
        for (size = strlen(text); size && text[size - 1] == '\n';)
            text[--size] = '\0';
        if (size && (is_whole || strcasestr(text, "warning")))
            log_add_text(&build->log, text);
    }
    free(text);
}

void adopt_executable(struct build *build, cl_program inner)
{
    next.clRetainProgram(inner);
    build->inner = inner;
    build->status = CL_BUILD_SUCCESS;
    build->type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

// Builds `inner`, which may be NULL after a failure with `status`, for a group of builds, and releases it.
static cl_int build_group(cl_program inner, cl_int status, struct build **group, cl_uint count,
                          const struct handover *handover)
{
    cl_device_id *devices = calloc(count, sizeof(void *));
    for (cl_uint i = 0; devices && i < count; i++)
        devices[i] = group[i]->device;
    if (inner)
        status =
            devices ? next.clBuildProgram(inner, count, devices, handover->options, NULL, NULL) : CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < count; i++) {
        if (inner)
            take_driver_log(group[i], inner, status != CL_SUCCESS || handover->is_source);
        group[i]->status = CL_BUILD_ERROR;
        if (inner && status == CL_SUCCESS)
            adopt_executable(group[i], inner);
        else if (!handover->is_source || !group[i]->log.length)
            log_add(&group[i]->log, "the driver refuses the program (OpenCL error %d)", status);
        if (group[i]->inner && handover->is_fallback) {
            clear_bytes(&group[i]->module);
            clear_bytes(&group[i]->units);
            tell_of_fallback(group[i]);
        }
    }
    if (inner)
        next.clReleaseProgram(inner);
    free(devices);
    return status;
}

void load_native(cl_context context, struct build *build, const char *options)
{
    cl_program inner = create_from_binary(context, build->device, build->native);
    if (inner && next.clBuildProgram(inner, 1, &build->device, options, NULL, NULL) == CL_SUCCESS)
        adopt_executable(build, inner);
    else
        clear_bytes(&build->native);
    if (inner)
        next.clReleaseProgram(inner);
}

void release_handover(struct handover *handover)
{
    free(handover->code.data);
    free(handover->options);
    remove_headers(handover->folder);
    *handover = (struct handover){0};
}

static bool are_alike(const struct handover *a, const struct handover *b)
{
    return a->code.data && b->code.data && a->code.size == b->code.size &&
           memcmp(a->code.data, b->code.data, a->code.size) == 0 && strcmp(a->options, b->options) == 0;
}

cl_int make_executables(cl_context context, struct build *builds, cl_uint count, preparer *prepare, const void *data)
{
    struct handover *all = calloc(count, sizeof *all);
    struct build **group = calloc(count, sizeof(void *));
    cl_int result = all && group ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < count; i++) {
        if (builds[i].status != CL_BUILD_IN_PROGRESS)
            continue;
        if (result != CL_SUCCESS || !prepare(context, &builds[i], data, &all[i]))
            builds[i].status = CL_BUILD_ERROR;
        else if (builds[i].native.size)
            load_native(context, &builds[i], all[i].options);
    }
    for (cl_uint i = 0; all && group && i < count; i++) {
        cl_uint members = 0;
        for (cl_uint j = i; builds[i].status == CL_BUILD_IN_PROGRESS && j < count; j++)
            if (builds[j].status == CL_BUILD_IN_PROGRESS && are_alike(&all[i], &all[j]))
                group[members++] = &builds[j];
        cl_int status = CL_SUCCESS;
        cl_program inner = !members           ? NULL
                           : all[i].is_source ? create_from_text(context, all[i].code.data, &status)
                                              : create_from_il(context, builds[i].device, all[i].code, &status);
        if (members && build_group(inner, status, group, members, &all[i]) == CL_INVALID_BUILD_OPTIONS)
            result = CL_INVALID_BUILD_OPTIONS;
        release_handover(&all[i]);
    }
    free(all);
    free(group);
    return result;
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
    program->has_uniform_groups = first->module.size && first->flags & UNIFORM_GROUPS;
    if (!shared)
        return merge_executables(program);
    program->executable = first->inner;
    return next.clRetainProgram(first->inner);
}
