// A target's finished functions as source text.
#ifndef CLCSPV_SOURCE_H
#define CLCSPV_SOURCE_H

#include "base/text.h"
#include "emit/source/overloads.h"
#include "passes/pass.h"

enum naming {
    NAMES_WITH_PREFIX, // clc_exp
    NAMES_OF_BUILTINS, // exp, which Clang then prefers to the driver's own exp
};

// write_opencl() and write_opencl_placeholders() add OpenCL C to `out`. That text leaves cl_khr_fp16 and cl_khr_fp64
// enabled.

void write_opencl(struct text *out, const struct link_inputs *inputs, const struct selection *selection,
                  enum naming naming);
// Writes an empty definition of each overload under the builtin's name. A program that defines the same overload then
// fails to compile, which is how the layer finds that out.
void write_opencl_placeholders(struct text *out, const struct selection *selection);

// An include file of GLSL or HLSL, with the names clc_exp and so on. The selection must be for shaders.
void write_shading(struct text *out, const struct link_inputs *inputs, const struct selection *selection, bool is_hlsl);

#endif
