// Kernels are the driver's own, made from the inner program. The layer has each kernel keep the application's program
// alive and name that program as its own. Attributes and argument names, which drivers lose in SPIR-V, come from
// reflection.
#include "layers/opencl/building/call.h"
#include "layers/opencl/hooks.h"

#include <stdlib.h>

struct kernel {
    struct registered entry;
    struct program *program;
    const clcspv_kernel *description; // may be NULL; it stays valid, since a program with kernels cannot be built again
};

static struct registry kernels = EMPTY_REGISTRY;

// Zeros for a kernel that is not the layer's.
static struct kernel find_kernel(cl_kernel handle)
{
    const struct kernel *kernel = find_entry(&kernels, handle);
    return kernel ? *kernel : (struct kernel){0};
}

static const clcspv_kernel *describe(const struct program *program, cl_kernel handle)
{
    char *name = program->reflection ? kernel_name(handle) : NULL;
    const clcspv_kernel *found = NULL;
    if (name)
        for (const clcspv_kernel *const *k = program->reflection->kernels; *k && !found; k++)
            found = strcmp((*k)->name, name) == 0 ? *k : NULL;
    free(name);
    return found;
}

// The program is locked. A kernel that cannot be registered is released, and NULL is returned.
static cl_kernel adopt(struct program *program, cl_kernel handle, cl_int *status)
{
    if (!handle)
        return NULL;
    struct kernel *kernel = malloc(sizeof *kernel);
    if (kernel)
        *kernel = (struct kernel){.program = program, describe(program, handle)};
    if (!kernel || !add_entry(&kernels, &kernel->entry, handle)) {
        free(kernel);
        next.clReleaseKernel(handle);
        if (status)
            *status = CL_OUT_OF_HOST_MEMORY;
        return NULL;
    }
    program->kernel_count++;
    retain_program(program->shell);
    return handle;
}

// Clover 22.3 makes kernels from an executable binary that was never built, and applications such as piglit rely on
// that (check_binaries in tests/layer/scenarios.c).
static void build_if_only_loaded(struct program *program)
{
    pthread_mutex_lock(&program->lock);
    bool only_loaded = program->origin == FROM_BINARY && !program->building;
    for (cl_uint i = 0; i < program->device_count; i++)
        only_loaded &=
            program->builds[i].status == CL_BUILD_NONE && program->builds[i].type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    pthread_mutex_unlock(&program->lock);
    if (only_loaded)
        build_program(program->shell, 0, NULL, NULL, NULL, NULL);
}

static cl_kernel CL_API_CALL create_kernel(cl_program shell, const char *name, cl_int *status)
{
    struct program *program = find_program(shell);
    if (!program)
        return next.clCreateKernel(shell, name, status);
    build_if_only_loaded(program);
    pthread_mutex_lock(&program->lock);
    cl_kernel handle = NULL;
    if (program->executable && !program->building)
        handle = adopt(program, next.clCreateKernel(program->executable, name, status), status);
    else if (status)
        *status = CL_INVALID_PROGRAM_EXECUTABLE;
    pthread_mutex_unlock(&program->lock);
    return handle;
}

static cl_int CL_API_CALL create_all_kernels(cl_program shell, cl_uint room, cl_kernel *handles, cl_uint *count_out)
{
    struct program *program = find_program(shell);
    if (!program)
        return next.clCreateKernelsInProgram(shell, room, handles, count_out);
    build_if_only_loaded(program);
    pthread_mutex_lock(&program->lock);
    cl_uint count = 0;
    cl_int status = CL_INVALID_PROGRAM_EXECUTABLE;
    if (program->executable && !program->building)
        status = next.clCreateKernelsInProgram(program->executable, room, handles, &count);
    bool made = status == CL_SUCCESS;
    for (cl_uint i = 0; made && handles && i < count; i++)
        handles[i] = adopt(program, handles[i], &status);
    pthread_mutex_unlock(&program->lock);
    if (made && count_out)
        *count_out = count;
    return status;
}

static cl_kernel CL_API_CALL clone_kernel(cl_kernel original, cl_int *status)
{
    struct program *program = find_kernel(original).program;
    cl_kernel handle = next.clCloneKernel(original, status);
    if (program) {
        pthread_mutex_lock(&program->lock);
        handle = adopt(program, handle, status);
        pthread_mutex_unlock(&program->lock);
    }
    return handle;
}

static cl_int CL_API_CALL retain_kernel(cl_kernel handle)
{
    retain_entry(&kernels, handle);
    return next.clRetainKernel(handle);
}

static cl_int CL_API_CALL release_kernel(cl_kernel handle)
{
    struct kernel *kernel = release_entry(&kernels, handle);
    cl_int status = next.clReleaseKernel(handle);
    if (kernel) {
        pthread_mutex_lock(&kernel->program->lock);
        kernel->program->kernel_count--;
        pthread_mutex_unlock(&kernel->program->lock);
        release_program(kernel->program->shell);
    }
    free(kernel);
    return status;
}

static cl_int answer_attributes(const clcspv_kernel *k, size_t room, void *out, size_t *size)
{
    char text[256] = "";
    const uint32_t *required = k->required_work_group_size;
    const uint32_t *hint = k->work_group_size_hint;
    int length = 0;
    if (*required)
        length += snprintf(text, 64, " reqd_work_group_size(%u,%u,%u)", required[0], required[1], required[2]);
    if (*hint)
        length += snprintf(text + length, 64, " work_group_size_hint(%u,%u,%u)", hint[0], hint[1], hint[2]);
    if (*k->vector_type_hint)
        snprintf(text + length, 64, " vec_type_hint(%s)", k->vector_type_hint);
    return answer_text(text + (*text == ' '), room, out, size);
}

static cl_int CL_API_CALL get_kernel_info(cl_kernel handle, cl_kernel_info name, size_t room, void *out, size_t *size)
{
    struct kernel entry = find_kernel(handle);
    if (entry.program && name == CL_KERNEL_PROGRAM)
        return answer(&entry.program->shell, sizeof(void *), room, out, size);
    if (entry.program && entry.description && name == CL_KERNEL_ATTRIBUTES && entry.program->origin != FROM_IL)
        return answer_attributes(entry.description, room, out, size);
    return next.clGetKernelInfo(handle, name, room, out, size);
}

static cl_int answer_argument(const clcspv_argument *a, cl_kernel_arg_info name, size_t room, void *out, size_t *size)
{
    static const cl_kernel_arg_address_qualifier spaces[] = {
        CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT,
        CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_ADDRESS_GLOBAL};
    static const cl_kernel_arg_access_qualifier accesses[] = {CL_KERNEL_ARG_ACCESS_NONE, CL_KERNEL_ARG_ACCESS_READ_ONLY,
                                                              CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
                                                              CL_KERNEL_ARG_ACCESS_READ_WRITE};
    cl_kernel_arg_type_qualifier qualifiers = a->kind == CLCSPV_ARGUMENT_PIPE ? CL_KERNEL_ARG_TYPE_PIPE : 0;
    qualifiers |= a->qualifiers & CLCSPV_QUALIFIER_CONST ? CL_KERNEL_ARG_TYPE_CONST : 0;
    qualifiers |= a->qualifiers & CLCSPV_QUALIFIER_RESTRICT ? CL_KERNEL_ARG_TYPE_RESTRICT : 0;
    qualifiers |= a->qualifiers & CLCSPV_QUALIFIER_VOLATILE ? CL_KERNEL_ARG_TYPE_VOLATILE : 0;
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return answer(&spaces[a->address_space], sizeof *spaces, room, out, size);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return answer(&accesses[a->access], sizeof *accesses, room, out, size);
    case CL_KERNEL_ARG_TYPE_NAME:
        return answer_text(a->type, room, out, size);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return answer(&qualifiers, sizeof qualifiers, room, out, size);
    case CL_KERNEL_ARG_NAME:
        return answer_text(a->name, room, out, size);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int CL_API_CALL get_argument_info(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, size_t room,
                                            void *out, size_t *size)
{
    const clcspv_kernel *k = find_kernel(handle).description;
    if (k && index >= k->argument_count)
        return CL_INVALID_ARG_INDEX;
    if (k && *k->arguments[index]->name)
        return answer_argument(k->arguments[index], name, room, out, size);
    return next.clGetKernelArgInfo(handle, index, name, room, out, size);
}

// Intel's CPU runtime 2026.2 lets the last work-group of any kernel from SPIR-V be smaller
// (test_groups_are_uniform_where_the_language_or_an_option_asks).
static cl_int CL_API_CALL enqueue_range(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                                        const size_t *offset, const size_t *global, const size_t *local,
                                        cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    bool divides = true;
    for (cl_uint i = 0; global && local && dimensions <= 3 && i < dimensions; i++)
        divides &= !local[i] || global[i] % local[i] == 0;
    const struct program *program = divides ? NULL : find_kernel(handle).program;
    if (program && program->has_uniform_groups)
        return CL_INVALID_WORK_GROUP_SIZE;
    return next.clEnqueueNDRangeKernel(queue, handle, dimensions, offset, global, local, wait_count, waits, event);
}

void hook_kernels(cl_icd_dispatch *table)
{
    table->clCreateKernel = create_kernel;
    table->clCreateKernelsInProgram = create_all_kernels;
    table->clCloneKernel = clone_kernel;
    table->clRetainKernel = retain_kernel;
    table->clReleaseKernel = release_kernel;
    table->clGetKernelInfo = get_kernel_info;
    table->clGetKernelArgInfo = get_argument_info;
    table->clEnqueueNDRangeKernel = enqueue_range;
}
