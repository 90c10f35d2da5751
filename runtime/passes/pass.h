// A pass is one thing done to a module. It looks at `e->m`, edits it through `e`, and knows no other pass.
#ifndef CLCSPV_PASS_H
#define CLCSPV_PASS_H

#include "env/library.h"
#include "env/options.h"
#include "spirv/editor.h"

// What a link is given, besides the module.
struct link_inputs {
    const struct library *library;
    const clcspv_options *options;
    // link_module() sets these.
    bool had_long;      // the module had 64-bit integers before any pass
    unsigned liberties; // those of the device's optimiser that this link must prevent
};

typedef void link_pass(struct editor *e, const struct link_inputs *inputs);

#endif
