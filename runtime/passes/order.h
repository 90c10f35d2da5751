#ifndef CLCSPV_ORDER_H
#define CLCSPV_ORDER_H

#include "passes/pass.h"

// Runs the passes of a link. The output is in the context's memory, and notes go to the context's log.
struct words link_module(struct context *c, const struct link_inputs *inputs, const struct module *m);

#endif
