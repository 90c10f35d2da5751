// Checks a module against a device.
#ifndef CLCSPV_CHECK_H
#define CLCSPV_CHECK_H

#include "env/device.h"

// Logs all that the device lacks, and fails if there is any.
void check_device(struct context *c, const clcspv_device *device, const struct module *m);

// needs.c. Says what in the module uses a capability, as in "sin on double in kernel wave"; NULL if nothing seems to.
const char *describe_need(struct context *c, const struct module *m, uint32_t capability);

#endif
