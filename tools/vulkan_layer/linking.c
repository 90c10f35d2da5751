// Links one shader for a device, or says why not.
#include "api/library.h"
#include "passes/order.h"
#include "vulkan_layer/layer.h"

#include <stdlib.h>

struct job {
    const struct device *device;
    const void *code;
    size_t size;
    struct bytes linked;
    bool has_double;
    unsigned leftovers;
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
    const struct choice *choice = &job->device->choices[stage_of(&given)];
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
    job->leftovers = is_strict(choice->options) ? find_leftovers(c, &given) : 0;
    uint32_t *copy = NULL;
    export_words(c, words, &copy, &job->linked.size);
    job->linked.data = (char *)copy;
}

// A program may have thousands of shaders, so each note is given once, without its place.
static void tell_notes(const char *text)
{
    for (const char *note; (note = strstr(text, "note: ")); text = note + strcspn(note, "\n"))
        if (is_first_time(strndup(note, strcspn(note, "\n"))))
            tell("%.*s", (int)strcspn(note, "\n"), note);
}

VkResult link_shader(const struct device *device, const void *code, size_t size, struct bytes *linked)
{
    struct job job = {device, code, .size = size};
    *linked = job.linked;
    if (session()->fault)
        return VK_SUCCESS;
    clcspv_log log = {0};
    bool done = run_job(&log, run_link, &job) == CLCSPV_OK;
    bool is_lost = !done && job.has_double && device->emulates_double;
    const char *said = clcspv_log_text(&log);
    if (done)
        tell_notes(said);
    else if (is_first_time(strdup(said)))
        warn("a shader %s: %.*s", is_lost ? "cannot be built" : "keeps the driver's own builtins",
             (int)strlen(said) - 1, said);
    if (done && session()->is_verbose)
        tell("linked a shader of %zu bytes, which now has %zu", size, job.linked.size);
    if (done)
        tell_leftovers(job.leftovers);
    free(log.text);
    *linked = job.linked;
    return is_lost ? VK_ERROR_UNKNOWN : VK_SUCCESS;
}
