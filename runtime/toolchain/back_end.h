// Makes what LLVM's own SPIR-V back end writes like what the translator writes.
#ifndef CLCSPV_BACK_END_H
#define CLCSPV_BACK_END_H

#include "base/files.h"
#include "base/log.h"

// `ir` is the text of the LLVM IR that became `module`.
bool repair_back_end_output(const char *ir, struct bytes *module, clcspv_log *log);

#endif
