// Chooses the library and the options for each stage of a device's shaders, by what the check has found.
#include "api/library.h"
#include "layers/check/way.h"
#include "layers/vulkan/layer.h"

static bool was_checked(const struct findings *found)
{
    return found->verdicts[CHECKED_FLOAT][ROUNDING] != NOT_TRIED;
}

// An instruction that keeps subnormals in one stage and flushes them in another follows neither rule for certain.
static uint8_t common_verdict(uint8_t a, uint8_t b)
{
    if (a == b || a == NOT_TRIED || b == NOT_TRIED)
        return a == NOT_TRIED ? b : a;
    return a == WRONG || b == WRONG ? WRONG : WRONG_WITH_SUBNORMALS;
}

// What holds in every stage that was checked.
static struct findings common_findings(const struct device_findings *found)
{
    struct findings common = {0};
    for (const struct findings *stage = found->stages; stage < found->stages + CHECKED_STAGES; stage++) {
        common.liberties |= stage->liberties;
        for (enum checked_type type = 0; type < CHECKED_TYPES; type++)
            for (enum fact fact = 0; fact < FACT_COUNT; fact++)
                common.verdicts[type][fact] = common_verdict(common.verdicts[type][fact], stage->verdicts[type][fact]);
    }
    return common;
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

static struct way take_way(const struct device *device, const struct findings *found, struct choice *choice)
{
    const clcspv_library *ieee = session()->ieee[1];
    struct way way = find_way(found, ieee, false);
    way.takes_ieee &= device->features.shaderInt64 != 0;
    if (way.takes_ieee)
        choice->library = ieee;
    follow_way(&way, ieee, &choice->options->link);
    return way;
}

void choose_code(struct device *device, const struct queues *queues)
{
    static const char *const places[CHECKED_STAGES] = {[COMPUTE_STAGE] = ", in compute shaders",
                                                       [VERTEX_STAGE] = ", in vertex shaders",
                                                       [FRAGMENT_STAGE] = ", in fragment shaders"};
    const struct session *s = session();
    if (s->fault)
        return;
    bool can_check = s->ieee[1];
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        device->choices[stage] = plain_choice(device);
        can_check &= device->choices[stage].options != NULL;
    }
    if (!can_check)
        return;
    char key[KEY_SIZE];
    const struct device_findings found = check_stages(device, queues, key);
    const struct findings common = common_findings(&found);
    const char *name = device->properties.deviceName;
    bool is_news = is_first_time("%s", key);
    note_device_faults(name, &common, &device->losses);
    if (is_news)
        explain_liberties(name, &common);

    bool has_all = true;
    for (enum stage stage = 0; stage < CHECKED_STAGES; stage++)
        has_all &= was_checked(&found.stages[stage]);
    for (enum stage stage = STAGE_COUNT; stage--;) {
        struct choice *choice = &device->choices[stage];
        bool is_checked = stage < CHECKED_STAGES && was_checked(&found.stages[stage]);
        const struct findings *known = is_checked ? &found.stages[stage] : &common;
        // All stages share an optimiser, so one stage is evidence of its liberties.
        prevent_liberties(known, choice->options);
        if (!s->has_generic_bits || !(is_checked || has_all))
            continue;
        struct way way = take_way(device, known, choice);
        if (is_news && is_checked)
            explain_way(name, places[stage], known, &way);
    }
}
