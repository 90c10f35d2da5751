#ifndef CLCSPV_FORMULAS_EXPAND_H
#define CLCSPV_FORMULAS_EXPAND_H

#include "spirv/module.h"

// Whether the module has an instruction or an import that the pass expand_formulas may spell out.
bool has_formulas(struct context *c, const struct module *m);

#endif
