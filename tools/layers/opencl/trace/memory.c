// Under a trace, memory that the application leaves undefined starts as zeros, or no two runs would have the same
// digests. And the host may read all memory. The application still sees the flags that it gave.
#include "layers/opencl/trace/memory.h"

#include "layers/opencl/registry.h"
#include "layers/opencl/trace/hooks.h"

#include <stdlib.h>

enum { LARGEST_PIXEL = 16 };

static const cl_mem_flags HOST_LIMITS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;

struct object {
    struct registered entry;
    cl_mem_flags added, removed;
};

static struct registry objects = EMPTY_REGISTRY;
static struct registry samplers = EMPTY_REGISTRY;

// The flags and the host's pointer as the driver gets them.
struct creation {
    cl_mem_flags flags;
    void *host;
    void *zeros;
    struct object changes;
};

// `size` is an upper bound, or zero for an object that lies in another's memory. `parent` is that object, or NULL.
static struct creation begin_creation(cl_mem_flags flags, void *host, size_t size, cl_mem parent)
{
    const struct object *inherited = parent ? find_entry(&objects, parent) : NULL;
    struct creation c = {flags & ~HOST_LIMITS, host, .changes.removed = flags & HOST_LIMITS};
    if (size && !host && !(flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)))
        c.host = c.zeros = calloc(size, 1);
    c.changes.added = c.zeros ? CL_MEM_COPY_HOST_PTR : 0;
    c.flags |= c.changes.added;
    if (inherited) {
        c.changes.added = inherited->added;
        c.changes.removed = c.changes.removed ? c.changes.removed : inherited->removed;
    }
    return c;
}

static void CL_CALLBACK forget(cl_mem handle, void *data)
{
    (void)data;
    free(release_entry(&objects, handle));
}

static cl_mem end_creation(const struct creation *c, cl_mem handle)
{
    free(c->zeros);
    struct object *object = handle ? malloc(sizeof *object) : NULL;
    if (!object)
        return handle;
    *object = c->changes;
    if (!add_entry(&objects, &object->entry, handle))
        free(object);
    else if (next.clSetMemObjectDestructorCallback(handle, forget, NULL) != CL_SUCCESS)
        forget(handle, NULL);
    return handle;
}

// Zero if the size overflows.
static size_t image_bound(size_t width, size_t height, size_t depth)
{
    size_t size = 0;
    return __builtin_mul_overflow(width, LARGEST_PIXEL, &size) || __builtin_mul_overflow(size, height, &size) ||
                   __builtin_mul_overflow(size, depth, &size)
               ? 0
               : size;
}

// An image's extent as clEnqueueReadImage counts it.
static void find_region(const cl_image_desc *d, size_t region[3])
{
    cl_mem_object_type type = d->image_type;
    bool is_flat = type == CL_MEM_OBJECT_IMAGE1D || type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    region[0] = d->image_width;
    region[1] = is_flat ? 1 : type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? d->image_array_size : d->image_height;
    region[2] = type == CL_MEM_OBJECT_IMAGE3D         ? d->image_depth
                : type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? d->image_array_size
                                                      : 1;
}

static struct creation begin_image(cl_mem_flags flags, void *host, const cl_image_desc *d)
{
    size_t region[3] = {0};
    if (d && !d->buffer && !d->num_mip_levels && !d->image_row_pitch && !d->image_slice_pitch)
        find_region(d, region);
    return begin_creation(flags, host, image_bound(region[0], region[1], region[2]), d ? d->buffer : NULL);
}

static cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    struct creation c = begin_creation(flags, host, size, NULL);
    return end_creation(&c, untraced.clCreateBuffer(context, c.flags, size, c.host, status));
}

// A property may import memory from elsewhere, which has its own contents.
static cl_mem CL_API_CALL create_buffer_with(cl_context context, const cl_mem_properties *properties,
                                             cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    struct creation c = begin_creation(flags, host, properties && *properties ? 0 : size, NULL);
    return end_creation(&c, untraced.clCreateBufferWithProperties(context, properties, c.flags, size, c.host, status));
}

static cl_mem CL_API_CALL create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                            const void *region, cl_int *status)
{
    struct creation c = begin_creation(flags, NULL, 0, parent);
    return end_creation(&c, untraced.clCreateSubBuffer(parent, c.flags, type, region, status));
}

static cl_mem CL_API_CALL create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                       const cl_image_desc *d, void *host, cl_int *status)
{
    struct creation c = begin_image(flags, host, d);
    return end_creation(&c, untraced.clCreateImage(context, c.flags, format, d, c.host, status));
}

static cl_mem CL_API_CALL create_image_with(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                            const cl_image_format *format, const cl_image_desc *d, void *host,
                                            cl_int *status)
{
    struct creation c = begin_image(flags, host, properties && *properties ? NULL : d);
    return end_creation(&c,
                        untraced.clCreateImageWithProperties(context, properties, c.flags, format, d, c.host, status));
}

static cl_mem CL_API_CALL create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                          size_t width, size_t height, size_t pitch, void *host, cl_int *status)
{
    struct creation c = begin_creation(flags, host, pitch ? 0 : image_bound(width, height, 1), NULL);
    return end_creation(&c, untraced.clCreateImage2D(context, c.flags, format, width, height, pitch, c.host, status));
}

static cl_mem CL_API_CALL create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                          size_t width, size_t height, size_t depth, size_t row_pitch,
                                          size_t slice_pitch, void *host, cl_int *status)
{
    struct creation c =
        begin_creation(flags, host, row_pitch || slice_pitch ? 0 : image_bound(width, height, depth), NULL);
    return end_creation(&c, untraced.clCreateImage3D(context, c.flags, format, width, height, depth, row_pitch,
                                                     slice_pitch, c.host, status));
}

static cl_int CL_API_CALL get_object_info(cl_mem handle, cl_mem_info name, size_t room, void *out, size_t *size)
{
    cl_int status = untraced.clGetMemObjectInfo(handle, name, room, out, size);
    const struct object *object = name == CL_MEM_FLAGS ? find_entry(&objects, handle) : NULL;
    if (object && status == CL_SUCCESS && out)
        *(cl_mem_flags *)out = (*(cl_mem_flags *)out & ~object->added) | object->removed;
    return status;
}

// A sampler stays registered after its release. Its address is then only ever given to the trace as another object's.
static cl_sampler note_sampler(cl_sampler handle)
{
    struct registered *entry = handle ? malloc(sizeof *entry) : NULL;
    if (entry && !add_entry(&samplers, entry, handle))
        free(entry);
    return handle;
}

static cl_sampler CL_API_CALL create_sampler(cl_context context, cl_bool is_normalised, cl_addressing_mode addressing,
                                             cl_filter_mode filter, cl_int *status)
{
    return note_sampler(untraced.clCreateSampler(context, is_normalised, addressing, filter, status));
}

static cl_sampler CL_API_CALL create_sampler_with(cl_context context, const cl_sampler_properties *properties,
                                                  cl_int *status)
{
    return note_sampler(untraced.clCreateSamplerWithProperties(context, properties, status));
}

bool is_sampler(const void *handle)
{
    return find_entry(&samplers, handle);
}

static size_t image_number(cl_mem image, cl_image_info name)
{
    size_t value = 0;
    next.clGetImageInfo(image, name, sizeof value, &value, NULL);
    return value;
}

struct memory find_memory(void *handle)
{
    struct memory memory = {.handle = handle};
    cl_image_desc d = {0};
    if (!find_entry(&objects, handle) ||
        next.clGetMemObjectInfo(handle, CL_MEM_TYPE, sizeof d.image_type, &d.image_type, NULL) != CL_SUCCESS)
        return memory;
    memory.kind = d.image_type == CL_MEM_OBJECT_BUFFER ? BUFFER : IMAGE;
    if (memory.kind == BUFFER) {
        next.clGetMemObjectInfo(handle, CL_MEM_SIZE, sizeof memory.size, &memory.size, NULL);
        return memory;
    }
    d.image_width = image_number(handle, CL_IMAGE_WIDTH);
    d.image_height = image_number(handle, CL_IMAGE_HEIGHT);
    d.image_depth = image_number(handle, CL_IMAGE_DEPTH);
    d.image_array_size = image_number(handle, CL_IMAGE_ARRAY_SIZE);
    find_region(&d, memory.region);
    next.clGetImageInfo(handle, CL_IMAGE_FORMAT, sizeof memory.format, &memory.format, NULL);
    memory.size = image_number(handle, CL_IMAGE_ELEMENT_SIZE) * memory.region[0] * memory.region[1] * memory.region[2];
    return memory;
}

cl_int read_memory(cl_command_queue queue, const struct memory *memory, void *to, cl_uint wait_count,
                   const cl_event *waits, cl_event *event)
{
    static const size_t origin[3];
    if (memory->kind == SHARED_MEMORY)
        return next.clEnqueueSVMMemcpy(queue, CL_FALSE, to, memory->handle, memory->size, wait_count, waits, event);
    if (memory->kind == IMAGE)
        return next.clEnqueueReadImage(queue, memory->handle, CL_FALSE, origin, memory->region, 0, 0, to, wait_count,
                                       waits, event);
    return next.clEnqueueReadBuffer(queue, memory->handle, CL_FALSE, 0, memory->size, to, wait_count, waits, event);
}

void hook_traced_memory(cl_icd_dispatch *table)
{
    table->clCreateBuffer = create_buffer;
    table->clCreateBufferWithProperties = create_buffer_with;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clCreateImage = create_image;
    table->clCreateImageWithProperties = create_image_with;
    table->clCreateImage2D = create_image_2d;
    table->clCreateImage3D = create_image_3d;
    table->clGetMemObjectInfo = get_object_info;
    table->clCreateSampler = create_sampler;
    table->clCreateSamplerWithProperties = create_sampler_with;
}
