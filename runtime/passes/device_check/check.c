// The pass that names all that a module needs and a device lacks.
#include "passes/device_check/check.h"

#include "passes/pass.h"
#include "spirv/enumerants.h"
#include "spirv/names.h"

struct check {
    struct context *c;
    const clcspv_device *device;
    const struct module *m;
    struct words capabilities; // declared ones first, then those that they imply
    struct id_map implied_by;  // capability plus one -> the one that implies it plus one, or its own for a declared one
    unsigned faults;
};

static void lacks(struct check *k, const char *what, const char *reason)
{
    if (k->faults++ == MAX_FAULTS)
        fail(k->c, CLCSPV_DEVICE_LACKS, "and more");
    log_add(k->c->log, "%s lacks %s, %s", k->device->name, what, reason);
}

static void check_version(struct check *k)
{
    unsigned minor = k->m->version >> 8 & 0xff;
    if (!k->device->versions || k->device->versions >> minor & 1)
        return;
    const char *known = "";
    for (unsigned i = 0; i <= NEWEST_MINOR; i++)
        if (k->device->versions >> i & 1)
            known = format_text(k->c, "%s 1.%u", known, i);
    lacks(k, format_text(k->c, "SPIR-V 1.%u", minor), format_text(k->c, "the module's version; it takes%s", known));
}

static void add_capability(struct check *k, uint32_t capability, uint32_t source)
{
    if (capability == UINT32_MAX)
        fail(k->c, CLCSPV_BAD_MODULE, "%u is not a capability", capability);
    if (id_map_get(&k->implied_by, capability + 1))
        return;
    id_map_set(k->c, &k->implied_by, capability + 1, source + 1);
    words_add(k->c, &k->capabilities, &capability, 1);
}

static void gather_capabilities(struct check *k)
{
    FOR_INSTRUCTIONS (inst, k->m->words + HEADER_WORDS, k->m->section_end[SECTION_GLOBALS])
        if (opcode_of(inst) == SpvOpCapability)
            add_capability(k, inst[1], inst[1]);
    for (uint32_t i = 0; i < k->capabilities.count; i++) {
        const struct enumerant *e = find_enumerant(capability_enumerants, k->capabilities.items[i]);
        for (uint32_t j = 0; e && j < e->implied_count; j++)
            add_capability(k, e->implied[j], e->value);
    }
}

static const char *capability_name(const struct check *k, uint32_t capability)
{
    const struct enumerant *e = find_enumerant(capability_enumerants, capability);
    return e ? e->name : format_text(k->c, "%u", capability);
}

static void check_capability(struct check *k, uint32_t capability)
{
    if (device_has(k->device, capability))
        return;
    uint32_t source = id_map_get(&k->implied_by, capability + 1) - 1;
    const char *need = describe_need(k->c, k->m, capability);
    const char *reason = need ? format_text(k->c, "needed by %s", need) : "which the module declares";
    if (source != capability)
        reason =
            format_text(k->c, "which %s implies%s%s", capability_name(k, source), need ? ", " : "", need ? reason : "");
    if (capability == SpvCapabilityFloat64)
        reason = format_text(k->c, "%s; --soft-double does without", reason);
    lacks(k, format_text(k->c, "the capability %s", capability_name(k, capability)), reason);
}

static const char *extension_reason(const struct check *k, const char *extension)
{
    for (uint32_t i = 0; i < k->capabilities.count; i++) {
        const struct enumerant *e = find_enumerant(capability_enumerants, k->capabilities.items[i]);
        if (!e || !list_holds(e->extensions, extension, strlen(extension)))
            continue;
        const char *need = describe_need(k->c, k->m, e->value);
        return format_text(k->c, "needed by the capability %s%s%s", e->name, need ? " for " : "", need ? need : "");
    }
    return "which the module declares";
}

void check_device(struct context *c, const clcspv_device *device, const struct module *m)
{
    struct check k = {.c = c, .device = device, .m = m};
    check_version(&k);
    if (!m->is_shader && device->pointer_bits && device->pointer_bits != m->pointer_bits)
        lacks(&k, format_text(c, "%u-bit pointers", m->pointer_bits),
              format_text(c, "the module's addressing model; it has %u-bit ones", device->pointer_bits));
    gather_capabilities(&k);
    for (uint32_t i = 0; device->lists_capabilities && i < k.capabilities.count; i++)
        check_capability(&k, k.capabilities.items[i]);
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_GLOBALS]) {
        const char *name = device->lists_extensions && opcode_of(inst) == SpvOpExtension ? string_at(c, inst, 1) : NULL;
        if (name && !list_holds(device->extensions, name, strlen(name)))
            lacks(&k, format_text(c, "the extension %s", name), extension_reason(&k, name));
    }
    if (k.faults)
        unwind(c, CLCSPV_DEVICE_LACKS);
}

link_pass check_against_device;

void check_against_device(struct editor *e, const struct link_inputs *inputs)
{
    check_device(e->c, &inputs->options->device, e->m);
}
