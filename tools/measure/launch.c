// Moves samples to and from a kernel's buffers.
#include "measure/kernels.h"
#include "measure/sample.h"

#include <string.h>

static char letter_of(const struct launch *launch, int buffer)
{
    const struct builtin *builtin = launch->form.builtin;
    int result = buffer - launch->argument_count;
    return *(result < 0 ? &builtin->arguments[buffer] : &builtin->results[result]);
}

static size_t buffer_size(const struct launch *launch, int buffer)
{
    return launch->items * operand_size(&launch->form, letter_of(launch, buffer));
}

static size_t samples_per_item(const struct form *form)
{
    return is_geometric(form->builtin) ? 1 : (size_t)form->width;
}

void open_launch(struct launch *launch, const struct device *device, cl_command_queue queue, cl_program program,
                 const struct form *form, size_t samples, size_t group_size)
{
    char name[NAME_SIZE];
    kernel_name(name, form);
    cl_int status = CL_SUCCESS;
    *launch = (struct launch){.form = *form, .queue = queue, .kernel = clCreateKernel(program, name, &status)};
    check_cl(status, "clCreateKernel");

    size_t largest = 0;
    check_cl(
        clGetKernelWorkGroupInfo(launch->kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest, &largest, NULL),
        "clGetKernelWorkGroupInfo");
    while (group_size > 1 && group_size > largest)
        group_size /= 2;
    size_t per_group = group_size * samples_per_item(form);
    launch->group_size = group_size;
    launch->items = (samples + per_group - 1) / per_group * group_size;
    launch->argument_count = (int)strlen(form->builtin->arguments);
    launch->buffer_count = launch->argument_count + (int)strlen(form->builtin->results);
    for (int i = 0; i < launch->buffer_count; i++) {
        launch->buffers[i] = clCreateBuffer(device->context, CL_MEM_READ_WRITE, buffer_size(launch, i), NULL, &status);
        check_cl(status, "clCreateBuffer");
        check_cl(clSetKernelArg(launch->kernel, (cl_uint)i, sizeof(cl_mem), &launch->buffers[i]), "clSetKernelArg");
    }
}

void close_launch(struct launch *launch)
{
    check_cl(clFinish(launch->queue), "clFinish");
    for (int i = 0; i < launch->buffer_count; i++)
        clReleaseMemObject(launch->buffers[i]);
    clReleaseKernel(launch->kernel);
}

void *map_buffer(const struct launch *launch, int index)
{
    cl_int status = CL_SUCCESS;
    cl_map_flags flags = index < launch->argument_count ? CL_MAP_WRITE : CL_MAP_READ;
    void *memory = clEnqueueMapBuffer(launch->queue, launch->buffers[index], CL_TRUE, flags, 0,
                                      buffer_size(launch, index), 0, NULL, NULL, &status);
    check_cl(status, "clEnqueueMapBuffer");
    return memory;
}

void unmap_buffer(const struct launch *launch, int index, void *memory)
{
    check_cl(clEnqueueUnmapMemObject(launch->queue, launch->buffers[index], memory, 0, NULL, NULL),
             "clEnqueueUnmapMemObject");
}

void start_launch(const struct launch *launch, size_t repeats)
{
    // Kernels ignore their second id, so that dimension repeats the work without a loop in the kernel.
    size_t global[2] = {launch->items, repeats};
    size_t local[2] = {launch->group_size, 1};
    check_cl(clEnqueueNDRangeKernel(launch->queue, launch->kernel, 2, NULL, global, local, 0, NULL, NULL),
             "clEnqueueNDRangeKernel");
}

// Where the values of one buffer lie.
struct placement {
    size_t size;       // bytes of a value
    size_t stride;     // values of an item, with padding
    size_t per_item;   // samples of an item
    size_t per_sample; // values of a sample
};

static struct placement placement_of(const struct launch *launch, int buffer)
{
    const struct form *form = &launch->form;
    char letter = letter_of(launch, buffer);
    size_t size = element_size(form, letter);
    return (struct placement){size, operand_size(form, letter) / size, samples_per_item(form),
                              letter == 'V' ? (size_t)form->width : 1};
}

static size_t position(const struct placement *place, size_t sample)
{
    return sample / place->per_item * place->stride + sample % place->per_item;
}

static void store(void *memory, size_t size, size_t at, uint64_t value)
{
    if (size == 2)
        ((uint16_t *)memory)[at] = (uint16_t)value;
    else if (size == 4)
        ((uint32_t *)memory)[at] = (uint32_t)value;
    else
        ((uint64_t *)memory)[at] = value;
}

static uint64_t load(const void *memory, size_t size, size_t at)
{
    if (size == 2)
        return ((const uint16_t *)memory)[at];
    return size == 4 ? ((const uint32_t *)memory)[at] : ((const uint64_t *)memory)[at];
}

void put_samples(const struct launch *launch, const struct sample *samples, size_t count)
{
    size_t first = 0;
    for (int buffer = 0; buffer < launch->argument_count; buffer++) {
        struct placement place = placement_of(launch, buffer);
        void *memory = map_buffer(launch, buffer);
        for (size_t i = 0; i < launch->items * place.per_item; i++)
            for (size_t j = 0; j < place.per_sample; j++)
                store(memory, place.size, position(&place, i) + j, samples[i % count].x[first + j]);
        unmap_buffer(launch, buffer, memory);
        first += place.per_sample;
    }
}

void get_outcomes(const struct launch *launch, struct outcome *outcomes, size_t count)
{
    size_t first = 0;
    for (int buffer = launch->argument_count; buffer < launch->buffer_count; buffer++) {
        struct placement place = placement_of(launch, buffer);
        void *memory = map_buffer(launch, buffer);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < place.per_sample; j++)
                outcomes[i].y[first + j] = load(memory, place.size, position(&place, i) + j);
        unmap_buffer(launch, buffer, memory);
        first += place.per_sample;
    }
}

void run_samples(const struct device *device, cl_command_queue queue, cl_program program, const struct form *form,
                 const struct sample *samples, size_t count, struct outcome *outcomes)
{
    struct launch launch;
    open_launch(&launch, device, queue, program, form, count, GROUP_SIZE);
    put_samples(&launch, samples, count);
    start_launch(&launch, 1);
    get_outcomes(&launch, outcomes, count);
    close_launch(&launch);

    struct layout layout = layout_of(form);
    for (size_t i = 0; i < count; i++)
        for (int j = 0; layout.outputs[j]; j++)
            if (layout.outputs[j] == 'r' && magnitude(form->type, outcomes[i].y[j]) > infinity(form->type))
                outcomes[i].y[j] = quiet_nan(form->type);
}
