// The layer's program binaries: a head, the module without builtins, and for an executable the driver's binary with
// them. The driver's part is used only under the same stamp, so a binary always gets the current target's builtins.
//
// The second format is for a build with units: their size, in 64 bits, and the units stand before the module, which may
// then be empty.
#include "layer/layer.h"
#include "session/cache.h"

#include <stdlib.h>
#include <string.h>

static const char MAGIC[8] = "clcspv\n1";
enum { FORMAT_AT = sizeof MAGIC - 1, WITH_UNITS = '2' };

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
    // One with the driver's builtins must not pass for the layer's.
    if (!build->module.size && !build->units.size)
        return read_native_binary(build->inner, build->device, &build->binary);
    // Without the driver's part a binary is only slower to load. Code for an unchecked device is not kept.
    if (build->inner && !build->native.size && !has_skipped_check()) {
        clear_bytes(&build->native);
        read_native_binary(build->inner, build->device, &build->native);
    }
    struct head head = {
        .type = (uint32_t)build->type, (uint16_t)build->flags, (uint16_t)build->language, build->module.size};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    memcpy(head.stamp, session()->stamp, STAMP_SIZE);
    uint64_t units_size = build->units.size;
    if (units_size)
        head.magic[FORMAT_AT] = WITH_UNITS;
    const struct bytes parts[] = {{(char *)&head, sizeof head},
                                  {(char *)&units_size, units_size ? sizeof units_size : 0},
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
    bool has_units = head.magic[FORMAT_AT] == WITH_UNITS;
    uint64_t units_size = 0;
    size_t used = sizeof head + (has_units ? sizeof units_size : 0);
    if (memcmp(digest, head.checksum, sizeof digest) != 0 || used > size ||
        (!has_units && head.magic[FORMAT_AT] != MAGIC[FORMAT_AT]))
        return CL_INVALID_BINARY;
    memcpy(&units_size, data + sizeof head, used - sizeof head);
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

cl_program CL_API_CALL create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                          const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                          cl_int *status)
{
    bool ours = false;
    for (cl_uint i = 0; devices && sizes && binaries && i < count; i++)
        ours |= is_ours(binaries[i], sizes[i]);
    if (!ours) {
        cl_program foreign = next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
        if (foreign)
            warn("the application loads a program binary that the layer did not make, so it has the driver's own "
                 "builtins; clear the application's cache of binaries");
        return foreign;
    }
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
