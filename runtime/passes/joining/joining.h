// What is done to users' modules before and after spirv-link joins them.
#ifndef CLCSPV_JOINING_H
#define CLCSPV_JOINING_H

#include "spirv/editor.h"

// Before: gives the modules one version and tight bounds, and leaves one definition of each symbol that may be
// repeated.
void prepare_for_joining(struct editor *modules, size_t count);

// After, in this order, each on the output of the last.
void merge_imports(struct editor *e);
void complete_interfaces(struct editor *e);
void put_declarations_first(struct editor *e);

#endif
