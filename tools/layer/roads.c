// Chooses the road for each build of a call.
#include "env/options.h"
#include "layer/call.h"
#include "layer/source/road.h"

#include <stdlib.h>

#define FOR_BUILDS(build, call)                                                                                        \
    for (struct build *build = (call)->builds; build < (call)->builds + (call)->count; build++)

void tell_of_failure(struct build *build, size_t from, const char *road)
{
    const char *said = clcspv_log_text(&build->log) + from;
    const char *line = strstr(said, "error");
    for (line = line ? line : said; line > said && line[-1] != '\n';)
        line--;
    if (session()->is_verbose && *line)
        tell("a program cannot take the %s road: %.*s", road, (int)strcspn(line, "\n"), line);
    build->log.length = from;
    if (build->log.text)
        build->log.text[from] = '\0';
}

void tell_of_fallback(struct build *build)
{
    static const char notice[] = "the layer could not build a program, which now has the driver's own builtins";
    warn("%s; --verbose says why", notice);
    log_add(&build->log, "clcspv: warning: %s", notice);
}

static bool compile_to_module(const struct call *call, const char *folder, struct build *build)
{
    enum road road = session()->road;
    if (road == SOURCE_ROAD && !session()->fault)
        return false;
    if (device_spirv_minor(build->device) < 0) {
        log_add(&build->log, "the device takes no SPIR-V");
        return false;
    }
    if (!compile_for_device(call->program->text, &call->options, folder, build))
        return false;
    if (keep_hint_signs(call->program->text, &call->options, folder, build) || road == SPIRV_ROAD)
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

static bool link_whole(cl_context context, struct build *build, const void *vendor, struct handover *result)
{
    return is_resolved(build) && link_module_for_device(context, build, build->module, vendor, true, result);
}

static void take_spirv_road(struct call *call)
{
    if (call->status == CL_SUCCESS && call->program->origin == FROM_SOURCE)
        compile_sources(call);
    FOR_BUILDS (build, call)
        if (build->status == CL_BUILD_IN_PROGRESS && (call->status != CL_SUCCESS || !build->module.size))
            build->status = CL_BUILD_ERROR;
    if (call->status == CL_SUCCESS && call->step != COMPILE && !call->options.create_library)
        call->status =
            make_executables(call->program->context, call->builds, call->count, link_whole, call->options.vendor);
    FOR_BUILDS (build, call) {
        // The source is kept only for a later link, which may need the other road.
        if (build->inner)
            clear_bytes(&build->units);
        if (build->status != CL_BUILD_IN_PROGRESS)
            continue;
        build->status = CL_BUILD_SUCCESS;
        build->type = call->step == COMPILE ? CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT : CL_PROGRAM_BINARY_TYPE_LIBRARY;
    }
}

// What came as a binary or from a link without a module has only the one road.
static bool may_take_source_road(const struct call *call, const struct build *build)
{
    bool has_choice = call->program->origin == FROM_SOURCE || build->had_module;
    // The driver would build it as for a device without double, which is not what the application was told.
    if (build->status == CL_BUILD_ERROR && mentions_double(build->units) && emulates_double(build->device))
        return false;
    return build->status == CL_BUILD_ERROR && build->units.size && !session()->fault && !call->options.is_malformed &&
           (session()->road != SPIRV_ROAD || !has_choice);
}

// Unasked, only a program's own trouble is a reason: not a bad target, a forced road or a switch that a device cannot
// take.
static bool may_fall_back(const struct call *call)
{
    const struct session *s = session();
    bool is_possible = s->road == ANY_ROAD && !s->fault;
    FOR_BUILDS (build, call) {
        bool needs_double = is_possible && (s->options->link.correctly_rounded || s->options->link.soft_double);
        is_possible = is_possible && (!needs_double || device_has_extension(build->device, "cl_khr_fp64"));
    }
    return is_possible || s->may_fall_back;
}

static void take_source_road(struct call *call)
{
    // Clang's or the linker's account of a fault is often clearer than the driver's.
    char **reasons = calloc(call->count, sizeof *reasons);
    bool any = false;
    FOR_BUILDS (build, call) {
        if (!reasons || !may_take_source_road(call, build))
            continue;
        reasons[build - call->builds] =
            device_spirv_minor(build->device) >= 0 ? strdup(clcspv_log_text(&build->log)) : NULL;
        tell_of_failure(build, 0, "SPIR-V");
        if (build->module.size)
            clear_bytes(&build->native);
        clear_bytes(&build->module);
        build->status = CL_BUILD_IN_PROGRESS;
        any = true;
    }
    cl_context context = call->program->context;
    if (any)
        call->status = call->step == COMPILE
                           ? compile_units(context, call->builds, call->count, may_fall_back(call))
                           : build_units(context, call->builds, call->count, &call->options, may_fall_back(call));
    for (cl_uint i = 0; reasons && i < call->count; i++) {
        if (call->builds[i].status == CL_BUILD_ERROR && reasons[i] && *reasons[i]) {
            log_add(&call->builds[i].log, "clcspv: the SPIR-V road failed too:");
            log_add_text(&call->builds[i].log, reasons[i]);
        }
        free(reasons[i]);
    }
    free(reasons);
}

static bool copy_program(cl_context context, struct build *build, const void *data, struct handover *result)
{
    (void)context;
    const struct program *program = data;
    struct bytes code = program->origin == FROM_IL ? build->module : program->text;
    *result = (struct handover){
        .options = strdup(build->options), .is_source = program->origin == FROM_SOURCE, .is_fallback = true};
    return result->options && copy_bytes(&result->code, code.data, code.size);
}

// For the builds that the source road, which falls back by itself, has not tried.
static void fall_back(struct call *call)
{
    const struct session *s = session();
    enum origin origin = call->program->origin;
    bool is_untried = origin == FROM_IL || (origin == FROM_SOURCE && (s->road == SPIRV_ROAD || s->fault));
    if (!is_untried || call->step != BUILD || (call->status == CL_INVALID_BUILD_OPTIONS && !s->may_fall_back) ||
        !may_fall_back(call))
        return;
    bool any = false;
    FOR_BUILDS (build, call) {
        any |= build->status == CL_BUILD_ERROR;
        build->status = build->status == CL_BUILD_ERROR ? CL_BUILD_IN_PROGRESS : build->status;
    }
    if (any)
        call->status = make_executables(call->program->context, call->builds, call->count, copy_program, call->program);
}

static void tell_of_road(const struct build *build)
{
    char *name = device_text(build->device, CL_DEVICE_NAME, NULL);
    char kernels[256] = "";
    if (build->inner && next.clGetProgramInfo(build->inner, CL_PROGRAM_KERNEL_NAMES, sizeof kernels, kernels, NULL))
        *kernels = '\0';
    tell("%s: a program%s%s takes the %s road", name ? name : "the device", *kernels ? " with " : "", kernels,
         build->module.size ? "SPIR-V" : "source");
    free(name);
}

static void tell_of_soft_double(struct build *build)
{
    struct bytes said = {build->log.text, build->log.length};
    if (build->status == CL_BUILD_ERROR && mentions_double(said) && !session()->fault &&
        !session()->options->link.soft_double && !device_has_extension(build->device, "cl_khr_fp64") &&
        !strstr(said.data, "--soft-double"))
        log_add(&build->log, "clcspv: the device has no double; `clcspv run --soft-double` does that in software");
}

void take_roads(struct call *call)
{
    const struct session *s = session();
    struct unit unit = {UNIT_SOURCE, call->program->text, .headers = call->headers};
    FOR_BUILDS (build, call) {
        unit.options = (struct bytes){build->options, strlen(build->options)};
        if (call->program->origin == FROM_SOURCE && !add_unit(&build->units, &unit)) {
            call->status = CL_OUT_OF_HOST_MEMORY;
            return;
        }
        build->had_module |= build->module.size != 0;
    }
    take_spirv_road(call);
    take_source_road(call);
    FOR_BUILDS (build, call) {
        if (build->status == CL_BUILD_ERROR && s->fault) {
            log_add(&build->log, "the clcspv layer has no target:");
            log_add_text(&build->log, s->fault);
        }
    }
    fall_back(call);
    FOR_BUILDS (build, call)
        tell_of_soft_double(build);
    FOR_BUILDS (build, call)
        if (s->is_verbose && build->status == CL_BUILD_SUCCESS && (build->module.size || build->units.size))
            tell_of_road(build);
}
