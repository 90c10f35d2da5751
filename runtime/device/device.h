// What a device supports, and checking a module against it.
#ifndef CLCSPV_DEVICE_H
#define CLCSPV_DEVICE_H

#include "spirv/module.h"

enum { CAPABILITY_LIMIT = 16384, NEWEST_MINOR = 6 };

// It holds no pointer, so assignment copies it.
struct clcspv_device {
    char name[256];
    unsigned versions;     // bit N is SPIR-V 1.N; zero is not checked
    unsigned pointer_bits; // zero is not checked
    bool lists_capabilities, lists_extensions;
    uint8_t capabilities[CAPABILITY_LIMIT / 8];
    char extensions[8192]; // each followed by a space
};

static inline bool device_has(const clcspv_device *device, uint32_t capability)
{
    return capability < CAPABILITY_LIMIT && device->capabilities[capability / 8] >> capability % 8 & 1;
}

// Whether a list of words separated by spaces holds `word`, in any letter case.
bool list_holds(const char *list, const char *word, size_t length);

// Logs all that the device lacks, and fails if there is any.
void check_device(struct context *c, const clcspv_device *device, const struct module *m);

// needs.c. Says what in the module uses a capability, as in "sin on double in kernel wave"; NULL if nothing seems to.
const char *describe_need(struct context *c, const struct module *m, uint32_t capability);

#endif
