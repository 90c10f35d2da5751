#include "layers/opencl/source/road.h"

#include "layers/opencl/source/rewrite.h"
#include "layers/opencl/spirv/linking.h"

#include <stdlib.h>

// A build without units is taken as one unit of IL.
static struct unit first_unit(const struct build *build)
{
    struct unit unit = {UNIT_IL, build->module, .options = {build->options, strlen(build->options)}};
    take_unit(&(struct bytes){build->units.data, build->units.size}, &unit);
    return unit;
}

struct job {
    const struct call *call;
    bool with_builtins;
};

// `is_whole` says that the unit is to be built, and not only compiled.
static bool prepare_unit(const struct job *job, struct build *build, const struct unit *unit, bool is_whole,
                         struct prepared *result)
{
    cl_context context = job->call->program->context;
    if (job->with_builtins)
        return unit->kind == UNIT_IL ? link_module_for_device(context, build, unit->text, "", is_whole, result)
                                     : rewrite_unit(context, build, unit, is_whole, result);
    *result = (struct prepared){.options = strdup(unit->options.data), .is_source = unit->kind != UNIT_IL};
    return result->options && copy_bytes(&result->code, unit->text.data, unit->text.size);
}

// Adds the driver's log to the build's. Releases the program, and returns NULL, if `status` is a failure.
static cl_program take_result(struct build *build, cl_program program, cl_int status)
{
    if (program)
        take_driver_log(build, program, true);
    if (program && status != CL_SUCCESS)
        next.clReleaseProgram(program);
    return status == CL_SUCCESS ? program : NULL;
}

static cl_program compile_unit(const struct job *job, struct build *build, const struct unit *unit, cl_int *status)
{
    cl_context context = job->call->program->context;
    struct prepared prepared = {0};
    cl_program object = NULL;
    *status = CL_COMPILE_PROGRAM_FAILURE;
    if (prepare_unit(job, build, unit, false, &prepared))
        object = prepared.is_source ? compile_text(context, build->device, &prepared, unit->headers, status)
                                    : create_from_il(context, build->device, prepared.code, status);
    if (object && !prepared.is_source)
        *status = next.clCompileProgram(object, 1, &build->device, prepared.options, 0, NULL, NULL, NULL, NULL);
    release_prepared(&prepared);
    return take_result(build, object, *status);
}

// clCompileProgram: the build's one unit gets its object. If the driver gives no binary of that object, or if a promise
// was lost, a link compiles the unit again.
static cl_int compile_build(const struct job *job, struct build *build)
{
    struct unit unit = first_unit(build);
    cl_int status = CL_SUCCESS;
    cl_program object = compile_unit(job, build, &unit, &status);
    build->status = CL_BUILD_ERROR;
    if (!object)
        return status == CL_INVALID_COMPILER_OPTIONS || status == CL_INVALID_BUILD_OPTIONS ? CL_INVALID_BUILD_OPTIONS
                                                                                           : CL_SUCCESS;
    unit.object = (struct bytes){0};
    if (!build->losses.length)
        read_native_binary(object, build->device, &unit.object);
    next.clReleaseProgram(object);
    unit.kind = !job->with_builtins && unit.object.size ? UNIT_FOREIGN : UNIT_SOURCE;
    unit.flags = build->flags;
    struct bytes units = {0};
    if (add_unit(&units, &unit)) {
        build->status = CL_BUILD_SUCCESS;
        build->type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    }
    free(unit.object.data);
    free(build->units.data);
    build->units = units;
    return CL_SUCCESS;
}

// A unit is compiled again for another target, and for the math options of the link.
static cl_program object_for(const struct job *job, struct build *build, const struct unit *unit)
{
    bool is_foreign = unit->kind == UNIT_FOREIGN;
    bool fits =
        unit->is_current && !((unit->flags ^ build->flags) & (RELAXED_MATH | ROUNDED_DIVISION | FLUSH_SUBNORMALS));
    cl_program object = NULL;
    if (unit->object.size && (fits || is_foreign))
        object = create_from_binary(job->call->program->context, build->device, unit->object);
    if (is_foreign)
        log_add(&build->losses, "a program is linked with an object that has the driver's own builtins");
    cl_int status = CL_SUCCESS;
    return object || is_foreign ? object : compile_unit(job, build, unit, &status);
}

// Makes an executable. For a library it only checks that the units link, since the library keeps them.
static cl_int link_units(const struct job *job, struct build *build)
{
    const struct build_options *options = &job->call->options;
    struct unit unit;
    cl_uint count = 0;
    for (struct bytes rest = build->units; take_unit(&rest, &unit);)
        count++;
    cl_program *objects = calloc(count + 1, sizeof(void *));
    cl_uint made = 0;
    for (struct bytes rest = build->units; objects && take_unit(&rest, &unit); made++)
        if (!(objects[made] = object_for(job, build, &unit)))
            break;
    cl_int status = CL_LINK_PROGRAM_FAILURE;
    cl_program linked = made == count ? next.clLinkProgram(job->call->program->context, 1, &build->device,
                                                           options->for_linker, count, objects, NULL, NULL, &status)
                                      : NULL;
    build->status = CL_BUILD_ERROR;
    linked = take_result(build, linked, status);
    if (linked && options->create_library) {
        build->status = CL_BUILD_SUCCESS;
        build->type = CL_PROGRAM_BINARY_TYPE_LIBRARY;
    } else if (linked) {
        adopt_executable(build, linked);
    } else {
        log_add(&build->log, "the driver cannot link the program (OpenCL error %d)", status);
    }
    if (linked)
        next.clReleaseProgram(linked);
    while (made)
        next.clReleaseProgram(objects[--made]);
    free(objects);
    return status == CL_INVALID_LINKER_OPTIONS ? CL_INVALID_BUILD_OPTIONS : CL_SUCCESS;
}

static bool needs_link(const struct call *call, const struct build *build)
{
    return build->units.size && (call->options.create_library || !is_one_text(build->units));
}

static cl_int link_build(const struct job *job, struct build *build)
{
    if (build->native.size)
        load_native(job->call->program->context, build, job->call->options.exact);
    return build->inner ? CL_SUCCESS : link_units(job, build);
}

static bool prepare_whole(cl_context context, struct build *build, const void *job, struct prepared *result)
{
    (void)context;
    struct unit unit = first_unit(build);
    return prepare_unit(job, build, &unit, true, result);
}

cl_int build_from_units(struct call *call, bool with_builtins)
{
    const struct job job = {call, with_builtins};
    cl_int result = CL_SUCCESS;
    FOR_BUILDS (build, call) {
        cl_int status = build->status != CL_BUILD_IN_PROGRESS ? CL_SUCCESS
                        : call->step == COMPILE               ? compile_build(&job, build)
                        : needs_link(call, build)             ? link_build(&job, build)
                                                              : CL_SUCCESS;
        result = result == CL_SUCCESS ? status : result;
    }
    cl_int status = make_executables(call->program->context, call->builds, call->count, prepare_whole, &job);
    return result == CL_SUCCESS ? status : result;
}
