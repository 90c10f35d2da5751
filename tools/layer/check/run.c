// Runs the check on a device, and remembers its answer.
#include "layer/cache.h"
#include "layer/check/check.h"

#include <stdlib.h>

// The kernel, by whether the device has 64-bit pointers, double and half.
extern const struct bytes check_modules[2][2][2];

enum { SLOT_COUNT = CHECKED_TYPES * ROWS * CASES };

struct memory {
    char key[KEY_SIZE];
    struct findings found;
    struct memory *next;
};

static cl_int launch(cl_context context, cl_device_id device, cl_program program, uint64_t *slots)
{
    size_t size = SLOT_COUNT * sizeof *slots;
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = next.clCreateKernel(program, "check", &status);
    cl_mem buffer = kernel ? next.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, slots, &status) : NULL;
    cl_command_queue queue = buffer ? next.clCreateCommandQueue(context, device, 0, &status) : NULL;
    if (queue)
        status = next.clSetKernelArg(kernel, 0, sizeof(void *), &buffer);
    if (status == CL_SUCCESS)
        status = next.clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){CASES}, NULL, 0, NULL, NULL);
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

static enum verdict judge_row(const struct expected_row *expected, const uint64_t *slots)
{
    const uint64_t *results = slots + (expected->type * ROWS + expected->row) * CASES;
    uint64_t digests[2] = {0};
    for (size_t i = 0; i < CASES; i++) {
        uint64_t *digest = &digests[expected->meets_subnormal[i / 8] >> i % 8 & 1];
        *digest = digest_result(*digest, expected->type, &results[i]);
    }
    if (digests[0] != expected->digests[0])
        return WRONG;
    return digests[1] == expected->digests[1] ? RIGHT : WRONG_WITH_SUBNORMALS;
}

static bool run_check(cl_context context, cl_device_id device, const char *options, struct bytes module,
                      const bool *has_type, struct findings *found)
{
    cl_int status = CL_SUCCESS;
    uint64_t *slots = calloc(SLOT_COUNT, sizeof *slots);
    cl_program program = slots ? create_from_il(context, device, module, &status) : NULL;
    bool done = program && next.clBuildProgram(program, 1, &device, options, NULL, NULL) == CL_SUCCESS;
    for (size_t type = 0; done && type < CHECKED_TYPES; type++)
        memcpy(slots + type * ROWS * CASES, check_operands[type], sizeof check_operands[type]);
    done = done && launch(context, device, program, slots) == CL_SUCCESS;
    for (const struct expected_row *row = expected_rows; done && row < expected_rows + expected_row_count; row++) {
        uint8_t *verdict = &found->verdicts[row->type][row->fact];
        enum verdict own = has_type[row->type] ? judge_row(row, slots) : NOT_TRIED;
        *verdict = own > *verdict ? own : *verdict;
    }
    if (program)
        next.clReleaseProgram(program);
    free(slots);
    return done;
}

static void make_key(cl_device_id device, const char *options, struct bytes module, char key[KEY_SIZE])
{
    static const cl_device_info identity[] = {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION,
                                              CL_DEVICE_EXTENSIONS};
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, CLCSPV_VERSION, sizeof CLCSPV_VERSION);
    hash_item(&hash, module.data, module.size);
    hash_item(&hash, options, strlen(options));
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        size_t size = 0;
        char *text = device_text(device, identity[i], &size);
        hash_item(&hash, text, size);
        free(text);
    }
    SHA256End(&hash, key);
}

static bool load_findings(const char *key, struct findings *found)
{
    struct bytes stored = {0};
    bool known = cache_load(key, &stored, NULL) && stored.size == sizeof *found;
    if (known)
        memcpy(found, stored.data, sizeof *found);
    free(stored.data);
    return known;
}

struct findings check_findings(cl_context context, cl_device_id device, const char *options, bool *is_new)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct memory *memories;
    const bool has_type[CHECKED_TYPES] = {device_has_extension(device, "cl_khr_fp16"), true,
                                          device_has_extension(device, "cl_khr_fp64")};
    bool is_wide = device_number(device, CL_DEVICE_ADDRESS_BITS) != 32;
    struct bytes module = check_modules[is_wide][has_type[CHECKED_DOUBLE]][has_type[CHECKED_HALF]];
    struct memory answer = {0};
    make_key(device, options, module, answer.key);

    // Another thread that needs the answer waits for it. Another process may find it out as well, which does no harm.
    pthread_mutex_lock(&lock);
    const struct memory *known = memories;
    while (known && strcmp(known->key, answer.key) != 0)
        known = known->next;
    if (known)
        answer = *known;
    else if (!load_findings(answer.key, &answer.found) &&
             run_check(context, device, options, module, has_type, &answer.found))
        cache_store(answer.key, (struct bytes){(char *)&answer.found, sizeof answer.found}, (struct bytes){0});
    struct memory *kept = known ? NULL : malloc(sizeof *kept);
    if (kept) {
        *kept = answer;
        kept->next = memories;
        memories = kept;
    }
    pthread_mutex_unlock(&lock);
    *is_new = !known;
    return answer.found;
}
