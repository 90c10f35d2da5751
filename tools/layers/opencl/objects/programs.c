// The creation of programs, and their release.
#include "layers/opencl/hooks.h"
#include "layers/opencl/objects/program.h"
#include "spirv/module.h"

#include <stdlib.h>

static struct registry programs = EMPTY_REGISTRY;

struct program *find_program(cl_program shell)
{
    return find_entry(&programs, shell);
}

static cl_device_id parent_of(cl_device_id device)
{
    cl_device_id parent = NULL;
    return next.clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof(void *), &parent, NULL) == CL_SUCCESS ? parent
                                                                                                              : NULL;
}

struct build *find_build(struct program *program, cl_device_id device)
{
    for (; device; device = parent_of(device))
        for (cl_uint i = 0; i < program->device_count; i++)
            if (program->builds[i].device == device)
                return &program->builds[i];
    return NULL;
}

static void destroy(struct program *program)
{
    for (cl_uint i = 0; i < program->device_count; i++)
        clear_build(&program->builds[i]);
    if (program->executable)
        next.clReleaseProgram(program->executable);
    clcspv_reflection_destroy(program->reflection);
    free(program->text.data);
    free(program->specialised.data);
    pthread_mutex_destroy(&program->lock);
    free(program);
}

static struct program *allocate_program(cl_uint count, const cl_device_id *devices)
{
    struct program *program = calloc(1, sizeof *program + count * sizeof *program->builds);
    if (!program)
        return NULL;
    pthread_mutex_init(&program->lock, NULL);
    program->device_count = count;
    for (cl_uint i = 0; i < count; i++)
        program->builds[i] = (struct build){.device = devices[i], .status = CL_BUILD_NONE};
    return program;
}

static struct program *program_for_context(cl_context context, cl_int *status)
{
    size_t size = 0;
    *status = next.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size);
    cl_device_id *devices = *status == CL_SUCCESS ? calloc(size + 1, 1) : NULL;
    if (devices)
        *status = next.clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices, NULL);
    struct program *program =
        devices && *status == CL_SUCCESS ? allocate_program((cl_uint)(size / sizeof(void *)), devices) : NULL;
    free(devices);
    return program;
}

struct program *new_program(cl_context context, enum origin origin, const char *source, cl_uint count,
                            const cl_device_id *devices, cl_int *status)
{
    struct program *program = program_for_context(context, status);
    if (program && count) {
        for (cl_uint i = 0; i < count; i++)
            if (!find_build(program, devices[i]))
                *status = CL_INVALID_DEVICE;
        destroy(program);
        program = *status == CL_SUCCESS ? allocate_program(count, devices) : NULL;
    }
    if (!program) {
        *status = *status == CL_SUCCESS ? CL_OUT_OF_HOST_MEMORY : *status;
        return NULL;
    }
    program->shell = create_from_text(context, source, status);
    program->context = context;
    program->origin = origin;
    if (program->shell && add_entry(&programs, &program->entry, program->shell))
        return program;
    if (program->shell) {
        next.clReleaseProgram(program->shell);
        *status = CL_OUT_OF_HOST_MEMORY;
    }
    destroy(program);
    return NULL;
}

cl_program finish_creation(struct program *program, cl_int status, cl_int *status_out)
{
    if (status_out)
        *status_out = status;
    if (program && status != CL_SUCCESS)
        release_program(program->shell);
    return program && status == CL_SUCCESS ? program->shell : NULL;
}

static cl_int concatenate(cl_uint count, const char **strings, const size_t *lengths, struct bytes *text)
{
    FILE *stream = open_memstream(&text->data, &text->size);
    cl_int status = count && strings ? CL_SUCCESS : CL_INVALID_VALUE;
    for (cl_uint i = 0; stream && status == CL_SUCCESS && i < count; i++) {
        // Applications often count a string's terminator in its length.
        if (strings[i])
            fwrite(strings[i], 1, lengths && lengths[i] ? strnlen(strings[i], lengths[i]) : strlen(strings[i]), stream);
        else
            status = CL_INVALID_VALUE;
    }
    bool whole = stream && !ferror(stream);
    return stream && fclose(stream) == 0 && whole ? status : CL_OUT_OF_HOST_MEMORY;
}

static cl_program CL_API_CALL create_with_source(cl_context context, cl_uint count, const char **strings,
                                                 const size_t *lengths, cl_int *status)
{
    struct bytes text = {0};
    cl_int result = context ? concatenate(count, strings, lengths, &text) : CL_INVALID_CONTEXT;
    struct program *program =
        result == CL_SUCCESS ? new_program(context, FROM_SOURCE, text.data, 0, NULL, &result) : NULL;
    if (program)
        program->text = text;
    else
        free(text.data);
    return finish_creation(program, result, status);
}

static cl_int take_il(struct program *program, const void *il, size_t size)
{
    bool supported = false;
    for (cl_uint i = 0; i < program->device_count; i++)
        supported |= device_spirv_minor(program->builds[i].device) >= 0;
    if (!supported)
        return CL_INVALID_OPERATION;
    if (!il || !size)
        return CL_INVALID_VALUE;
    clcspv_log log = {0};
    unsigned bits = 0;
    clcspv_result result = read_kernel_pointer_bits(il, size, &bits, &log);
    // There is no program to hold a log.
    if (result != CLCSPV_OK)
        warn("clCreateProgramWithIL: %.*s", (int)strcspn(clcspv_log_text(&log), "\n"), clcspv_log_text(&log));
    free(log.text);
    if (result != CLCSPV_OK && result != CLCSPV_OUT_OF_MEMORY)
        return CL_INVALID_VALUE;
    bool copied =
        result == CLCSPV_OK && copy_bytes(&program->text, il, size) && copy_bytes(&program->specialised, il, size);
    return copied ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_program CL_API_CALL create_with_il(cl_context context, const void *il, size_t size, cl_int *status)
{
    cl_int result = CL_SUCCESS;
    struct program *program = new_program(context, FROM_IL, NULL, 0, NULL, &result);
    return finish_creation(program, program ? take_il(program, il, size) : result, status);
}

cl_int CL_API_CALL retain_program(cl_program shell)
{
    retain_entry(&programs, shell);
    return next.clRetainProgram(shell);
}

cl_int CL_API_CALL release_program(cl_program shell)
{
    struct program *program = release_entry(&programs, shell);
    if (program)
        destroy(program);
    return next.clReleaseProgram(shell);
}

void hook_programs(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_with_source;
    table->clCreateProgramWithIL = create_with_il;
    table->clRetainProgram = retain_program;
    table->clReleaseProgram = release_program;
}
