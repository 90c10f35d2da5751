// A build is a list of attempts: the SPIR-V road, the source road, and the fallback, in which the driver gets the
// program as it is. Each attempt takes the builds that have failed so far and that it applies to.
#include "env/options.h"
#include "layers/opencl/building/call.h"
#include "layers/opencl/soft_double.h"
#include "layers/opencl/source/road.h"
#include "layers/opencl/spirv/road.h"
#include "layers/shared/policy.h"

#include <stdlib.h>

#define FALLBACK_NOTICE "the layer could not build a program, which now has the driver's own builtins"

static bool may_take_spirv(const struct call *call, const struct build *build)
{
    return call->program->origin == FROM_SOURCE ? settings()->road != SOURCE_ROAD : build->module.size != 0;
}

// The driver would compile a source with doubles as for a device without them, which is not what the application was
// told.
static bool may_give_source(const struct call *call, const struct build *build)
{
    return build->units.size && !call->options.is_malformed &&
           !(mentions_double(build->units) && emulates_double(build->device));
}

// --road spirv does not bind a binary or a link that has only units.
static bool may_take_source(const struct call *call, const struct build *build)
{
    bool has_both_roads = call->program->origin == FROM_SOURCE || build->has_modules;
    return may_give_source(call, build) && !session()->fault && !(settings()->road == SPIRV_ROAD && has_both_roads);
}

static enum obstacle find_obstacle(const struct build *build)
{
    if (session()->fault)
        return BAD_SETTINGS;
    if (settings()->road != ANY_ROAD)
        return FORCED_ROAD;
    const struct link_options *link = &session()->options->link;
    bool needs_double = link->correctly_rounded || link->soft_double;
    return needs_double && !device_has_extension(build->device, "cl_khr_fp64") ? KERNEL_LACKS_DOUBLE : PROGRAM_ITSELF;
}

// The module of a link that has failed, or one with bad options, would fare no better without our builtins.
static bool may_give_up(const struct call *call, const struct build *build)
{
    bool may_give_module = !build->units.size && build->module.size && (call->step == BUILD || session()->fault) &&
                           call->status != CL_INVALID_BUILD_OPTIONS;
    return (may_give_source(call, build) || may_give_module) && may_fall_back(find_obstacle(build));
}

static cl_int take_source_road(struct call *call)
{
    return build_from_units(call, true);
}

static cl_int fall_back(struct call *call)
{
    return build_from_units(call, false);
}

static const struct attempt {
    enum made_by result;
    const char *road;
    bool (*applies)(const struct call *call, const struct build *build);
    // Sets the status of each build that is in progress. Returns a failure that is not a build's, such as bad options.
    cl_int (*run)(struct call *call);
} attempts[] = {
    {BY_SPIRV, "SPIR-V", may_take_spirv, take_spirv_road},
    {BY_SOURCE, "source", may_take_source, take_source_road},
    {BY_FALLBACK, NULL, may_give_up, fall_back},
};

static void tell_of_failure(const char *road, const char *log)
{
    const char *line = strstr(log, "error");
    for (line = line ? line : log; line > log && line[-1] != '\n';)
        line--;
    if (settings()->is_verbose && *line)
        tell("a program cannot take the %s road: %.*s", road, (int)strcspn(line, "\n"), line);
}

// What is kept of a build's attempts so far.
struct history {
    const struct attempt *last;
    clcspv_log spirv_log; // Clang's or the linker's account of a fault is often clearer than the driver's
};

static void begin_attempt(const struct attempt *attempt, struct build *build, struct history *history)
{
    if (attempt != attempts) {
        const struct attempt *failed = history->last ? history->last : attempts;
        tell_of_failure(failed->road, log_text(&build->log));
        if (failed == attempts && build->log.length && device_spirv_minor(build->device) >= 0)
            log_add_text(&history->spirv_log, build->log.text);
        clcspv_log_clear(&build->log);
        clcspv_log_clear(&build->losses);
        // A loaded binary belongs to the road that made it.
        if (build->module.size || attempt->result == BY_FALLBACK)
            clear_bytes(&build->native);
        if (build->units.size)
            clear_bytes(&build->module);
    }
    history->last = attempt;
    build->status = CL_BUILD_IN_PROGRESS;
}

static void tell_of_road(const struct build *build, const char *road)
{
    char *kernels = build->inner ? kernel_names(build->inner) : NULL;
    bool has_kernels = kernels && *kernels;
    tell("%s: a program%s%s takes the %s road", name_of(build->device).text, has_kernels ? " with " : "",
         has_kernels ? kernels : "", road);
    free(kernels);
}

// The policy may yet fail the build.
static void end_in_success(struct build *build, const struct attempt *attempt)
{
    if (attempt->result == BY_FALLBACK)
        log_add(&build->losses, FALLBACK_NOTICE "; --verbose says why");
    if (!accept_losses(&build->losses, &build->log)) {
        if (build->inner)
            next.clReleaseProgram(build->inner);
        build->inner = NULL;
        build->status = CL_BUILD_ERROR;
        build->type = CL_PROGRAM_BINARY_TYPE_NONE;
        return;
    }
    build->made_by = attempt->result;
    if (attempt->result == BY_FALLBACK)
        log_add(&build->log, "clcspv: warning: " FALLBACK_NOTICE);
    else if (settings()->is_verbose)
        tell_of_road(build, attempt->road);
}

static void explain_failure(struct build *build, const struct history *history)
{
    if (history->spirv_log.length) {
        log_add(&build->log, "clcspv: the SPIR-V road failed too:");
        log_add_text(&build->log, history->spirv_log.text);
    }
    struct bytes said = {build->log.text, build->log.length};
    if (session()->fault) {
        log_add(&build->log, "the clcspv layer has no target:");
        log_add_text(&build->log, session()->fault);
    } else if (mentions_double(said) && !session()->options->link.soft_double &&
               !device_has_extension(build->device, "cl_khr_fp64") && !strstr(said.data, "--soft-double")) {
        log_add(&build->log, "clcspv: the device has no double; `clcspv run --soft-double` does that in software");
    }
}

void make_attempts(struct call *call)
{
    struct history *histories = calloc(call->count, sizeof *histories);
    if (!histories) {
        call->status = CL_OUT_OF_HOST_MEMORY;
        return;
    }
    FOR_BUILDS (build, call)
        build->status = build->status == CL_BUILD_IN_PROGRESS ? CL_BUILD_ERROR : build->status;
    for (const struct attempt *attempt = attempts; attempt < attempts + COUNT_OF(attempts); attempt++) {
        bool has_work = false;
        FOR_BUILDS (build, call) {
            if (build->status == CL_BUILD_ERROR && attempt->applies(call, build)) {
                begin_attempt(attempt, build, &histories[build - call->builds]);
                has_work = true;
            }
        }
        call->status = has_work ? attempt->run(call) : call->status;
    }
    FOR_BUILDS (build, call) {
        struct history *history = &histories[build - call->builds];
        if (build->status == CL_BUILD_SUCCESS && history->last)
            end_in_success(build, history->last);
        if (build->status == CL_BUILD_ERROR)
            explain_failure(build, history);
        free(history->spirv_log.text);
    }
    free(histories);
}
