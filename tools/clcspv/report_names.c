#include "clcspv/report.h"

#include "base/basics.h"

const char *const kind_names[] = {"value", "pointer", "image", "sampler", "pipe", "queue", "other"};
const char *const space_names[] = {"private", "global", "constant", "local", "generic"};
const char *const access_names[] = {"none", "read_only", "write_only", "read_write"};
const char *const dimension_names[] = {"none", "1d", "2d", "3d", "buffer"};
const char *const implicit_names[] = {"none", "size", "format", "order", "levels", "samples"};

const char *addressing_name(const clcspv_sampler *sampler)
{
    static const char *const names[] = {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    return sampler->addressing_mode < COUNT_OF(names) ? names[sampler->addressing_mode] : "unknown";
}

const char *filter_name(const clcspv_sampler *sampler)
{
    static const char *const names[] = {"nearest", "linear"};
    return sampler->filter_mode < COUNT_OF(names) ? names[sampler->filter_mode] : "unknown";
}
