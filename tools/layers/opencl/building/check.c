// Runs the check on an OpenCL device.
#include "layers/opencl/building/check.h"
#include "env/options.h"
#include "layers/opencl/building/forks.h"
#include "layers/opencl/source/rewrite.h"
#include "layers/opencl/workarounds.h"
#include "layers/shared/cache.h"

#include <stdlib.h>

// The kernel, by whether the device has 64-bit pointers, double and half.
extern const struct bytes check_modules[2][2][2];
// The kernel's source, by whether the device has double and half.
extern const struct bytes check_sources[2][2];

// `group_size` may be NULL.
static cl_int launch(cl_context context, cl_device_id device, cl_program program, const char *name,
                     const size_t *group_size, uint64_t *slots)
{
    size_t size = SLOT_COUNT * sizeof *slots;
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = next.clCreateKernel(program, name, &status);
    cl_mem buffer = kernel ? next.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, slots, &status) : NULL;
    cl_command_queue queue = buffer ? next.clCreateCommandQueue(context, device, 0, &status) : NULL;
    if (queue)
        status = next.clSetKernelArg(kernel, 0, sizeof(void *), &buffer);
    if (status == CL_SUCCESS)
        status = next.clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){CASES}, group_size, 0, NULL, NULL);
    if (status == CL_SUCCESS)
        status = next.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, slots, 0, NULL, NULL);
    if (queue)
        next.clReleaseCommandQueue(queue);
    if (buffer)
        next.clReleaseMemObject(buffer);
    if (kernel)
        next.clReleaseKernel(kernel);
    return status;
}

static cl_program create_from_source(cl_context context, cl_device_id device, struct bytes source,
                                     clcspv_options *options)
{
    if (needs_workaround(device, AVOID_POINTER_BUILTINS))
        builtin_set_parse(&options->link.software, "vload_half vstore_half vstore_half_r " HALF_VECTOR_MOVES, NULL);
    const clcspv_library *ieee = session()->ieee[has_wide_pointers(device)];
    struct bytes text = ieee ? rewrite_text(device, source, ieee, options) : (struct bytes){0};
    cl_program program = text.data ? create_from_text(context, text.data, NULL) : NULL;
    free(text.data);
    return program;
}

static cl_program create_from_module(cl_context context, cl_device_id device, struct bytes module,
                                     clcspv_options *options)
{
    uint32_t *words = NULL;
    size_t size = 0;
    cl_int status = CL_SUCCESS;
    const clcspv_library *ieee = session()->ieee[has_wide_pointers(device)];
    bool linked = clcspv_link(ieee, options, module.data, module.size, &words, &size, NULL) == CLCSPV_OK;
    cl_program program = linked ? create_from_il(context, device, (struct bytes){(char *)words, size}, &status) : NULL;
    clcspv_free(words);
    return program;
}

struct trial {
    const struct circumstances *given;
    bool calls_intrinsics;
    bool has_type[CHECKED_TYPES];
    struct bytes code;
};

static bool run_check(const void *data, unsigned stage, struct findings *found)
{
    if (!may_launch_check())
        return false;
    (void)stage;
    const struct trial *a = data;
    cl_context context = a->given->context;
    cl_device_id device = a->given->device;
    // The source road cannot hide a program's constants from an optimiser that folds them.
    if (a->given->road == SOURCE_ROAD && found->liberties & FOLDS)
        return false;
    clcspv_options options = {.link.strict_arithmetic = true,
                              .calls_intrinsics = a->calls_intrinsics,
                              .knows_liberties = true,
                              .liberties = found->liberties};
    cl_program program =
        (a->given->road == SOURCE_ROAD ? create_from_source : create_from_module)(context, device, a->code, &options);
    uint64_t *slots = calloc(SLOT_COUNT, sizeof *slots);
    bool done =
        slots && program && next.clBuildProgram(program, 1, &device, a->given->options, NULL, NULL) == CL_SUCCESS;
    if (done)
        fill_slots(slots);
    done = done && launch(context, device, program, "check", NULL, slots) == CL_SUCCESS &&
           launch(context, device, program, "check_leftovers", &(size_t){1}, slots) == CL_SUCCESS;
    if (done)
        judge_facts(slots, a->has_type, ONLY_IN_SHADERS | 1 << HALF_VECTORS, found);
    if (done && passes_all(found, WRONG_WITH_SUBNORMALS) &&
        launch(context, device, program, "check_half_vectors", NULL, slots) == CL_SUCCESS)
        judge_facts(slots, a->has_type, ONLY_IN_SHADERS, found);
    if (program)
        next.clReleaseProgram(program);
    free(slots);
    return done;
}

static void make_key(cl_device_id device, const char *options, struct bytes code, bool calls_intrinsics,
                     char key[KEY_SIZE])
{
    static const cl_device_info identity[] = {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION,
                                              CL_DEVICE_EXTENSIONS};
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, CLCSPV_VERSION, sizeof CLCSPV_VERSION);
    hash_item(&hash, code.data, code.size);
    hash_item(&hash, options, strlen(options));
    hash_item(&hash, &calls_intrinsics, sizeof calls_intrinsics);
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        size_t size = 0;
        char *text = device_text(device, identity[i], &size);
        hash_item(&hash, text, size);
        free(text);
    }
    SHA256End(&hash, key);
}

struct findings check_findings(const struct circumstances *given, bool calls_intrinsics)
{
    cl_device_id device = given->device;
    bool has_half = device_has_extension(device, "cl_khr_fp16");
    bool has_double = device_has_extension(device, "cl_khr_fp64");
    bool is_source = given->road == SOURCE_ROAD;
    struct bytes code = (is_source ? check_sources : check_modules[has_wide_pointers(device)])[has_double][has_half];
    char key[KEY_SIZE];
    make_key(device, given->options, code, calls_intrinsics, key);
    return recall_findings(key, 1, run_check,
                           &(struct trial){given, calls_intrinsics, {has_half, true, has_double}, code})
        .stages[0];
}
