#include "layers/opencl/spirv/road.h"

#include "layers/opencl/building/headers.h"
#include "layers/opencl/spirv/front_end.h"
#include "layers/opencl/spirv/linking.h"

static bool compile_to_module(const struct call *call, const char *folder, struct build *build)
{
    if (device_spirv_minor(build->device) < 0) {
        log_add(&build->log, "the device takes no SPIR-V");
        return false;
    }
    if (!compile_for_device(call->program->text, &call->options, folder, build))
        return false;
    if (keep_hint_signs(call->program->text, &call->options, folder, build) || settings()->road == SPIRV_ROAD)
        return true;
    log_add(&build->log, "SPIR-V would lose the sign of a kernel's vec_type_hint");
    clear_bytes(&build->module);
    return false;
}

static void compile_sources(struct call *call)
{
    char *folder = call->headers.size ? write_headers(call->headers, &call->builds->log) : NULL;
    FOR_BUILDS (build, call)
        if ((call->headers.size && !folder) || !compile_to_module(call, folder, build))
            build->status = CL_BUILD_ERROR;
    remove_headers(folder);
}

// Whether the build's module has all that it imports, but for builtins.
static bool is_resolved(struct build *build)
{
    uint32_t *words = NULL;
    size_t size = 0;
    clcspv_input input = {build->module.data, build->module.size, "the program"};
    bool resolved = clcspv_join(&input, 1, 0, &words, &size, &build->log) == CLCSPV_OK;
    clcspv_free(words);
    return resolved;
}

static bool link_whole(cl_context context, struct build *build, const void *vendor, struct prepared *result)
{
    return is_resolved(build) && link_module_for_device(context, build, build->module, vendor, true, result);
}

cl_int take_spirv_road(struct call *call)
{
    cl_int status = call->status;
    if (status == CL_SUCCESS && call->program->origin == FROM_SOURCE)
        compile_sources(call);
    if (status == CL_SUCCESS && call->step != COMPILE && !call->options.create_library)
        status = make_executables(call->program->context, call->builds, call->count, link_whole, call->options.vendor);
    FOR_BUILDS (build, call) {
        // Only a later link could need the source, for the other road.
        if (build->inner)
            clear_bytes(&build->units);
        if (build->status != CL_BUILD_IN_PROGRESS)
            continue;
        build->status = status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
        if (status == CL_SUCCESS)
            build->type =
                call->step == COMPILE ? CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT : CL_PROGRAM_BINARY_TYPE_LIBRARY;
    }
    return status;
}
