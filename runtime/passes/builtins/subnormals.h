// Which of a program's floats may be subnormal, where its own operations flush.
#ifndef CLCSPV_SUBNORMALS_H
#define CLCSPV_SUBNORMALS_H

#include "passes/builtins/request.h"

static inline bool is_float(const struct linker *l, uint32_t type)
{
    struct shape s = shape_of(l->e, type);
    return is_of_kind(s, KIND_FLOAT) && s.bits == 32;
}

// Whether a core instruction flushes its operands and its result.
bool is_operation(uint32_t opcode);
// The same for a builtin in a shader. OpenCL C has those as functions, which keep their subnormals.
bool is_shader_operation(uint32_t builtin);
bool flushes_in(const struct linker *l, uint32_t function);
bool may_be_subnormal(struct linker *l, uint32_t id);
// Whether an instruction is a kernel's fmin, fmax or clamp of floats, none of which can be subnormal.
bool chooses_among_normals(struct linker *l, const uint32_t *inst, struct modifiers modifiers);

// What an operator's operands show of its result. The device's instruction must be right wherever it meets no
// subnormal.
enum shortcut {
    NO_SHORTCUT,
    ABSORBS, // a sum with a literal from 2^-100 up is zero or normal, and loses a subnormal term in its rounding
    GROWS,   // a sum of squares, or a product with a literal from 1 up, is no smaller than a flushed operand
    SQUARES, // no square lies so near 2^-126 that devices round it differently, and that of a subnormal is 0
};

enum shortcut find_shortcut(struct linker *l, const uint32_t *inst);

#endif
