// Makes a valid module of a compiler's output.
#ifndef CLCSPV_MEND_H
#define CLCSPV_MEND_H

#include "base/files.h"
#include "base/log.h"

// Replaces the module, which is empty after a failure. That also catches a tool that died unseen while it wrote.
// `ir` is the text that LLVM's back end made it from, or NULL after the translator. With `aliases_by_type`,
// the pointers that C's rule on aliasing keeps apart are marked so.
bool mend_module(struct bytes *module, const char *ir, bool aliases_by_type, clcspv_log *log);

#endif
