// Makes what LLVM's own SPIR-V back end writes like what the translator writes.
#ifndef CLCSPV_BACK_END_H
#define CLCSPV_BACK_END_H

#include "spirv/editor.h"

// `ir` is the text of the LLVM IR that became the module.
void repair_back_end_output(struct editor *e, const char *ir);

#endif
