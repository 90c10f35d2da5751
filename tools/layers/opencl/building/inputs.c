// Gathers the inputs of clLinkProgram for each device.
#include "layers/opencl/building/call.h"
#include "layers/opencl/building/units.h"
#include "layers/opencl/workarounds.h"
#include "toolchain/disguise.h"

#include <stdlib.h>

enum { LINKABLE = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT | CL_PROGRAM_BINARY_TYPE_LIBRARY };
// A link uses these options, which permit cheaper code, only if every input was compiled with them. For any other
// option one input is enough.
enum { PERMISSIONS = RELAXED_MATH | FLUSH_SUBNORMALS | TAKES_LINK_OPTIONS };

struct gathering {
    cl_context context;
    struct build *build;
    clcspv_input *modules;
    cl_uint found, module_count;
    unsigned given, allowed; // of PERMISSIONS: by the link's options, and by every input so far
    bool has_source, is_whole;
};

static void gather_own(struct gathering *g, const struct build *input)
{
    struct build *build = g->build;
    struct bytes copy = {0};
    if (input->module.size) {
        g->is_whole &= copy_bytes(&copy, input->module.data, input->module.size);
        g->modules[g->module_count++] = (clcspv_input){copy.data, copy.size, NULL};
    }
    g->has_source |= input->units.size != 0;
    g->is_whole &= input->units.size ? append_bytes(&build->units, input->units.data, input->units.size)
                                     : add_unit(&build->units, &(struct unit){UNIT_IL, .text = input->module});
    bool is_open = input->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT || input->flags & TAKES_LINK_OPTIONS;
    g->allowed &= input->flags | (is_open ? g->given : 0);
    build->flags |= input->flags & (ROUNDED_DIVISION | UNIFORM_GROUPS | UNOPTIMISED);
    identify_part(&build->identity, &input->identity);
    build->language = input->language > build->language ? input->language : build->language;
    g->found++;
}

// PoCL 7.1 gives no binary of an object that was loaded, but does of a library that is made of that object
// (test_an_object_made_without_the_layer_links_with_ours).
static cl_int read_foreign(cl_context context, cl_device_id device, cl_program input, struct bytes *object)
{
    cl_int status = read_native_binary(input, device, object);
    cl_program library = status == CL_INVALID_PROGRAM ? next.clLinkProgram(context, 1, &device, "-create-library", 1,
                                                                           &input, NULL, NULL, &status)
                                                      : NULL;
    if (library && status == CL_SUCCESS)
        status = read_native_binary(library, device, object);
    if (library)
        next.clReleaseProgram(library);
    return status;
}

static cl_int gather_foreign(struct gathering *g, cl_program input)
{
    struct unit unit = {.kind = UNIT_FOREIGN};
    cl_int status = read_foreign(g->context, g->build->device, input, &unit.object);
    if (unit.object.size) {
        g->is_whole &= add_unit(&g->build->units, &unit);
        g->allowed &= g->given;
        g->found++;
    }
    free(unit.object.data);
    return status == CL_INVALID_PROGRAM ? status : CL_SUCCESS;
}

static cl_int gather(struct gathering *g, cl_program input)
{
    struct program *program = find_program(input);
    if (!program)
        return gather_foreign(g, input);
    pthread_mutex_lock(&program->lock);
    const struct build *own = find_build(program, g->build->device);
    if (own && !program->building && own->type & LINKABLE)
        gather_own(g, own);
    pthread_mutex_unlock(&program->lock);
    return g->is_whole ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

// The translator may have taken a call of another unit's overloaded function for a builtin's, and left no trace of it.
static bool may_join(const struct gathering *g)
{
    if (!g->has_source || settings()->road != ANY_ROAD)
        return !g->has_source || settings()->road == SPIRV_ROAD;
    if (needs_workaround(g->build->device, AVOID_POINTER_BUILTINS))
        return true;
    for (cl_uint i = 0; g->module_count > 1 && i < g->module_count; i++) {
        if (exports_overloads((struct bytes){(char *)g->modules[i].data, g->modules[i].size})) {
            log_add(&g->build->log, "one of its parts exports an overloaded function");
            return false;
        }
    }
    return true;
}

static void join_modules(const struct call *call, const struct gathering *g)
{
    struct build *build = g->build;
    uint32_t *words = NULL;
    unsigned flags = call->options.create_library ? CLCSPV_JOIN_CREATE_LIBRARY : 0;
    clcspv_join(g->modules, g->module_count, flags, &words, &build->module.size, &build->log);
    build->module.data = (char *)words;
    build->has_modules = true;
}

// A device for which no input is compiled is passed over.
cl_int join_inputs(struct call *call, cl_uint count, const cl_program *inputs)
{
    clcspv_input *modules = calloc(count, sizeof *modules);
    cl_int status = modules ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    bool any = false;
    FOR_BUILDS (build, call) {
        if (status != CL_SUCCESS)
            break;
        unsigned given = build->flags & PERMISSIONS;
        struct gathering g = {
            call->program->context, build, modules, .given = given, RELAXED_MATH | FLUSH_SUBNORMALS | given,
            .is_whole = true};
        for (cl_uint i = 0; status == CL_SUCCESS && i < count; i++)
            status = gather(&g, inputs[i]);
        build->flags = (build->flags & ~(unsigned)PERMISSIONS) | g.allowed;
        any |= g.found != 0;
        if (!g.found)
            build->status = CL_BUILD_NONE;
        else if (g.found < count && status == CL_SUCCESS)
            status = CL_INVALID_OPERATION;
        else if (g.module_count == count && status == CL_SUCCESS && may_join(&g))
            join_modules(call, &g);
        // If every input is IL, the source road could only repeat the SPIR-V road.
        if (!g.has_source && g.module_count == count)
            clear_bytes(&build->units);
        while (g.module_count)
            free((void *)modules[--g.module_count].data);
    }
    free(modules);
    return any || status != CL_SUCCESS ? status : CL_INVALID_OPERATION;
}
