// Links one shader for a device, or says why not.
#include "api/library.h"
#include "layers/vulkan/layer.h"
#include "passes/order.h"

#include <stdlib.h>

struct job {
    const struct device *device;
    const void *code;
    size_t size;
    struct bytes linked;
    bool has_double;
    struct outcome outcome;
};

static enum stage stage_of(const struct module *m)
{
    enum stage common = STAGE_COUNT;
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint)
            continue;
        enum stage stage = inst[1] == SpvExecutionModelGLCompute  ? COMPUTE_STAGE
                           : inst[1] == SpvExecutionModelVertex   ? VERTEX_STAGE
                           : inst[1] == SpvExecutionModelFragment ? FRAGMENT_STAGE
                                                                  : OTHER_STAGES;
        common = common == STAGE_COUNT || common == stage ? stage : OTHER_STAGES;
    }
    return common == STAGE_COUNT ? OTHER_STAGES : common;
}

static void check_features(struct context *c, const struct device *device, const struct module *given,
                           const struct module *linked)
{
    const struct {
        uint32_t capability;
        const char *feature;
        VkBool32 is_enabled;
    } needs[] = {{SpvCapabilityFloat64, "shaderFloat64", device->features.shaderFloat64},
                 {SpvCapabilityInt64, "shaderInt64", device->features.shaderInt64},
                 {SpvCapabilityInt16, "shaderInt16", device->features.shaderInt16}};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (!needs[i].is_enabled && module_has_capability(linked, needs[i].capability) &&
            !module_has_capability(given, needs[i].capability))
            fail(c, CLCSPV_DEVICE_LACKS, "ours need %s, which %s lacks", needs[i].feature,
                 device->properties.deviceName);
}

static void run_link(struct context *c, void *argument)
{
    struct job *job = argument;
    struct module given;
    module_read(c, &given, job->code, job->size, CLCSPV_BAD_MODULE);
    job->has_double = module_has_capability(&given, SpvCapabilityFloat64);
    job->outcome.stage = stage_of(&given);
    job->outcome.leftovers = find_leftovers(c, &given);
    const struct choice *choice = &job->device->choices[job->outcome.stage];
    if (!given.is_shader)
        fail(c, CLCSPV_UNSUPPORTED, "it is an OpenCL kernel");
    if (job->has_double && !job->device->features.shaderFloat64 && !job->device->emulates_double)
        fail(c, CLCSPV_DEVICE_LACKS,
             "it has a double, and the device has no shaderFloat64; --soft-double does without");
    if (!choice->options)
        fail_for_memory(c);
    struct words words =
        link_module(c, &(struct link_inputs){&choice->library->library, .options = choice->options}, &given);
    struct module linked;
    module_read_words(c, &linked, words);
    check_features(c, job->device, &given, &linked);
    uint32_t *copy = NULL;
    export_words(c, words, &copy, &job->linked.size);
    job->linked.data = (char *)copy;
}

// The linker's notes are of builtins that it leaves to the driver. They lose their place in the shader, so that each
// is said once however many shaders a program has.
static void add_notes(clcspv_log *losses, const char *text)
{
    for (const char *note; (note = strstr(text, "note: ")); text = note + strcspn(note, "\n"))
        log_add(losses, "%.*s", (int)strcspn(note, "\n"), note);
}

// Returns whether the driver may get the shader as it is. Under --soft-double that shader may have a type that the
// driver lacks.
static bool fall_back(struct job *job, enum obstacle obstacle, const char *reason)
{
    int length = (int)strcspn(reason, "\n");
    bool may = may_fall_back(obstacle) && !(job->has_double && job->device->emulates_double);
    if (may)
        log_add(&job->outcome.losses, "a shader keeps the driver's own builtins: %.*s", length, reason);
    else if (is_first_time("failed: %s", reason))
        tell("error: a shader cannot be built: %.*s", length, reason);
    return may;
}

// Returns whether the shader is linked, or may do without.
static bool try_link(struct job *job)
{
    if (session()->fault)
        return fall_back(job, BAD_SETTINGS, session()->fault);
    clcspv_log log = {0};
    clcspv_result result = run_job(&log, run_link, job);
    job->outcome.is_linked = result == CLCSPV_OK;
    if (job->outcome.is_linked)
        add_notes(&job->outcome.losses, log_text(&log));
    bool goes_on = job->outcome.is_linked ||
                   fall_back(job, result == CLCSPV_DEVICE_LACKS ? SHADER_LACKS_TYPE : PROGRAM_ITSELF, log_text(&log));
    free(log.text);
    return goes_on;
}

VkResult link_shader(const struct device *device, const void *code, size_t size, struct bytes *linked)
{
    struct job job = {device, code, size, .outcome.stage = OTHER_STAGES};
    if (device->losses.length)
        log_add_text(&job.outcome.losses, device->losses.text);
    bool done = try_link(&job) && accept_losses(&job.outcome.losses, NULL);
    if (done)
        trace_shader(device, code, size, &job.outcome);
    else
        clear_bytes(&job.linked);
    if (job.linked.data && settings()->is_verbose)
        tell("linked a shader of %zu bytes, which now has %zu", size, job.linked.size);
    if (job.linked.data && is_strict(session()->options))
        tell_leftovers(job.outcome.leftovers);
    free(job.outcome.losses.text);
    *linked = job.linked;
    return done ? VK_SUCCESS : VK_ERROR_UNKNOWN;
}
