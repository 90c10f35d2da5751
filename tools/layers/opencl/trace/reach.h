// Finds the names that a kernel's source may reach, through the functions that it calls and the macros that it uses.
#ifndef CLCSPV_TRACE_REACH_H
#define CLCSPV_TRACE_REACH_H

#include "layers/opencl/source/survey.h"
#include "layers/opencl/source/tokens.h"

// A macro's definition, or all from one declaration at the top level to the next.
struct stretch {
    const struct token *first, *end;
    bool is_macro;
};

// Zeroed but for `c`, it has no source.
struct name_graph {
    struct context *c;
    LIST(struct stretch) stretches;
    struct key_map last_definitions; // a name -> an index in `definitions` plus one
    LIST(struct definition {
        uint32_t stretch;
        uint32_t previous; // of the same name, as in `last_definitions`
    })
    definitions;
    bool is_unclear; // the braces do not pair up, as under #if they need not
};

void add_to_graph(struct name_graph *g, const char *text);

typedef void name_visitor(void *data, const char *name);

// Visits each name once. Where the kernel's definition cannot be told, as when a macro makes it, that is every name.
void visit_reached_names(const struct name_graph *g, const char *kernel, name_visitor *visit, void *data);

#endif
