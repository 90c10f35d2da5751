// Puts CUDA behind the OpenCL calls that the tools make. The ICD loader sends each call through the table that its
// object starts with, so the tools need no second way to launch a kernel. A program's source is PTX here.
#include "measure/cuda_device.h"
#include "measure/cuda_driver.h"
#include "measure/shown.h"
#include "measure/stand_in.h"

#include <CL/cl_icd.h>
#include <stdlib.h>
#include <string.h>

// OpenCL fixes the parameters of these functions, and the tools need few of them.
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

enum { MAX_PARAMETERS = MAX_OPERANDS + MAX_RESULTS + 1 };

struct _cl_program {
    const cl_icd_dispatch *dispatch;
    void *module;
};

struct _cl_kernel {
    const cl_icd_dispatch *dispatch;
    void *function;
    uint64_t values[MAX_PARAMETERS];
};

struct _cl_mem {
    const cl_icd_dispatch *dispatch;
    uint64_t address;
    size_t size;
    bool written; // by the host, while it is mapped
};

// The device, the context and every queue. All work goes to CUDA's default stream, in order.
static struct {
    const cl_icd_dispatch *dispatch;
} root;

static cl_int release_context(cl_context context)
{
    return CL_SUCCESS;
}

static cl_program new_program(cl_context context, cl_uint count, const char **texts, const size_t *lengths,
                              cl_int *status)
{
    cl_program program = checked_calloc(1, sizeof *program);
    *program = (struct _cl_program){root.dispatch, cuda_load(*texts)};
    return succeed(program, status);
}

static cl_int release_program(cl_program program)
{
    cuda_unload(program->module);
    free(program);
    return CL_SUCCESS;
}

static cl_kernel new_kernel(cl_program program, const char *name, cl_int *status)
{
    cl_kernel kernel = checked_calloc(1, sizeof *kernel);
    *kernel = (struct _cl_kernel){.dispatch = root.dispatch, .function = cuda_function(program->module, name)};
    return succeed(kernel, status);
}

static cl_int release_kernel(cl_kernel kernel)
{
    free(kernel);
    return CL_SUCCESS;
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                         void *value, size_t *written)
{
    if (name != CL_KERNEL_WORK_GROUP_SIZE)
        return CL_INVALID_VALUE;
    *(size_t *)value = cuda_largest_group(kernel->function);
    return CL_SUCCESS;
}

// The tools' kernels take buffers and 32-bit counts.
static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (index >= MAX_PARAMETERS || (size != sizeof(cl_mem) && size != sizeof(cl_uint)))
        return CL_INVALID_ARG_VALUE;
    memcpy(&kernel->values[index], size == sizeof(cl_mem) ? &(*(const cl_mem *)value)->address : value, size);
    return CL_SUCCESS;
}

static cl_mem new_buffer(cl_context context, cl_mem_flags flags, size_t size, void *contents, cl_int *status)
{
    cl_mem buffer = checked_calloc(1, sizeof *buffer);
    *buffer = (struct _cl_mem){root.dispatch, cuda_allocate(size), size, false};
    return succeed(buffer, status);
}

static cl_int release_buffer(cl_mem buffer)
{
    cuda_free(buffer->address);
    free(buffer);
    return CL_SUCCESS;
}

// The tools map whole buffers, and fill all of one that they write.
static void *map(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                 size_t size, cl_uint waits, const cl_event *events, cl_event *event, cl_int *status)
{
    void *copy = checked_calloc(buffer->size, 1);
    buffer->written = flags & CL_MAP_WRITE;
    if (flags & CL_MAP_READ)
        cuda_read(copy, buffer->address, buffer->size);
    return succeed(copy, status);
}

static cl_int unmap(cl_command_queue queue, cl_mem buffer, void *copy, cl_uint waits, const cl_event *events,
                    cl_event *event)
{
    if (buffer->written)
        cuda_write(buffer->address, copy, buffer->size);
    free(copy);
    return CL_SUCCESS;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint waits, const cl_event *events, cl_event *event)
{
    unsigned groups[3] = {1, 1, 1};
    unsigned group_size[3] = {1, 1, 1};
    for (cl_uint i = 0; i < dimensions && i < 3; i++) {
        groups[i] = (unsigned)(global[i] / local[i]);
        group_size[i] = (unsigned)local[i];
    }
    void *arguments[MAX_PARAMETERS];
    for (int i = 0; i < MAX_PARAMETERS; i++)
        arguments[i] = &kernel->values[i];
    cuda_launch(kernel->function, groups, group_size, arguments);
    return CL_SUCCESS;
}

static cl_int finish(cl_command_queue queue)
{
    cuda_finish();
    return CL_SUCCESS;
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)

static const cl_icd_dispatch dispatch = {
    .clCreateCommandQueue = new_queue,
    .clReleaseCommandQueue = leave_queue,
    .clReleaseContext = release_context,
    .clCreateProgramWithSource = new_program,
    .clReleaseProgram = release_program,
    .clCreateKernel = new_kernel,
    .clReleaseKernel = release_kernel,
    .clGetKernelWorkGroupInfo = group_info,
    .clSetKernelArg = set_argument,
    .clCreateBuffer = new_buffer,
    .clReleaseMemObject = release_buffer,
    .clEnqueueMapBuffer = map,
    .clEnqueueUnmapMemObject = unmap,
    .clEnqueueNDRangeKernel = launch,
    .clFinish = finish,
};

bool names_cuda(const char *wanted)
{
    return wanted && (!strcmp(wanted, "cuda") || !strncmp(wanted, "cuda:", 5) || !strncmp(wanted, "ptx:", 4));
}

void open_cuda(struct device *device, const char *wanted)
{
    const char *colon = strchr(wanted, ':');
    if (colon && !colon[1])
        die_usage("--device %s needs a folder", wanted);
    root.dispatch = &dispatch;
    *device = (struct device){.id = (void *)&root,
                              .context = (void *)&root,
                              .address_bits = 64,
                              .generic_space = true,
                              .has_long = true,
                              .has_type = {true, true, true},
                              .has_subnormals = {true, true, true},
                              .is_cuda = true,
                              .only_compiles = *wanted == 'p',
                              .ptx_folder = colon ? colon + 1 : NULL};
    char name[NAME_PART_SIZE] = "no GPU";
    if (!device->only_compiles)
        cuda_open(name, sizeof name - 1);
    append(device->name, sizeof device->name, "CUDA: %s", shown(name).text);
}
