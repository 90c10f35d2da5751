// What is done to a compiler's output, since compilers write modules that spirv-val rejects. None changes a valid one.
#ifndef CLCSPV_MENDING_H
#define CLCSPV_MENDING_H

#include "spirv/editor.h"

// blocks.c
void mend_merges_and_phis(struct editor *e);
// It copies the blocks as they were read, so it needs an editor of its own.
void order_blocks(struct editor *e);

// annotations.c
void drop_invalid_annotations(struct editor *e);

#endif
