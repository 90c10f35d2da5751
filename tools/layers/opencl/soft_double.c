#include "layers/opencl/soft_double.h"

#include "env/options.h"
#include "layers/shared/session.h"

#include <stdlib.h>

// On the source road the driver compiles the program's own doubles, so only a device that takes SPIR-V can have them.
bool emulates_double(cl_device_id device)
{
    const struct session *s = session();
    return !s->fault && s->options->link.soft_double && !device_has_extension(device, "cl_khr_fp64") &&
           device_spirv_minor(device) >= 0 && settings()->road != SOURCE_ROAD;
}

char *offered_text(cl_device_id device, cl_device_info name, size_t *size)
{
    struct bytes text = {0};
    text.data = device_text(device, name, &text.size);
    const cl_name_version extension = {CL_MAKE_VERSION(1, 0, 0), "cl_khr_fp64"};
    const cl_name_version feature = {CL_MAKE_VERSION(3, 0, 0), "__opencl_c_fp64"};
    bool done = true;
    if (text.data && emulates_double(device)) {
        text.size = name == CL_DEVICE_EXTENSIONS ? strlen(text.data) : text.size;
        if (name == CL_DEVICE_EXTENSIONS)
            done = append_bytes(&text, " cl_khr_fp64", sizeof " cl_khr_fp64");
        else
            done = append_bytes(&text, name == CL_DEVICE_OPENCL_C_FEATURES ? &feature : &extension, sizeof feature);
    }
    if (!done)
        clear_bytes(&text);
    if (size)
        *size = text.size;
    return text.data;
}

cl_int get_offered_info(cl_device_id device, cl_device_info name, size_t room, void *out, size_t *size)
{
    static const cl_device_fp_config config =
        CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA | CL_FP_SOFT_FLOAT;
    bool is_list = name == CL_DEVICE_EXTENSIONS || name == CL_DEVICE_EXTENSIONS_WITH_VERSION ||
                   name == CL_DEVICE_OPENCL_C_FEATURES;
    bool is_width = name == CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE || name == CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE;
    if ((!is_list && !is_width && name != CL_DEVICE_DOUBLE_FP_CONFIG) || !emulates_double(device))
        return next.clGetDeviceInfo(device, name, room, out, size);
    if (!is_list)
        return is_width ? answer(&(cl_uint){1}, sizeof(cl_uint), room, out, size)
                        : answer(&config, sizeof config, room, out, size);
    size_t length = 0;
    char *list = offered_text(device, name, &length);
    cl_int status = list ? answer(list, length, room, out, size) : next.clGetDeviceInfo(device, name, room, out, size);
    free(list);
    return status;
}

bool mentions_double(struct bytes text)
{
    return text.data && (memmem(text.data, text.size, "double", strlen("double")) ||
                         memmem(text.data, text.size, "fp64", strlen("fp64")));
}
