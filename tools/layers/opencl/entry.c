// The OpenCL loader layer: the functions that the loader calls, and the calls that concern no program.
//
//   objects/    programs, their binaries and their kernels, as the application sees them
//   building/   clBuildProgram and its kin, which try the two roads and then the fallback
//   spirv/      the SPIR-V road: our Clang compiles the program, and the builtins are linked in
//   source/     the source road: the driver compiles the program, behind our builtins as OpenCL C
//   trace/      what --trace records
#include "layers/opencl/building/forks.h"
#include "layers/opencl/hooks.h"
#include "layers/opencl/objects/program.h"
#include "layers/opencl/soft_double.h"
#include "layers/shared/policy.h"

#include <stdlib.h>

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
        lose_layer("this OpenCL loader is too old for the layer, so programs get the driver's own builtins");
        return CL_INVALID_VALUE;
    }
    if (is_in_use) {
        // A loader that lists the layer twice offers the layer's own table. Any other table is a second loader's, which
        // the layer cannot serve, since it has only one `next`.
        if (target->clBuildProgram != table.clBuildProgram)
            lose_layer("the layer is in use already; if the process has a second OpenCL loader, that one goes without");
        return CL_INVALID_OPERATION;
    }
    *count_out = count < known ? count : (cl_uint)known;
    memcpy(&next, target, *count_out * sizeof(void *));
    table = next;
    table.clGetDeviceInfo = get_device_info;
    table.clGetExtensionFunctionAddress = get_extension;
    table.clGetExtensionFunctionAddressForPlatform = get_platform_extension;
    hook_programs(&table);
    hook_binaries(&table);
    hook_specialisation(&table);
    hook_queries(&table);
    hook_kernels(&table);
    hook_building(&table);
    hook_trace(&table);
    *table_out = &table;
    is_in_use = true;
    note_first_process();
    note_arrival();
    return CL_SUCCESS;
}

// Khronos' loader calls this and clDeinitLayer from v2026.05.29 on. No property is defined yet.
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
