// Runs the check on a device, and remembers its answer.
#include "env/options.h"
#include "layer/cache.h"
#include "layer/check/check.h"
#include "layer/source/rewrite.h"

#include <stdlib.h>

// The kernel, by whether the device has 64-bit pointers, double and half.
extern const struct bytes check_modules[2][2][2];
// Its source, by the last two.
extern const struct bytes check_sources[2][2];

enum { SLOT_COUNT = CHECKED_TYPES * ROWS * CASES };

struct memory {
    char key[KEY_SIZE];
    struct findings found;
    struct memory *next;
};

static cl_int launch(cl_context context, cl_device_id device, cl_program program, const char *name, uint64_t *slots)
{
    size_t size = SLOT_COUNT * sizeof *slots;
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = next.clCreateKernel(program, name, &status);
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

static cl_program create_from_source(cl_context context, cl_device_id device, struct bytes source,
                                     bool calls_intrinsics)
{
    clcspv_options options = {.link.strict_arithmetic = true, .calls_intrinsics = calls_intrinsics};
    // Clover's compiler ends the process at any builtin that takes a pointer, so that fault cannot be tried for.
    if (is_on_platform(device, "Clover"))
        builtin_set_parse(&options.link.software, "vload_half vstore_half vstore_half_r " HALF_VECTOR_MOVES, NULL);
    const clcspv_library *ieee = session()->ieee[has_wide_pointers(device)];
    struct bytes text = ieee ? rewrite_text(device, source, ieee, &options) : (struct bytes){0};
    cl_program program = text.data ? create_from_text(context, text.data, NULL) : NULL;
    free(text.data);
    return program;
}

static cl_program create_from_module(cl_context context, cl_device_id device, struct bytes module,
                                     bool calls_intrinsics)
{
    const clcspv_options options = {.calls_intrinsics = calls_intrinsics};
    uint32_t *words = NULL;
    size_t size = 0;
    cl_int status = CL_SUCCESS;
    const clcspv_library *ieee = session()->ieee[has_wide_pointers(device)];
    bool linked = clcspv_link(ieee, &options, module.data, module.size, &words, &size, NULL) == CLCSPV_OK;
    cl_program program = linked ? create_from_il(context, device, (struct bytes){(char *)words, size}, &status) : NULL;
    clcspv_free(words);
    return program;
}

static void judge_facts(const uint64_t *slots, const bool *has_type, enum fact limit, struct findings *found)
{
    for (const struct expected_row *row = expected_rows; row < expected_rows + expected_row_count; row++) {
        uint8_t *verdict = &found->verdicts[row->type][row->fact];
        enum verdict own = has_type[row->type] && row->fact < limit ? judge_row(row, slots) : NOT_TRIED;
        *verdict = own > *verdict ? own : *verdict;
    }
}

enum verdict worst_verdict(const struct findings *found, enum fact fact, enum checked_type first)
{
    enum verdict worst = NOT_TRIED;
    for (enum checked_type type = first; type < CHECKED_TYPES; type++)
        worst = found->verdicts[type][fact] > worst ? found->verdicts[type][fact] : worst;
    return worst;
}

bool passes_all(const struct findings *found, enum verdict at_worst)
{
    bool passes = worst_verdict(found, ROUNDING, CHECKED_FLOAT) != NOT_TRIED;
    for (enum fact fact = 0; fact < HALF_VECTORS; fact++)
        passes &= worst_verdict(found, fact, CHECKED_FLOAT) <= at_worst;
    return passes;
}

// Releases the program, which may be NULL.
static bool run_check(cl_context context, cl_device_id device, const char *options, cl_program program,
                      const bool *has_type, struct findings *found)
{
    uint64_t *slots = calloc(SLOT_COUNT, sizeof *slots);
    bool done = slots && program && next.clBuildProgram(program, 1, &device, options, NULL, NULL) == CL_SUCCESS;
    for (size_t type = 0; done && type < CHECKED_TYPES; type++)
        memcpy(slots + type * ROWS * CASES, check_operands[type], sizeof check_operands[type]);
    done = done && launch(context, device, program, "check", slots) == CL_SUCCESS;
    if (done)
        judge_facts(slots, has_type, HALF_VECTORS, found);
    if (done && passes_all(found, WRONG_WITH_SUBNORMALS) &&
        launch(context, device, program, "check_half_vectors", slots) == CL_SUCCESS)
        judge_facts(slots, has_type, FACT_COUNT, found);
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

static bool load_findings(const char *key, struct findings *found)
{
    struct bytes stored = {0};
    bool known = cache_load(key, &stored, NULL) && stored.size == sizeof *found;
    if (known)
        memcpy(found, stored.data, sizeof *found);
    free(stored.data);
    return known;
}

struct findings check_findings(const struct question *question, bool calls_intrinsics)
{
    cl_context context = question->context;
    cl_device_id device = question->device;
    const char *options = question->options;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct memory *memories;
    const bool has_type[CHECKED_TYPES] = {device_has_extension(device, "cl_khr_fp16"), true,
                                          device_has_extension(device, "cl_khr_fp64")};
    bool is_source = question->road == SOURCE_ROAD;
    struct bytes code =
        (is_source ? check_sources
                   : check_modules[has_wide_pointers(device)])[has_type[CHECKED_DOUBLE]][has_type[CHECKED_HALF]];
    struct memory answer = {0};
    make_key(device, options, code, calls_intrinsics, answer.key);

    // Another thread that needs the answer waits for it. Another process may find it out as well, which does no harm.
    pthread_mutex_lock(&lock);
    const struct memory *known = memories;
    while (known && strcmp(known->key, answer.key) != 0)
        known = known->next;
    if (known)
        answer = *known;
    else if (!load_findings(answer.key, &answer.found) &&
             run_check(context, device, options,
                       (is_source ? create_from_source : create_from_module)(context, device, code, calls_intrinsics),
                       has_type, &answer.found))
        cache_store(answer.key, (struct bytes){(char *)&answer.found, sizeof answer.found}, (struct bytes){0});
    struct memory *kept = known ? NULL : malloc(sizeof *kept);
    if (kept) {
        *kept = answer;
        kept->next = memories;
        memories = kept;
    }
    pthread_mutex_unlock(&lock);
    return answer.found;
}
