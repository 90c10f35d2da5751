#include "layers/opencl/building/executable.h"

#include "layers/opencl/building/headers.h"

#include <stdlib.h>

// Intel's CPU runtime 2026.2 narrates a build that went well, and PyOpenCL takes any text for a warning
// (test_every_runtime_prints_the_same_bits_only_under_the_layer).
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
                          const struct prepared *prepared)
{
    cl_device_id *devices = calloc(count, sizeof(void *));
    for (cl_uint i = 0; devices && i < count; i++)
        devices[i] = group[i]->device;
    if (inner)
        status =
            devices ? next.clBuildProgram(inner, count, devices, prepared->options, NULL, NULL) : CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < count; i++) {
        if (inner)
            take_driver_log(group[i], inner, status != CL_SUCCESS || prepared->is_source);
        group[i]->status = CL_BUILD_ERROR;
        if (inner && status == CL_SUCCESS)
            adopt_executable(group[i], inner);
        else if (!prepared->is_source || !group[i]->log.length)
            log_add(&group[i]->log, "the driver refuses the program (OpenCL error %d)", status);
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

void release_prepared(struct prepared *prepared)
{
    free(prepared->code.data);
    free(prepared->options);
    remove_headers(prepared->folder);
    *prepared = (struct prepared){0};
}

static bool are_alike(const struct prepared *a, const struct prepared *b)
{
    return a->code.data && b->code.data && a->code.size == b->code.size &&
           memcmp(a->code.data, b->code.data, a->code.size) == 0 && strcmp(a->options, b->options) == 0;
}

cl_int make_executables(cl_context context, struct build *builds, cl_uint count, preparer *prepare, const void *data)
{
    struct prepared *all = calloc(count, sizeof *all);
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
        release_prepared(&all[i]);
    }
    free(all);
    free(group);
    return result;
}
