// Checks a device, and chooses the library and the options for its shaders.
#include "api/library.h"
#include "check/way.h"
#include "common/compute_shader.h"
#include "vulkan_layer/layer.h"

// By whether the device has double and half.
extern const struct bytes check_shaders[2][2];

struct attempt {
    const struct device *device;
    struct compute *compute;
    bool has_type[CHECKED_TYPES];
    struct bytes code;
};

static bool run_check(const void *data, unsigned stage, struct findings *found)
{
    (void)stage;
    const struct attempt *a = data;
    const clcspv_options options = {.link.strict_arithmetic = true,
                                    .knows_liberties = true,
                                    .liberties = found->liberties,
                                    .controls = a->device->controls};
    uint32_t *code = NULL;
    size_t size = 0;
    if (clcspv_link(session()->ieee[1], &options, a->code.data, a->code.size, &code, &size, NULL) != CLCSPV_OK)
        return false;
    struct compute own = *a->compute;
    struct compute *c = &own;
    struct compute_buffer slots = {0};
    VkPipeline pipeline = VK_NULL_HANDLE;
    bool done = open_compute(c, a->device->find) == VK_SUCCESS &&
                open_buffer(c, SLOT_COUNT * sizeof(uint64_t), &slots) == VK_SUCCESS &&
                create_pipeline(c, code, size, "main", &pipeline) == VK_SUCCESS;
    if (done)
        fill_slots(slots.data);
    done = done && run_pipeline(c, pipeline, (VkBuffer[MAX_BINDINGS]){slots.buffer}, CASES / SHADER_GROUP_SIZE, 1) ==
                       VK_SUCCESS;
    if (done)
        judge_facts(slots.data, a->has_type, ONLY_IN_KERNELS, found);
    c->DestroyPipeline(c->device, pipeline, NULL);
    close_buffer(c, &slots);
    close_compute(c);
    clcspv_free(code);
    return done;
}

static struct findings check_device(const struct device *device, struct compute *compute, char key[KEY_SIZE])
{
    const VkPhysicalDeviceProperties *p = &device->properties;
    bool has_half = device->has_half && device->features.shaderInt16;
    bool has_double = device->features.shaderFloat64 && device->features.shaderInt64;
    struct attempt a = {device, compute, {has_half, true, has_double}, check_shaders[has_double][has_half]};
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, a.code.data, a.code.size);
    hash_item(&hash, (uint32_t[]){p->vendorID, p->deviceID, p->apiVersion, p->driverVersion}, 4 * sizeof(uint32_t));
    hash_item(&hash, &device->controls, sizeof device->controls);
    hash_item(&hash, p->deviceName, strlen(p->deviceName));
    hash_item(&hash, p->pipelineCacheUUID, VK_UUID_SIZE);
    SHA256End(&hash, key);
    return compute ? recall_findings(key, 1, run_check, &a).stages[0] : (struct findings){0};
}

static struct choice plain_choice(const struct device *device)
{
    struct choice choice = {session()->libraries[1], clcspv_options_copy(session()->options)};
    if (!choice.options)
        return choice;
    choice.options->link.lacks_double = !device->features.shaderFloat64;
    choice.options->link.soft_double = device->emulates_double;
    choice.options->has_long = device->features.shaderInt64;
    choice.options->splits_constants = true;
    choice.options->controls = device->controls;
    return choice;
}

void choose_code(struct device *device, struct compute *compute)
{
    const struct session *s = session();
    if (s->fault)
        return;
    device->for_compute = plain_choice(device);
    device->for_others = plain_choice(device);
    if (!device->for_compute.options || !device->for_others.options || !s->ieee[1])
        return;
    char key[KEY_SIZE];
    struct findings found = check_device(device, compute, key);
    bool is_news = is_first_time(strdup(key));
    // All stages share an optimiser.
    prevent_liberties(&found, device->for_compute.options);
    prevent_liberties(&found, device->for_others.options);
    if (!s->has_generic_bits) {
        if (is_news)
            explain_assumptions(device->properties.deviceName, &found, device->for_compute.library);
        return;
    }
    struct way way = find_way(&found, s->ieee[1], false);
    way.takes_ieee &= device->features.shaderInt64 != 0;
    if (way.takes_ieee)
        device->for_compute.library = s->ieee[1];
    follow_way(&way, s->ieee[1], &device->for_compute.options->link);
    if (is_news)
        explain_way(device->properties.deviceName, ", in compute shaders", &found, &way);
}
