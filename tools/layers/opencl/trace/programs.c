#include "layers/opencl/trace/programs.h"

#include "layers/opencl/spirv/front_end.h"
#include "layers/opencl/trace/devices.h"
#include "layers/opencl/trace/leftovers.h"

static const char *status_name(const struct build *build)
{
    return build->status != CL_BUILD_SUCCESS ? "failed" : build->inner ? "built" : "compiled";
}

static void write_macros(struct json *j, const struct build *build)
{
    json_begin_array(j, "macros");
    for (const char *at = build->identity.macros; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
        char macro[sizeof build->identity.macros];
        snprintf(macro, sizeof macro, "%.*s", (int)strcspn(at, " "), at);
        if (build->made_by != BY_SPIRV || !starts_with(macro, "cl") || is_announced(macro))
            json_text(j, NULL, macro);
    }
    json_end_array(j);
}

void trace_build(const struct program *program, struct build *build)
{
    static const char *const origins[] = {
        [FROM_SOURCE] = "source", [FROM_IL] = "IL", [FROM_BINARY] = "binary", [FROM_LINK] = "link"};
    static const char *const roads[] = {
        [NOT_MADE] = "", [BY_SPIRV] = "spirv", [BY_SOURCE] = "source", [BY_FALLBACK] = "fallback"};
    if (!is_tracing() || build->status == CL_BUILD_NONE)
        return;
    build->trace_id = new_trace_id();
    struct trace_id device = device_id(build->device);
    struct trace_line line;
    if (!begin_line(&line, "program"))
        return;
    struct json *j = &line.json;
    json_text(j, "id", build->trace_id.text);
    json_text(j, "device", device.text);
    json_text(j, "from", origins[program->origin]);
    json_text(j, "status", status_name(build));
    json_text(j, "source", build->identity.source.text);
    json_text(j, "options", build->identity.options.text);
    write_macros(j, build);
    json_text(j, "road", roads[build->made_by]);
    trace_builtins(j, build->made_by != BY_FALLBACK, &build->losses);
    if (build->inner)
        write_leftovers(j, "kernels", build);
    end_line(&line);
}

void trace_foreign_binaries(cl_uint count, const cl_device_id *devices, const clcspv_log *losses)
{
    for (cl_uint i = 0; is_tracing() && i < count; i++) {
        struct trace_id device = device_id(devices[i]);
        struct trace_line line;
        if (!begin_line(&line, "program"))
            return;
        json_text(&line.json, "id", new_trace_id().text);
        json_text(&line.json, "device", device.text);
        json_text(&line.json, "from", "foreign binary");
        trace_builtins(&line.json, false, losses);
        end_line(&line);
    }
}
