// Takes a linked module to LLVM bitcode or to PTX, with the translator and LLVM's tools.
#ifndef CLCSPV_EMIT_H
#define CLCSPV_EMIT_H

#include "base/files.h"
#include "base/log.h"

enum emit_format { EMIT_SPIRV, EMIT_LLVM, EMIT_PTX };

#define DEFAULT_PTX_ARCH "sm_75"
#define DEFAULT_GCN_ARCH "gfx900"

// Whether this has the form of a GPU's name: sm_75, gfx900.
bool is_arch(const char *arch);

// `arch` names a GPU. With NULL, which only EMIT_LLVM allows, the bitcode stays SPIR.
bool emit_module(struct bytes module, enum emit_format format, const char *arch, struct bytes *output, clcspv_log *log);

#endif
