#include "measure/cuda_driver.h"

#include <dlfcn.h>

enum { MAX_THREADS_PER_BLOCK = 0, JIT_ERROR_LOG_BUFFER = 5, JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6, LOG_SIZE = 4096 };

static void *driver;
static void *context;

typedef void (*any_function)(void);

static any_function entry(const char *name)
{
    union {
        void *address;
        any_function call;
    } found = {dlsym(driver, name)};
    if (!found.address)
        die("NVIDIA's driver has no %s: it is too old", name);
    return found.call;
}

#define TRY(name, parameters, ...) ((int(*) parameters)entry(name))(__VA_ARGS__)
#define CALL(name, parameters, ...) check(TRY(name, parameters, __VA_ARGS__), name, "")

static void check(int status, const char *call, const char *detail)
{
    const char *text = NULL;
    if (!status)
        return;
    TRY("cuGetErrorName", (int, const char **), status, &text);
    die_with_log(detail, "%s failed with CUDA error %d (%s)%s", call, status, text ? text : "unknown",
                 *detail ? ":" : "");
}

// A context belongs to a thread.
static void enter(void)
{
    CALL("cuCtxSetCurrent", (void *), context);
}

void cuda_open(char *name, int size)
{
    driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver)
        die("cannot load NVIDIA's driver: %s; --device ptx:FOLDER writes the PTX without one", dlerror());
    int device = 0;
    CALL("cuInit", (unsigned), 0);
    CALL("cuDeviceGet", (int *, int), &device, 0);
    CALL("cuDeviceGetName", (char *, int, int), name, size, device);
    CALL("cuDevicePrimaryCtxRetain", (void **, int), &context, device);
}

void *cuda_load(const char *ptx)
{
    char log[LOG_SIZE] = "";
    int options[] = {JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    uintptr_t values[] = {(uintptr_t)log, sizeof log - 1};
    void *module = NULL;
    enter();
    int status = TRY("cuModuleLoadDataEx", (void **, const void *, unsigned, int *, void *), &module, ptx,
                     COUNT_OF(options), options, values);
    check(status, "cuModuleLoadDataEx", log);
    return module;
}

void cuda_unload(void *module)
{
    enter();
    CALL("cuModuleUnload", (void *), module);
}

void *cuda_function(void *module, const char *name)
{
    void *function = NULL;
    enter();
    check(TRY("cuModuleGetFunction", (void **, void *, const char *), &function, module, name), "cuModuleGetFunction",
          name);
    return function;
}

size_t cuda_largest_group(void *function)
{
    int threads = 0;
    enter();
    CALL("cuFuncGetAttribute", (int *, int, void *), &threads, MAX_THREADS_PER_BLOCK, function);
    return (size_t)threads;
}

uint64_t cuda_allocate(size_t size)
{
    uint64_t address = 0;
    enter();
    CALL("cuMemAlloc_v2", (uint64_t *, size_t), &address, size);
    return address;
}

void cuda_free(uint64_t address)
{
    enter();
    CALL("cuMemFree_v2", (uint64_t), address);
}

void cuda_write(uint64_t address, const void *data, size_t size)
{
    enter();
    CALL("cuMemcpyHtoD_v2", (uint64_t, const void *, size_t), address, data, size);
}

void cuda_read(void *data, uint64_t address, size_t size)
{
    enter();
    CALL("cuMemcpyDtoH_v2", (void *, uint64_t, size_t), data, address, size);
}

void cuda_launch(void *function, const unsigned groups[3], const unsigned group_size[3], void **arguments)
{
    enter();
    CALL("cuLaunchKernel",
         (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **, void **),
         function, groups[0], groups[1], groups[2], group_size[0], group_size[1], group_size[2], 0, NULL, arguments,
         NULL);
}

void cuda_finish(void)
{
    enter();
    CALL("cuStreamSynchronize", (void *), NULL);
}
