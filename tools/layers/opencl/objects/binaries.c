// The layer's program binaries. The parts are, in order:
//
//   struct head
//   struct identity                      from format 3 on
//   the size of the units, in 64 bits    from format 2 on
//   the units, for the source road       may be empty
//   the module, without builtins         may be empty if there are units
//   the driver's binary, with builtins   may be empty
//
// The driver's binary is used only under the stamp that it was made with, so a binary always gets the current target's
// builtins.
#include "layers/opencl/building/forks.h"
#include "layers/opencl/building/units.h"
#include "layers/opencl/hooks.h"
#include "layers/opencl/objects/program.h"
#include "layers/opencl/trace/programs.h"
#include "layers/shared/cache.h"
#include "layers/shared/policy.h"

#include <stdlib.h>
#include <string.h>

static const char MAGIC[8] = "clcspv\n3";
enum { FORMAT_AT = sizeof MAGIC - 1, WITH_UNITS = 2, WITH_IDENTITY = 3, NEWEST_FORMAT = 3 };

struct head {
    char magic[sizeof MAGIC];
    uint8_t checksum[SHA256_DIGEST_LENGTH]; // of all that follows it
    char stamp[STAMP_SIZE];
    uint32_t type;
    uint16_t flags, language;
    uint64_t module_size;
};

static void checksum(const char *binary, size_t size, uint8_t digest[SHA256_DIGEST_LENGTH])
{
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, binary + offsetof(struct head, stamp), size - offsetof(struct head, stamp));
    SHA256Final(digest, &hash);
}

cl_int make_binary(struct build *build)
{
    if (build->binary.data || build->type == CL_PROGRAM_BINARY_TYPE_NONE)
        return CL_SUCCESS;
    // An executable with the driver's builtins must not pass for the layer's.
    if (build->inner && build->made_by == BY_FALLBACK)
        return read_native_binary(build->inner, build->device, &build->binary);
    // Without the driver's part a binary is only slower to load. That part is left out if it is slow code for an
    // unchecked device, or if loading it would hide a lost promise, which only compiling a link's units finds again.
    bool hides_loss = build->losses.length && build->made_by == BY_SOURCE && !is_one_text(build->units);
    if (build->inner && !build->native.size && !has_skipped_check() && !hides_loss) {
        clear_bytes(&build->native);
        read_native_binary(build->inner, build->device, &build->native);
    }
    struct head head = {
        .type = (uint32_t)build->type, (uint16_t)build->flags, (uint16_t)build->language, build->module.size};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    memcpy(head.stamp, session()->stamp, STAMP_SIZE);
    uint64_t units_size = build->units.size;
    const struct bytes parts[] = {{(char *)&head, sizeof head},
                                  {(char *)&build->identity, sizeof build->identity},
                                  {(char *)&units_size, sizeof units_size},
                                  build->units,
                                  build->module,
                                  build->native};
    struct bytes *binary = &build->binary;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!append_bytes(binary, parts[i].data, parts[i].size)) {
            clear_bytes(binary);
            return CL_OUT_OF_HOST_MEMORY;
        }
    }
    checksum(binary->data, binary->size, (uint8_t *)binary->data + offsetof(struct head, checksum));
    return CL_SUCCESS;
}

static bool is_ours(const unsigned char *data, size_t size)
{
    return data && size >= sizeof MAGIC && memcmp(data, MAGIC, FORMAT_AT) == 0;
}

static cl_int load_binary(struct build *build, const unsigned char *data, size_t size)
{
    struct head head;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    if (!data || !size)
        return CL_INVALID_VALUE;
    if (!is_ours(data, size) || size <= sizeof head)
        return CL_INVALID_BINARY;
    memcpy(&head, data, sizeof head);
    checksum((const char *)data, size, digest);
    int format = head.magic[FORMAT_AT] - '0';
    uint64_t units_size = 0;
    size_t identity_size = format >= WITH_IDENTITY ? sizeof build->identity : 0;
    size_t count_size = format >= WITH_UNITS ? sizeof units_size : 0;
    size_t used = sizeof head + identity_size + count_size;
    if (memcmp(digest, head.checksum, sizeof digest) != 0 || used > size || format < 1 || format > NEWEST_FORMAT)
        return CL_INVALID_BINARY;
    memcpy(&build->identity, data + sizeof head, identity_size);
    memcpy(&units_size, data + sizeof head + identity_size, count_size);
    if (!is_whole_identity(&build->identity))
        return CL_INVALID_BINARY;
    if (!(units_size || head.module_size) || units_size > size - used || head.module_size > size - used - units_size)
        return CL_INVALID_BINARY;
    build->type = head.type;
    build->flags = head.flags;
    build->language = head.language;
    const unsigned char *module = data + used + units_size;
    const unsigned char *native = module + head.module_size;
    bool current = memcmp(head.stamp, session()->stamp, STAMP_SIZE) == 0;
    bool copied = copy_bytes(&build->units, data + used, (size_t)units_size) &&
                  copy_bytes(&build->module, module, (size_t)head.module_size) &&
                  copy_bytes(&build->native, native, current ? (size_t)(data + size - native) : 0);
    return copied ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

// An application that is told CL_INVALID_BINARY usually builds from source instead.
static cl_program create_foreign(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                                 const unsigned char **binaries, cl_int *statuses, cl_int *status)
{
    cl_program program = next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
    if (!program)
        return NULL;
    clcspv_log losses = {0};
    log_add(&losses, "the application loads a program binary that the layer did not make, so it has the driver's own "
                     "builtins; clear the application's cache of binaries");
    bool is_accepted = accept_losses(&losses, NULL);
    if (is_accepted)
        trace_foreign_binaries(count, devices, &losses);
    free(losses.text);
    if (is_accepted)
        return program;
    next.clReleaseProgram(program);
    for (cl_uint i = 0; statuses && i < count; i++)
        statuses[i] = CL_INVALID_BINARY;
    return finish_creation(NULL, CL_INVALID_BINARY, status);
}

static cl_program CL_API_CALL create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                                 const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                                 cl_int *status)
{
    bool ours = false;
    for (cl_uint i = 0; devices && sizes && binaries && i < count; i++)
        ours |= is_ours(binaries[i], sizes[i]);
    if (!ours)
        return create_foreign(context, count, devices, sizes, binaries, statuses, status);
    cl_int result = CL_SUCCESS;
    struct program *program = new_program(context, FROM_BINARY, NULL, count, devices, &result);
    for (cl_uint i = 0; program && i < count; i++) {
        cl_int loaded = load_binary(&program->builds[i], binaries[i], sizes[i]);
        if (statuses)
            statuses[i] = loaded;
        result = result == CL_SUCCESS ? loaded : result;
    }
    return finish_creation(program, result, status);
}

void hook_binaries(cl_icd_dispatch *table)
{
    table->clCreateProgramWithBinary = create_with_binary;
}
