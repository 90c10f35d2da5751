// clGetProgramInfo and clGetProgramBuildInfo.
#include "layers/opencl/hooks.h"
#include "layers/opencl/objects/program.h"

#include <stdlib.h>
#include <string.h>

// The queries whose answer has an item for each device.
static cl_int answer_each(struct program *program, cl_program_info name, size_t room, void *out, size_t *size)
{
    _Static_assert(sizeof(size_t) == sizeof(void *), "a size takes the room of a pointer");
    size_t needed = program->device_count * sizeof(void *);
    if (out && room < needed)
        return CL_INVALID_VALUE;
    if (size)
        *size = needed;
    for (cl_uint i = 0; out && i < program->device_count; i++) {
        struct build *build = &program->builds[i];
        cl_int status = name == CL_PROGRAM_DEVICES ? CL_SUCCESS : make_binary(build);
        if (status != CL_SUCCESS)
            return status;
        if (name == CL_PROGRAM_DEVICES)
            ((cl_device_id *)out)[i] = build->device;
        else if (name == CL_PROGRAM_BINARY_SIZES)
            ((size_t *)out)[i] = build->binary.size;
        else if (((char **)out)[i] && build->binary.size)
            memcpy(((char **)out)[i], build->binary.data, build->binary.size);
    }
    return CL_SUCCESS;
}

static cl_int program_info(struct program *program, cl_program_info name, size_t room, void *out, size_t *size)
{
    switch (name) {
    case CL_PROGRAM_NUM_DEVICES:
        return answer(&program->device_count, sizeof program->device_count, room, out, size);
    case CL_PROGRAM_DEVICES:
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_each(program, name, room, out, size);
    case CL_PROGRAM_SOURCE:
        return answer_text(program->origin == FROM_SOURCE ? program->text.data : "", room, out, size);
    case CL_PROGRAM_IL:
        return answer(program->text.data, program->origin == FROM_IL ? program->text.size : 0, room, out, size);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        return program->executable ? next.clGetProgramInfo(program->executable, name, room, out, size)
                                   : CL_INVALID_PROGRAM_EXECUTABLE;
    default:
        return next.clGetProgramInfo(program->shell, name, room, out, size);
    }
}

static cl_int CL_API_CALL get_program_info(cl_program shell, cl_program_info name, size_t room, void *out, size_t *size)
{
    struct program *program = find_program(shell);
    if (!program)
        return next.clGetProgramInfo(shell, name, room, out, size);
    pthread_mutex_lock(&program->lock);
    cl_int status = program_info(program, name, room, out, size);
    pthread_mutex_unlock(&program->lock);
    return status;
}

static cl_int build_info(const struct build *build, cl_program shell, cl_program_build_info name, size_t room,
                         void *out, size_t *size)
{
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return answer(&build->status, sizeof build->status, room, out, size);
    case CL_PROGRAM_BUILD_OPTIONS:
        return answer_text(build->options, room, out, size);
    case CL_PROGRAM_BUILD_LOG:
        return answer_text(clcspv_log_text(&build->log), room, out, size);
    case CL_PROGRAM_BINARY_TYPE:
        return answer(&build->type, sizeof build->type, room, out, size);
    default:
        return next.clGetProgramBuildInfo(build->inner ? build->inner : shell, build->device, name, room, out, size);
    }
}

static cl_int CL_API_CALL get_build_info(cl_program shell, cl_device_id device, cl_program_build_info name, size_t room,
                                         void *out, size_t *size)
{
    struct program *program = find_program(shell);
    if (!program)
        return next.clGetProgramBuildInfo(shell, device, name, room, out, size);
    pthread_mutex_lock(&program->lock);
    const struct build *build = find_build(program, device);
    cl_int status = build ? build_info(build, shell, name, room, out, size) : CL_INVALID_DEVICE;
    pthread_mutex_unlock(&program->lock);
    return status;
}

void hook_queries(cl_icd_dispatch *table)
{
    table->clGetProgramInfo = get_program_info;
    table->clGetProgramBuildInfo = get_build_info;
}
