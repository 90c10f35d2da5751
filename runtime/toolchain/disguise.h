// The translator goes by a mangled name's identifier alone, and so takes a program's own overloaded function, such as
// convert_to_cells or an exp of complex numbers, for a builtin. Such a function passes through it under another name.
//
// A name keeps its length, so it can be changed in place: in bitcode, in SPIR-V, and in the text of LLVM IR. Any other
// edit of that text belongs in emit/retarget.c.
#ifndef CLCSPV_DISGUISE_H
#define CLCSPV_DISGUISE_H

#include "base/files.h"

// Whether a module exports a function with a mangled name.
bool exports_overloads(struct bytes module);

// Changes the mangled names that the text of LLVM IR defines, wherever they are spelt in `data`, to ones of the same
// length or back. Bitcode keeps its symbols as plain bytes, as SPIR-V does. `ir` may be NULL.
void disguise_overloads(const char *ir, struct bytes data, bool is_hidden);

// The same for the conversions that the IR declares. LLVM 22's back end extends and saturates an integer by the wrong
// sign
// (`ninja back-end-check`), so conversions pass through it as calls, which the link resolves. `data` may be `ir`
// itself.
void disguise_conversions(const char *ir, struct bytes data, bool is_hidden);

// The same for each conversion with _sat or a rounding mode, in bitcode or SPIR-V. Where a phi uses its result,
// llvm-spirv 15 puts the decorations on an id that it never defines: tests/programs/cases/loop-conversion.cl.
void disguise_decorated_conversions(struct bytes data, bool is_hidden);

#endif
