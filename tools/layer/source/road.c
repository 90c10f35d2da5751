#include "layer/source/road.h"

#include "layer/source/rewrite.h"

#include <stdlib.h>

static struct unit first_unit(const struct build *build)
{
    struct unit unit = {0};
    take_unit(&(struct bytes){build->units.data, build->units.size}, &unit);
    return unit;
}

// Returns NULL after a failure. The build's log gets the driver's.
static cl_program take_object(struct build *build, cl_program object, cl_int status)
{
    if (object)
        take_driver_log(build, object, true);
    if (object && status != CL_SUCCESS)
        next.clReleaseProgram(object);
    return status == CL_SUCCESS ? object : NULL;
}

static cl_program compile_source(cl_context context, struct build *build, const struct unit *unit, bool may_fall_back,
                                 bool *fell_back, cl_int *status)
{
    struct handover source = {0};
    size_t said = build->log.length;
    *status = CL_COMPILE_PROGRAM_FAILURE;
    cl_program object = rewrite_unit(context, build, unit, false, &source)
                            ? compile_text(context, build->device, &source, unit->headers, status)
                            : NULL;
    object = take_object(build, object, *status);
    release_handover(&source);
    *fell_back = !object && may_fall_back;
    if (!*fell_back)
        return object;
    tell_of_failure(build, said, "source");
    source = (struct handover){unit->text, .options = unit->options.data};
    object = compile_text(context, build->device, &source, unit->headers, status);
    object = take_object(build, object, *status);
    if (object)
        tell_of_fallback(build);
    return object;
}

static cl_program compile_il(cl_context context, struct build *build, const struct unit *unit, cl_int *status)
{
    struct handover linked = {0};
    *status = CL_COMPILE_PROGRAM_FAILURE;
    cl_program object = link_module_for_device(context, build, unit->text, "", false, &linked)
                            ? create_from_il(context, build->device, linked.code, status)
                            : NULL;
    if (object)
        *status = next.clCompileProgram(object, 1, &build->device, linked.options, 0, NULL, NULL, NULL, NULL);
    release_handover(&linked);
    return take_object(build, object, *status);
}

cl_int compile_units(cl_context context, struct build *builds, cl_uint count, bool may_fall_back)
{
    cl_int result = CL_SUCCESS;
    for (struct build *build = builds; build < builds + count; build++) {
        if (build->status != CL_BUILD_IN_PROGRESS)
            continue;
        struct unit unit = first_unit(build);
        bool fell_back = false;
        cl_int status = CL_SUCCESS;
        cl_program object = compile_source(context, build, &unit, may_fall_back, &fell_back, &status);
        if (status == CL_INVALID_COMPILER_OPTIONS || status == CL_INVALID_BUILD_OPTIONS)
            result = CL_INVALID_BUILD_OPTIONS;
        build->status = CL_BUILD_ERROR;
        if (!object)
            continue;
        // Without the object, the unit is compiled again when it is linked.
        read_native_binary(object, build->device, &unit.object);
        next.clReleaseProgram(object);
        unit.kind = fell_back && unit.object.size ? UNIT_FOREIGN : UNIT_SOURCE;
        unit.flags = build->flags;
        struct bytes units = {0};
        if (add_unit(&units, &unit)) {
            build->status = CL_BUILD_SUCCESS;
            build->type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
        }
        free(unit.object.data);
        free(build->units.data);
        build->units = units;
    }
    return result;
}

// An object is made again for another target, and for the math options of the link.
static cl_program object_for(cl_context context, struct build *build, const struct unit *unit, bool may_fall_back)
{
    cl_int status = CL_SUCCESS;
    if (unit->kind == UNIT_IL)
        return compile_il(context, build, unit, &status);
    bool fits =
        unit->is_current && !((unit->flags ^ build->flags) & (RELAXED_MATH | ROUNDED_DIVISION | FLUSH_SUBNORMALS));
    cl_program object = NULL;
    if (unit->object.size && (fits || unit->kind == UNIT_FOREIGN))
        object = create_from_binary(context, build->device, unit->object);
    bool fell_back = false;
    return object || unit->kind == UNIT_FOREIGN
               ? object
               : compile_source(context, build, unit, may_fall_back, &fell_back, &status);
}

static cl_int link_units(cl_context context, struct build *build, const struct build_options *options,
                         bool may_fall_back)
{
    struct unit unit;
    cl_uint count = 0;
    for (struct bytes rest = build->units; take_unit(&rest, &unit);)
        count++;
    cl_program *objects = calloc(count + 1, sizeof(void *));
    cl_uint made = 0;
    for (struct bytes rest = build->units; objects && take_unit(&rest, &unit); made++)
        if (!(objects[made] = object_for(context, build, &unit, may_fall_back)))
            break;
    cl_int status = CL_LINK_PROGRAM_FAILURE;
    cl_program linked = made == count ? next.clLinkProgram(context, 1, &build->device, options->for_linker, count,
                                                           objects, NULL, NULL, &status)
                                      : NULL;
    build->status = CL_BUILD_ERROR;
    linked = take_object(build, linked, status);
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

// Whether clBuildProgram can do it all.
static bool is_one_text(const struct build *build)
{
    struct bytes rest = build->units;
    struct unit unit;
    return take_unit(&rest, &unit) && !rest.size && unit.kind == UNIT_SOURCE && !unit.object.size && !unit.headers.size;
}

static bool rewrite_whole(cl_context context, struct build *build, const void *data, struct handover *result)
{
    (void)data;
    struct unit unit = first_unit(build);
    return rewrite_unit(context, build, &unit, true, result);
}

static bool copy_whole(cl_context context, struct build *build, const void *data, struct handover *result)
{
    (void)context, (void)data;
    struct unit unit = first_unit(build);
    *result = (struct handover){.options = strdup(unit.options.data), .is_source = true, .is_fallback = true};
    return result->options && copy_bytes(&result->code, unit.text.data, unit.text.size);
}

cl_int build_units(cl_context context, struct build *builds, cl_uint count, const struct build_options *options,
                   bool may_fall_back)
{
    cl_int result = CL_SUCCESS;
    for (struct build *build = builds; build < builds + count; build++) {
        if (build->status == CL_BUILD_IN_PROGRESS && build->native.size)
            load_native(context, build, options->exact);
        if (build->status != CL_BUILD_IN_PROGRESS)
            continue;
        if ((options->create_library || !is_one_text(build)) &&
            link_units(context, build, options, may_fall_back) != CL_SUCCESS)
            result = CL_INVALID_BUILD_OPTIONS;
    }
    cl_int status = make_executables(context, builds, count, rewrite_whole, NULL);
    bool retries = false;
    for (struct build *build = builds; may_fall_back && build < builds + count; build++) {
        if (build->status == CL_BUILD_ERROR && !build->module.size && !options->create_library && is_one_text(build)) {
            tell_of_failure(build, 0, "source");
            build->status = CL_BUILD_IN_PROGRESS;
            retries = true;
        }
    }
    status = retries ? make_executables(context, builds, count, copy_whole, NULL) : status;
    return result == CL_SUCCESS ? status : result;
}
