// Stands in for NVIDIA's driver. It checks how it is called, and does not run PTX: for a scalar float kernel of exp or
// log, which it knows by name, it calls the C library. MOCK_CUDA_FAIL names a call that is to fail, and
// MOCK_CUDA_NAME the device. With MOCK_CUDA_IDLE, any other kernel is taken too, and does nothing.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUCCESS, INVALID_VALUE, INVALID_CONTEXT = 201, NOT_FOUND = 500, LOG_BUFFER = 5, LARGEST_GROUP = 256 };

struct function {
    double (*apply)(double);
    bool looping;
};

struct module {
    char *text;
    struct function function;
};

static int the_context;
static _Thread_local void *current;

#define ENTER()                                                                                                        \
    do {                                                                                                               \
        if (current != &the_context)                                                                                   \
            return INVALID_CONTEXT;                                                                                    \
        if (is_to_fail(__func__))                                                                                      \
            return INVALID_VALUE;                                                                                      \
    } while (0)

static bool is_to_fail(const char *call)
{
    const char *chosen = getenv("MOCK_CUDA_FAIL");
    return chosen && !strcmp(chosen, call);
}

int cuInit(unsigned flags)
{
    return flags || is_to_fail(__func__) ? INVALID_VALUE : SUCCESS;
}

int cuGetErrorName(int error, const char **name)
{
    *name = error == INVALID_VALUE ? "CUDA_ERROR_INVALID_VALUE" : "CUDA_ERROR_UNKNOWN";
    return SUCCESS;
}

int cuDeviceGet(int *device, int ordinal)
{
    *device = ordinal;
    return SUCCESS;
}

int cuDeviceGetName(char *name, int size, int device)
{
    const char *given = getenv("MOCK_CUDA_NAME");
    snprintf(name, (size_t)size, "%s %d", given ? given : "mock", device);
    return SUCCESS;
}

int cuDevicePrimaryCtxRetain(void **context, int device)
{
    *context = &the_context;
    return device ? INVALID_VALUE : SUCCESS;
}

int cuCtxSetCurrent(void *context)
{
    current = context;
    return SUCCESS;
}

int cuModuleLoadDataEx(struct module **module, const char *text, unsigned count, const int *options, void **values)
{
    ENTER();
    if (!strstr(text, "\n.target sm_")) {
        if (count == 2 && options[0] == LOG_BUFFER)
            snprintf(values[0], (size_t)values[1], "this is no PTX");
        return INVALID_VALUE;
    }
    size_t size = strlen(text) + 1;
    *module = malloc(sizeof **module + size);
    if (!*module)
        return INVALID_VALUE;
    (*module)->text = memcpy(*module + 1, text, size);
    return SUCCESS;
}

int cuModuleUnload(struct module *module)
{
    ENTER();
    free(module);
    return SUCCESS;
}

static struct function idle;

int cuModuleGetFunction(struct function **function, struct module *module, const char *name)
{
    ENTER();
    char entry[128];
    snprintf(entry, sizeof entry, ".entry %s(", name);
    bool is_exp = !strcmp(name, "test_exp_float1_private");
    bool is_known = is_exp || !strcmp(name, "test_log_float1_private");
    if (!strstr(module->text, entry) || !(is_known || getenv("MOCK_CUDA_IDLE")))
        return NOT_FOUND;
    if (is_known)
        module->function = (struct function){is_exp ? exp : log, strstr(module->text, "_param_2")};
    *function = is_known ? &module->function : &idle;
    return SUCCESS;
}

int cuFuncGetAttribute(int *value, int attribute, const struct function *function)
{
    ENTER();
    *value = LARGEST_GROUP;
    return attribute || !function ? INVALID_VALUE : SUCCESS;
}

int cuMemAlloc_v2(void **address, size_t size)
{
    ENTER();
    *address = calloc(size, 1);
    return *address ? SUCCESS : INVALID_VALUE;
}

int cuMemFree_v2(void *address)
{
    ENTER();
    free(address);
    return SUCCESS;
}

int cuMemcpyHtoD_v2(void *to, const void *from, size_t size)
{
    ENTER();
    memcpy(to, from, size);
    return SUCCESS;
}

int cuMemcpyDtoH_v2(void *to, const void *from, size_t size)
{
    return cuMemcpyHtoD_v2(to, from, size);
}

int cuLaunchKernel(const struct function *function, unsigned groups_x, unsigned groups_y, unsigned groups_z,
                   unsigned size_x, unsigned size_y, unsigned size_z, unsigned shared, void *stream, void **arguments,
                   void **extra)
{
    ENTER();
    if (size_x > LARGEST_GROUP || groups_y * groups_z * size_y * size_z != 1 || shared || stream || extra)
        return INVALID_VALUE;
    if (function == &idle)
        return SUCCESS;
    const float *in = *(float **)arguments[0];
    float *out = *(float **)arguments[1];
    // A kernel with a loop is only timed, so a part of its work will do.
    size_t items = function->looping ? size_x : (size_t)groups_x * size_x;
    for (uint32_t round = function->looping ? *(uint32_t *)arguments[2] : 1; round; round--)
        for (size_t i = 0; i < items; i++)
            out[i] = (float)function->apply(in[i]);
    return SUCCESS;
}

int cuStreamSynchronize(void *stream)
{
    ENTER();
    return stream ? INVALID_VALUE : SUCCESS;
}
