#include "layers/opencl/trace/arguments.h"

#include "common/numbers.h"
#include "layers/opencl/objects/program.h"
#include "layers/opencl/trace/hooks.h"
#include "layers/opencl/trace/layouts.h"

#include <stdlib.h>

static struct registry kernels = EMPTY_REGISTRY;

const struct traced_kernel *find_traced_kernel(cl_kernel handle)
{
    return find_entry(&kernels, handle);
}

static void destroy(struct traced_kernel *kernel)
{
    for (cl_uint i = 0; kernel && i < kernel->count; i++) {
        free(kernel->arguments[i].name);
        free(kernel->arguments[i].layout);
        free(kernel->arguments[i].value.data);
    }
    free(kernel ? kernel->name : NULL);
    free(kernel);
}

static void ask_about_argument(cl_kernel handle, cl_uint index, struct argument *a)
{
    char text[256] = "";
    cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_PRIVATE;
    if (untraced.clGetKernelArgInfo(handle, index, CL_KERNEL_ARG_NAME, sizeof text, text, NULL) == CL_SUCCESS)
        a->name = strdup(text);
    if (untraced.clGetKernelArgInfo(handle, index, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL) != CL_SUCCESS)
        return;
    untraced.clGetKernelArgInfo(handle, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    a->layout = layout_of_name(text);
    a->is_handle = space != CL_KERNEL_ARG_ADDRESS_PRIVATE || strcmp(text, "queue_t") == 0;
}

// A type's name says nothing of a typedef or a structure, but a module does. A program with kernels keeps its builds.
static void ask_module(struct traced_kernel *kernel)
{
    const struct program *program = find_program(kernel->shell);
    const struct build *build = NULL;
    for (cl_uint i = 0; program && i < program->device_count; i++)
        build = program->builds[i].inner && program->builds[i].module.size ? &program->builds[i] : build;
    bool is_needed = false;
    char **layouts = build ? calloc(kernel->count + 1, sizeof *layouts) : NULL;
    for (cl_uint i = 0; layouts && i < kernel->count; i++)
        is_needed |= !(layouts[i] = kernel->arguments[i].layout);
    if (is_needed)
        find_layouts(build->module, kernel->name, layouts, kernel->count);
    for (cl_uint i = 0; layouts && i < kernel->count; i++)
        kernel->arguments[i].layout = layouts[i];
    free(layouts);
}

static cl_kernel note_kernel(cl_kernel handle)
{
    cl_uint count = 0;
    if (!handle || next.clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL) != CL_SUCCESS)
        return handle;
    struct traced_kernel *kernel = calloc(1, sizeof *kernel + count * sizeof *kernel->arguments);
    if (!kernel)
        return handle;
    kernel->name = kernel_name(handle);
    kernel->count = count;
    untraced.clGetKernelInfo(handle, CL_KERNEL_PROGRAM, sizeof(void *), &kernel->shell, NULL);
    for (cl_uint i = 0; i < count; i++)
        ask_about_argument(handle, i, &kernel->arguments[i]);
    if (kernel->name)
        ask_module(kernel);
    if (!kernel->name || !add_entry(&kernels, &kernel->entry, handle))
        destroy(kernel);
    return handle;
}

// `value` is NULL for local memory.
static void keep_argument(cl_kernel handle, cl_uint index, int setting, const void *value, size_t size)
{
    struct traced_kernel *kernel = find_entry(&kernels, handle);
    if (!kernel || index >= kernel->count)
        return;
    struct argument *a = &kernel->arguments[index];
    clear_bytes(&a->value);
    a->setting = !value || copy_bytes(&a->value, value, size) ? setting : NOT_SET;
    a->value.size = size;
}

static cl_kernel CL_API_CALL create_kernel(cl_program program, const char *name, cl_int *status)
{
    return note_kernel(untraced.clCreateKernel(program, name, status));
}

static cl_int CL_API_CALL create_all_kernels(cl_program program, cl_uint room, cl_kernel *handles, cl_uint *count_out)
{
    cl_uint count = 0;
    cl_int status = untraced.clCreateKernelsInProgram(program, room, handles, &count);
    for (cl_uint i = 0; status == CL_SUCCESS && handles && i < count; i++)
        note_kernel(handles[i]);
    if (status == CL_SUCCESS && count_out)
        *count_out = count;
    return status;
}

static cl_kernel CL_API_CALL clone_kernel(cl_kernel original, cl_int *status)
{
    cl_kernel handle = note_kernel(untraced.clCloneKernel(original, status));
    const struct traced_kernel *old = find_traced_kernel(original);
    for (cl_uint i = 0; handle && old && i < old->count; i++)
        keep_argument(handle, i, old->arguments[i].setting, old->arguments[i].value.data, old->arguments[i].value.size);
    return handle;
}

static cl_int CL_API_CALL retain_kernel(cl_kernel handle)
{
    retain_entry(&kernels, handle);
    return untraced.clRetainKernel(handle);
}

static cl_int CL_API_CALL release_kernel(cl_kernel handle)
{
    destroy(release_entry(&kernels, handle));
    return untraced.clReleaseKernel(handle);
}

static cl_int CL_API_CALL set_argument(cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    cl_int status = untraced.clSetKernelArg(handle, index, size, value);
    if (status == CL_SUCCESS)
        keep_argument(handle, index, value ? VALUE : LOCAL_MEMORY, value, size);
    return status;
}

static cl_int CL_API_CALL set_shared_pointer(cl_kernel handle, cl_uint index, const void *pointer)
{
    cl_int status = untraced.clSetKernelArgSVMPointer(handle, index, pointer);
    if (status == CL_SUCCESS)
        keep_argument(handle, index, SHARED_POINTER, &pointer, sizeof pointer);
    return status;
}

// The value as a handle, or NULL if it has another size.
static void *handle_in(const struct argument *a)
{
    void *handle = NULL;
    if (a->value.data && a->value.size == sizeof handle)
        memcpy(&handle, a->value.data, sizeof handle);
    return handle;
}

struct memory memory_of(const struct argument *a)
{
    return a->setting == SHARED_POINTER ? find_shared_memory(handle_in(a)) : find_memory(handle_in(a));
}

static void write_memory(struct json *j, const struct memory *memory)
{
    json_text(j, "kind", memory->kind == IMAGE ? "image" : "buffer");
    json_count(j, "size", memory->size);
    char text[128];
    snprintf(text, sizeof text, "%zu x %zu x %zu, order %#x, type %#x", memory->region[0], memory->region[1],
             memory->region[2], memory->format.image_channel_order, memory->format.image_channel_data_type);
    if (memory->kind == IMAGE)
        json_text(j, "value", text);
}

static void write_sampler(struct json *j, cl_sampler sampler)
{
    static const cl_sampler_info names[] = {CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE,
                                            CL_SAMPLER_FILTER_MODE};
    cl_uint values[COUNT_OF(names)] = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        next.clGetSamplerInfo(sampler, names[i], sizeof *values, &values[i], NULL);
    char text[128];
    snprintf(text, sizeof text, "normalised %u, addressing %#x, filter %#x", values[0], values[1], values[2]);
    json_text(j, "kind", "sampler");
    json_text(j, "value", text);
}

// A scalar's value is shown. A vector or a structure may be data, such as a key, so it has only its digests.
static void write_value(struct json *j, const struct argument *a)
{
    json_text(j, "kind", "value");
    json_count(j, "size", a->value.size);
    char text[NUMBER_TEXT_SIZE];
    if (a->layout && number_size(*a->layout) == a->value.size && *a->layout != LAYOUT_IGNORED) {
        print_number(*a->layout, load_number(*a->layout, a->value.data), text);
        json_text(j, "value", text);
    }
    struct bytes copy = {0};
    if (copy_bytes(&copy, a->value.data, a->value.size))
        write_digests(j, a->layout, copy);
    free(copy.data);
}

void write_argument(struct json *j, const struct argument *a)
{
    json_begin_object(j, NULL);
    if (a->name)
        json_text(j, "name", a->name);
    struct memory memory = memory_of(a);
    if (memory.kind != UNKNOWN_MEMORY) {
        write_memory(j, &memory);
    } else if (a->setting == LOCAL_MEMORY) {
        json_text(j, "kind", "local");
        json_count(j, "size", a->value.size);
    } else if (a->setting == VALUE && is_sampler(handle_in(a))) {
        write_sampler(j, handle_in(a));
    } else if (a->setting == VALUE && !a->is_handle) {
        write_value(j, a);
    } else {
        json_text(j, "kind", a->setting == NOT_SET || handle_in(a) ? "unread" : "null");
    }
    json_end_object(j);
}

void hook_traced_kernels(cl_icd_dispatch *table)
{
    table->clCreateKernel = create_kernel;
    table->clCreateKernelsInProgram = create_all_kernels;
    table->clCloneKernel = clone_kernel;
    table->clRetainKernel = retain_kernel;
    table->clReleaseKernel = release_kernel;
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_shared_pointer;
}
