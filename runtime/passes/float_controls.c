// The pass that has a shader's entry points ask for what the library's code assumes and Vulkan does not promise: signed
// zeros, infinities and NaNs, and rounding to nearest; and under strict arithmetic for its rule on subnormals. It asks
// only for what the device offers.
#include "passes/pass.h"
#include "spirv/names.h"

#define EXTENSION "SPV_KHR_float_controls"

enum { EVERY_WIDTH = 16 | 32 | 64 };

// The widths that the module computes in, if any of its results is ours to promise.
static uint32_t widths_in_use(struct editor *e, const clcspv_options *options)
{
    bool is_ours = is_strict(options);
    FOR_FUNCTIONS (f, e->m)
        is_ours |= is_reserved(module_name(e->c, e->m, f->id));
    uint32_t widths = 0;
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_DECORATIONS], e->m->section_end[SECTION_GLOBALS])
        widths |= opcode_of(inst) == SpvOpTypeFloat ? module_shape(e->m, inst[1]).bits : 0;
    return is_ours ? widths : 0;
}

struct settled {
    struct id_map special_values, rounding, subnormals; // an entry point's function -> the widths that need no asking
};

static void settle(struct context *c, struct id_map *map, uint32_t function, uint32_t widths)
{
    id_map_set(c, map, function, id_map_get(map, function) | widths);
}

static uint32_t with_ties(uint32_t widths, uint32_t tied)
{
    return widths | (widths & tied ? tied : 0);
}

// A default for fast math may not stand beside SignedZeroInfNanPreserve. Intel's Vulkan driver applies the RTZ of one
// width to all, and others allow only one rounding mode.
static struct settled find_settled(struct editor *e, uint32_t tied)
{
    struct settled s = {0};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_ENTRY_POINTS], e->m->section_end[SECTION_MODES]) {
        if ((opcode_of(inst) != SpvOpExecutionMode && opcode_of(inst) != SpvOpExecutionModeId) || length_of(inst) < 4)
            continue;
        if (inst[2] == SpvExecutionModeSignedZeroInfNanPreserve || inst[2] == MODE_FP_FAST_MATH_DEFAULT)
            settle(e->c, &s.special_values, inst[1], inst[2] == MODE_FP_FAST_MATH_DEFAULT ? EVERY_WIDTH : inst[3]);
        if (inst[2] == SpvExecutionModeRoundingModeRTE || inst[2] == SpvExecutionModeRoundingModeRTZ)
            settle(e->c, &s.rounding, inst[1], inst[2] == SpvExecutionModeRoundingModeRTZ ? EVERY_WIDTH : inst[3]);
        if (inst[2] == SpvExecutionModeDenormPreserve || inst[2] == SpvExecutionModeDenormFlushToZero)
            settle(e->c, &s.subnormals, inst[1],
                   inst[3] | (inst[2] == SpvExecutionModeDenormFlushToZero ? with_ties(inst[3], tied) : 0));
    }
    return s;
}

static void ask(struct editor *e, uint32_t function, uint32_t mode, uint32_t capability, uint32_t widths,
                struct id_map *settled)
{
    for (uint32_t width = 16; width <= 64; width *= 2) {
        if (!(widths & width & ~id_map_get(settled, function)))
            continue;
        need_capability(e, capability);
        add_instruction(e, &e->added[SECTION_MODES], SpvOpExecutionMode, WORDS(function, mode, width));
        settle(e->c, settled, function, width);
    }
}

static void need_extension(struct editor *e)
{
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_EXTENSIONS])
        if (opcode_of(inst) == SpvOpExtension && strcmp(string_at(e->c, inst, 1), EXTENSION) == 0)
            return;
    struct words name = {0};
    words_add_string(e->c, &name, EXTENSION);
    add_instruction(e, &e->added[SECTION_EXTENSIONS], SpvOpExtension, name.items, name.count);
}

// A profile's capabilities name no width, and Vulkan's devices that have one have it for float.
static struct float_controls offered_controls(const clcspv_options *options, const struct module *m)
{
    const clcspv_device *device = &options->device;
    bool has_extension = m->version >= SPIRV_VERSION(1, 4) || !device->lists_extensions ||
                         list_holds(device->extensions, EXTENSION, strlen(EXTENSION));
    struct float_controls controls = options->controls;
    if (options->has_device && has_extension) {
        controls.special_values |= device_has(device, SpvCapabilitySignedZeroInfNanPreserve) ? 32 : 0;
        controls.rounding |= device_has(device, SpvCapabilityRoundingModeRTE) ? 32 : 0;
        if (is_flushing(options, true))
            controls.flush |= device_has(device, SpvCapabilityDenormFlushToZero) ? 32 : 0;
        else
            controls.keep |= device_has(device, SpvCapabilityDenormPreserve) ? 32 : 0;
    }
    return controls;
}

link_pass ask_for_float_controls;

void ask_for_float_controls(struct editor *e, const struct link_inputs *inputs)
{
    struct float_controls offered = offered_controls(inputs->options, e->m);
    uint32_t used = widths_in_use(e, inputs->options);
    uint32_t special_values = inputs->options->link.relaxed_math ? 0 : offered.special_values & used;
    uint32_t rounding = offered.rounding & with_ties(used, offered.tied);
    uint32_t subnormals = is_strict(inputs->options) ? with_ties(used, offered.tied_subnormals) : 0;
    struct settled s = find_settled(e, offered.tied_subnormals);
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint)
            continue;
        ask(e, inst[2], SpvExecutionModeSignedZeroInfNanPreserve, SpvCapabilitySignedZeroInfNanPreserve, special_values,
            &s.special_values);
        ask(e, inst[2], SpvExecutionModeRoundingModeRTE, SpvCapabilityRoundingModeRTE, rounding, &s.rounding);
        ask(e, inst[2], SpvExecutionModeDenormFlushToZero, SpvCapabilityDenormFlushToZero, offered.flush & subnormals,
            &s.subnormals);
        ask(e, inst[2], SpvExecutionModeDenormPreserve, SpvCapabilityDenormPreserve, offered.keep & subnormals,
            &s.subnormals);
    }
    if (e->added[SECTION_MODES].count && e->m->version < SPIRV_VERSION(1, 4))
        need_extension(e);
}
