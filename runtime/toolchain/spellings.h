// Keeps the source's spelling of kernels' argument types, which LLVM's own back end drops.
#ifndef CLCSPV_SPELLINGS_H
#define CLCSPV_SPELLINGS_H

#include "base/files.h"
#include "base/log.h"

// Reads them from the text of the LLVM IR that became `module`, and adds them to it as the translator's strings:
// "kernel_arg_type.NAME.float*,uint," and "kernel_arg_type_qual.NAME.const,,".
bool add_spellings(const char *ir, struct bytes *module, clcspv_log *log);

#endif
