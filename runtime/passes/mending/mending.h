// What is done to a compiler's output, since compilers write modules that spirv-val rejects, or that do not mean
// what their source does.
#ifndef CLCSPV_MENDING_H
#define CLCSPV_MENDING_H

#include "spirv/editor.h"

// blocks.c
void mend_merges_and_phis(struct editor *e);
// It copies the blocks as they were read, so it needs an editor of its own.
void order_blocks(struct editor *e);

// work_items.c
void bound_dimensions(struct editor *e);

// aliasing.c
void mark_restrict_pointers(struct editor *e);

// annotations.c
void drop_invalid_annotations(struct editor *e);

#endif
