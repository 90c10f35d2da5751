// Records the devices and the shaders of a Vulkan program. Draws and dispatches are not traced.
#include "api/library.h"
#include "common/digest.h"
#include "env/glsl.h"
#include "layers/vulkan/layer.h"

void trace_device(struct device *device)
{
    struct trace_line line;
    if (!begin_line(&line, "device"))
        return;
    device->trace_id = new_trace_id();
    char driver[16];
    snprintf(driver, sizeof driver, "%#x", device->properties.driverVersion);
    json_text(&line.json, "id", device->trace_id.text);
    json_text(&line.json, "name", device->properties.deviceName);
    json_text(&line.json, "driver", driver);
    end_line(&line);
}

struct job {
    const void *code;
    size_t size;
    struct json *json;
};

// What the device check leaves native is exact, so only the lists of the target and the profile count.
static void list_native_builtins(struct context *c, void *argument)
{
    const struct job *job = argument;
    struct module m;
    module_read(c, &m, job->code, job->size, CLCSPV_BAD_MODULE);
    struct link_options link = options_in_force(session()->options);
    if (!link.strict_arithmetic)
        json_text(job->json, NULL, "arithmetic");
    bool is_listed[BUILTIN_LIMIT] = {false};
    FOR_INSTRUCTIONS (inst, m.section_end[SECTION_GLOBALS], m.end) {
        const struct glsl_row *row = module_is_glsl_call(&m, inst) ? glsl_row(inst[4]) : NULL;
        const struct builtin_row *builtin = row ? extended_builtin(row->builtin) : NULL;
        if (!builtin || !builtin->takes_floats || is_listed[row->builtin] ||
            !is_on_native_list(&link, &session()->libraries[1]->library.native, row->builtin,
                               module_shape(&m, inst[1])))
            continue;
        is_listed[row->builtin] = true;
        json_text(job->json, NULL, builtin->source);
    }
}

void trace_shader(const struct device *device, const void *code, size_t size, const struct outcome *outcome)
{
    static const char *const stages[STAGE_COUNT] = {[COMPUTE_STAGE] = "compute",
                                                    [VERTEX_STAGE] = "vertex",
                                                    [FRAGMENT_STAGE] = "fragment",
                                                    [OTHER_STAGES] = "other"};
    if (!is_tracing())
        return;
    struct digest digest = digest_of(code, size);
    struct trace_line line;
    if (!is_first_time("%s %s", device->trace_id.text, digest.text) || !begin_line(&line, "shader"))
        return;
    struct json *j = &line.json;
    json_text(j, "device", device->trace_id.text);
    json_text(j, "source", digest.text);
    json_count(j, "size", size);
    json_text(j, "stage", stages[outcome->stage]);
    trace_builtins(j, outcome->is_linked, &outcome->losses);
    json_begin_array(j, "left");
    for (unsigned bit = 0; leftover_name(bit); bit++)
        if (outcome->leftovers >> bit & 1)
            json_text(j, NULL, leftover_name(bit));
    if (outcome->is_linked)
        run_job(NULL, list_native_builtins, &(struct job){code, size, j});
    json_end_array(j);
    end_line(&line);
}
