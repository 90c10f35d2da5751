// Puts Vulkan behind the OpenCL calls that the tools make, as cuda_platform.c does CUDA. A program is a module of
// compute shaders, and a launch has ended when its call returns.
#include "common/compute_shader.h"
#include "measure/stand_in.h"
#include "measure/vulkan/driver.h"

#include <CL/cl_icd.h>
#include <pthread.h>
#include <stdlib.h>

// OpenCL fixes the parameters of these functions, and the tools need few of them.
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

struct shaders {
    const cl_icd_dispatch *dispatch;
    size_t size;
    uint32_t code[];
};

struct pipeline {
    const cl_icd_dispatch *dispatch;
    VkPipeline pipeline;
    VkBuffer buffers[MAX_BINDINGS];
};

struct buffer {
    const cl_icd_dispatch *dispatch;
    struct compute_buffer own;
};

// The device, the context and every queue.
static struct {
    const cl_icd_dispatch *dispatch;
    struct vulkan_driver driver;
} root;

static const struct compute *const compute = &root.driver.compute;

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written)
{
    if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        *(size_t *)value = root.driver.largest_group;
    else if (name == CL_DRIVER_VERSION || name == CL_DEVICE_IL_VERSION)
        snprintf(value, size, "%s", name == CL_DRIVER_VERSION ? root.driver.version : root.driver.spirv_versions);
    else
        return CL_INVALID_VALUE;
    return CL_SUCCESS;
}

static cl_int release_context(cl_context context)
{
    close_driver(&root.driver);
    return CL_SUCCESS;
}

static cl_program new_program(cl_context context, const void *code, size_t size, cl_int *status)
{
    struct shaders *shaders = checked_calloc(1, sizeof *shaders + size);
    *shaders = (struct shaders){root.dispatch, size};
    memcpy(shaders->code, code, size);
    return succeed(shaders, status);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                            void (*notify)(cl_program, void *), void *data)
{
    return CL_SUCCESS;
}

static cl_int release_program(cl_program program)
{
    free(program);
    return CL_SUCCESS;
}

static cl_kernel new_kernel(cl_program program, const char *name, cl_int *status)
{
    const struct shaders *shaders = (void *)program;
    struct pipeline *p = checked_calloc(1, sizeof *p);
    p->dispatch = root.dispatch;
    check_vulkan(create_pipeline(compute, shaders->code, shaders->size, name, &p->pipeline), "making a pipeline");
    return succeed(p, status);
}

static cl_int release_kernel(cl_kernel kernel)
{
    compute->DestroyPipeline(compute->device, ((struct pipeline *)kernel)->pipeline, NULL);
    free(kernel);
    return CL_SUCCESS;
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                         void *value, size_t *written)
{
    *(size_t *)value = SHADER_GROUP_SIZE;
    return name == CL_KERNEL_WORK_GROUP_SIZE ? CL_SUCCESS : CL_INVALID_VALUE;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (index >= MAX_BINDINGS || size != sizeof(cl_mem))
        return CL_INVALID_ARG_VALUE;
    ((struct pipeline *)kernel)->buffers[index] = (*(struct buffer *const *)value)->own.buffer;
    return CL_SUCCESS;
}

static cl_mem new_buffer(cl_context context, cl_mem_flags flags, size_t size, void *contents, cl_int *status)
{
    struct buffer *buffer = checked_calloc(1, sizeof *buffer);
    buffer->dispatch = root.dispatch;
    check_vulkan(open_buffer(compute, size, &buffer->own), "making a buffer");
    return succeed(buffer, status);
}

static cl_int release_buffer(cl_mem buffer)
{
    close_buffer(compute, &((struct buffer *)buffer)->own);
    free(buffer);
    return CL_SUCCESS;
}

static void *map(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                 size_t size, cl_uint waits, const cl_event *events, cl_event *event, cl_int *status)
{
    return succeed((char *)((struct buffer *)buffer)->own.data + offset, status);
}

static cl_int unmap(cl_command_queue queue, cl_mem buffer, void *data, cl_uint waits, const cl_event *events,
                    cl_event *event)
{
    return CL_SUCCESS;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint waits, const cl_event *events, cl_event *event)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const struct pipeline *p = (void *)kernel;
    pthread_mutex_lock(&lock);
    check_vulkan(run_pipeline(compute, p->pipeline, p->buffers, (uint32_t)(global[0] / SHADER_GROUP_SIZE), global[1]),
                 "running a shader");
    pthread_mutex_unlock(&lock);
    return CL_SUCCESS;
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)

static const cl_icd_dispatch dispatch = {
    .clGetDeviceInfo = device_info,
    .clCreateCommandQueue = new_queue,
    .clReleaseCommandQueue = leave_queue,
    .clReleaseContext = release_context,
    .clCreateProgramWithIL = new_program,
    .clBuildProgram = build_program,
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
    .clFinish = leave_queue,
};

void open_vulkan(struct device *device, const char *wanted, bool is_for_timing)
{
    root.dispatch = &dispatch;
    root.driver.compute.preferred_memory =
        is_for_timing ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    *device = (struct device){.id = (void *)&root,
                              .context = (void *)&root,
                              .version = 3,
                              .address_bits = 64,
                              .takes_spirv = true,
                              .is_vulkan = true};
    open_driver(&root.driver, device, wanted);
}
