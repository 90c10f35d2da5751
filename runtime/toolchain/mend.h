// Makes a valid module of a compiler's output.
#ifndef CLCSPV_MEND_H
#define CLCSPV_MEND_H

#include "base/files.h"
#include "base/log.h"

// Replaces the module, which is empty after a failure. That also catches a tool that died unseen while it wrote.
bool mend_module(struct bytes *module, clcspv_log *log);

#endif
