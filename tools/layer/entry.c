// The functions that the loader calls, and the calls that concern no program.
#include "layer/layer.h"

#include <stdlib.h>
#include <string.h>

cl_icd_dispatch next;
static bool is_in_use;

// Applications key their caches of binaries on this string, so it must change with the builtins.
static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info name, size_t room, void *out,
                                          size_t *size)
{
    char *version = name == CL_DRIVER_VERSION ? device_text(device, name, NULL) : NULL;
    if (!version)
        return get_offered_info(device, name, room, out, size);
    char *marked = NULL;
    cl_int status = CL_OUT_OF_HOST_MEMORY;
    if (asprintf(&marked, "%s (%s)", version, session()->stamp) >= 0) {
        status = answer_text(marked, room, out, size);
        free(marked);
    }
    free(version);
    return status;
}

static void *replace_extension(const char *name, void *address)
{
    return address && strcmp(name, "clCreateProgramWithILKHR") == 0 ? (void *)create_with_il : address;
}

static void *CL_API_CALL get_extension(const char *name)
{
    return replace_extension(name, next.clGetExtensionFunctionAddress(name));
}

static void *CL_API_CALL get_platform_extension(cl_platform_id platform, const char *name)
{
    return replace_extension(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's names are Khronos'

CLCSPV_API cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t room, void *out, size_t *size)
{
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name == CL_LAYER_NAME)
        return answer_text("libclc-spirv " CLCSPV_VERSION, room, out, size);
    return name == CL_LAYER_API_VERSION ? answer(&version, sizeof version, room, out, size) : CL_INVALID_VALUE;
}

// A loader skips a layer that fails here without a word, so a bad target is left to fail each build instead.
CLCSPV_API cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out,
                                          const cl_icd_dispatch **table_out)
{
    static cl_icd_dispatch table;
    size_t needed = offsetof(cl_icd_dispatch, clSetProgramSpecializationConstant) / sizeof(void *) + 1;
    size_t known = sizeof table / sizeof(void *);
    if (!target || !count_out || !table_out || count < needed) {
        warn("this OpenCL loader is too old for the layer, so programs get the driver's own builtins");
        return CL_INVALID_VALUE;
    }
    if (is_in_use) {
        // The layer has one `next`. A second loader in the process would go through the first one's.
        if (target->clBuildProgram != build_program)
            warn("the layer is in use already; if the process has a second OpenCL loader, that one goes without");
        return CL_INVALID_OPERATION;
    }
    *count_out = count < known ? count : (cl_uint)known;
    memcpy(&next, target, *count_out * sizeof(void *));
    table = next;
    table.clGetDeviceInfo = get_device_info;
    table.clGetExtensionFunctionAddress = get_extension;
    table.clGetExtensionFunctionAddressForPlatform = get_platform_extension;
    table.clCreateProgramWithSource = create_with_source;
    table.clCreateProgramWithIL = create_with_il;
    table.clCreateProgramWithBinary = create_with_binary;
    table.clRetainProgram = retain_program;
    table.clReleaseProgram = release_program;
    table.clSetProgramSpecializationConstant = set_specialisation_constant;
    table.clBuildProgram = build_program;
    table.clCompileProgram = compile_program;
    table.clLinkProgram = link_program;
    table.clGetProgramInfo = get_program_info;
    table.clGetProgramBuildInfo = get_build_info;
    hook_kernels(&table);
    *table_out = &table;
    is_in_use = true;
    note_first_process();
    return CL_SUCCESS;
}

// Khronos' loader wants these two, from v2026.05.29 on. No property is defined yet.
CLCSPV_API cl_int CL_API_CALL clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *target,
                                                        cl_uint *count_out, const cl_icd_dispatch **table_out,
                                                        const cl_ulong *properties)
{
    (void)properties;
    return clInitLayer(count, target, count_out, table_out);
}

// What the layer holds lasts as long as the process, since the library is never unloaded.
CLCSPV_API cl_int CL_API_CALL clDeinitLayer(void)
{
    is_in_use = false;
    return CL_SUCCESS;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
