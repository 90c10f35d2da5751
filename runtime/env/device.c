// Fills in the description of a device.
#include "env/device.h"

#include "base/nearest.h"
#include "spirv/enumerants.h"

#include <stdio.h>
#include <stdlib.h>

clcspv_device *device_create(const char *name)
{
    clcspv_device *device = calloc(1, sizeof *device);
    if (device)
        snprintf(device->name, sizeof device->name, "%s", name && *name ? name : "the device");
    return device;
}

clcspv_result device_add_version(clcspv_device *device, unsigned major, unsigned minor)
{
    if (major != 1 || minor > NEWEST_MINOR)
        return CLCSPV_BAD_ARGUMENT;
    device->versions |= 1U << minor;
    return CLCSPV_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): the grammar's implications are a few levels deep
clcspv_result device_add_capability(clcspv_device *device, uint32_t capability)
{
    if (capability >= CAPABILITY_LIMIT)
        return CLCSPV_BAD_ARGUMENT;
    device->lists_capabilities = true;
    const struct enumerant *e =
        device_has(device, capability) ? NULL : find_enumerant(capability_enumerants, capability);
    device->capabilities[capability / 8] |= (uint8_t)(1U << capability % 8);
    for (uint32_t i = 0; e && i < e->implied_count; i++)
        device_add_capability(device, e->implied[i]);
    return CLCSPV_OK;
}

static bool same_word(const char *a, size_t a_length, const char *b, size_t b_length)
{
    for (size_t i = 0; a_length == b_length && i < a_length; i++)
        if (fold_case(a[i]) != fold_case(b[i]))
            return false;
    return a_length == b_length;
}

bool list_holds(const char *list, const char *word, size_t length)
{
    for (const char *at = list; *(at += strspn(at, " ")); at += strcspn(at, " "))
        if (same_word(at, strcspn(at, " "), word, length))
            return true;
    return false;
}

static clcspv_result add_named_capability(clcspv_device *device, const char *name, size_t length, clcspv_log *log)
{
    // A number stands for a capability that is newer than the grammar.
    if (length < 6 && strspn(name, "0123456789") == length &&
        device_add_capability(device, (uint32_t)strtoul(name, NULL, 10)) == CLCSPV_OK)
        return CLCSPV_OK;
    for (const struct enumerant *e = capability_enumerants; e->name; e++)
        if (same_word(e->name, strlen(e->name), name, length))
            return device_add_capability(device, e->value);
    struct nearest n = {.word = name, .length = length};
    for (const struct enumerant *e = capability_enumerants; e->name; e++)
        consider_name(&n, e->name);
    log_add(log, "unknown capability '%.*s'; the nearest is '%s'", (int)length, name, n.best);
    return CLCSPV_BAD_ARGUMENT;
}

// The grammar does not list every extension, so only the form of the name is checked.
static clcspv_result add_extension(clcspv_device *device, const char *name, size_t length, clcspv_log *log)
{
    size_t used = strlen(device->extensions);
    if (length <= 4 || !same_word(name, 4, "SPV_", 4)) {
        log_add(log, "'%.*s' is not a SPIR-V extension: their names start with SPV_", (int)length, name);
        return CLCSPV_BAD_ARGUMENT;
    }
    if (list_holds(device->extensions, name, length))
        return CLCSPV_OK;
    if (used + length + 2 > sizeof device->extensions)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "the names of the device's extensions are longer than 8 kB");
    snprintf(device->extensions + used, length + 2, "%.*s ", (int)length, name);
    return CLCSPV_OK;
}

typedef clcspv_result name_adder(clcspv_device *device, const char *name, size_t length, clcspv_log *log);

static clcspv_result add_names(clcspv_device *device, const char *names, name_adder *add, clcspv_log *log)
{
    clcspv_result result = CLCSPV_OK;
    for (const char *at = names; result == CLCSPV_OK && *(at += strspn(at, SPACE)); at += strcspn(at, SPACE))
        result = add(device, at, strcspn(at, SPACE), log);
    return result;
}

clcspv_result device_add_capabilities(clcspv_device *device, const char *names, clcspv_log *log)
{
    device->lists_capabilities = true;
    return add_names(device, names, add_named_capability, log);
}

clcspv_result device_add_extensions(clcspv_device *device, const char *names, clcspv_log *log)
{
    device->lists_extensions = true;
    return add_names(device, names, add_extension, log);
}

clcspv_result device_set_pointer_bits(clcspv_device *device, unsigned pointer_bits)
{
    if (pointer_bits != 32 && pointer_bits != 64)
        return CLCSPV_BAD_ARGUMENT;
    device->pointer_bits = pointer_bits;
    return CLCSPV_OK;
}
