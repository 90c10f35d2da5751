// Answering queries, and asking devices.
#include "layer/layer.h"

#include <stdlib.h>
#include <string.h>

cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out)
{
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out && size)
        memcpy(out, value, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

cl_int answer_text(const char *text, size_t room, void *out, size_t *size_out)
{
    return answer(text ? text : "", text ? strlen(text) + 1 : 1, room, out, size_out);
}

bool copy_bytes(struct bytes *to, const void *data, size_t size)
{
    char *copy = calloc(size + 1, 1);
    if (copy && size)
        memcpy(copy, data, size);
    *to = (struct bytes){copy, copy ? size : 0};
    return copy;
}

void clear_bytes(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

char *device_text(cl_device_id device, cl_device_info name, size_t *size)
{
    size_t length = 0;
    char *text = next.clGetDeviceInfo(device, name, 0, NULL, &length) == CL_SUCCESS ? calloc(length + 1, 1) : NULL;
    if (text && length && next.clGetDeviceInfo(device, name, length, text, NULL) != CL_SUCCESS) {
        free(text);
        text = NULL;
    }
    if (size)
        *size = text ? length : 0;
    return text;
}

unsigned device_version(cl_device_id device, cl_device_info name)
{
    char *text = device_text(device, name, NULL);
    const char *at = text ? strpbrk(text, "0123456789") : NULL;
    unsigned version = at && at[1] == '.' && at[2] ? (unsigned)(10 * (at[0] - '0') + at[2] - '0') : 0;
    free(text);
    return version;
}

int device_spirv_minor(cl_device_id device)
{
    static const char prefix[] = "SPIR-V_1.";
    char *text = device_text(device, CL_DEVICE_IL_VERSION, NULL);
    int newest = -1;
    for (const char *at = text; at && (at = strstr(at, prefix));) {
        at += strlen(prefix);
        if (*at >= '0' && *at <= '6' && *at - '0' > newest)
            newest = *at - '0';
    }
    free(text);
    return newest;
}
