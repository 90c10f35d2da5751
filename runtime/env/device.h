// What a device supports.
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

// These are as clcspv_device_create and its like, in the public header. A device is freed with free().
clcspv_device *device_create(const char *name);
clcspv_result device_add_version(clcspv_device *device, unsigned major, unsigned minor);
clcspv_result device_add_capability(clcspv_device *device, uint32_t capability);
clcspv_result device_add_capabilities(clcspv_device *device, const char *names, clcspv_log *log);
clcspv_result device_add_extensions(clcspv_device *device, const char *names, clcspv_log *log);
clcspv_result device_set_pointer_bits(clcspv_device *device, unsigned pointer_bits);

#endif
