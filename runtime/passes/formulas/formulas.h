// The state of the pass that spells out what a specification defines by a formula. Each becomes a function of single
// operations, in one fixed order, which the later passes take for the program's own arithmetic. Each of the pass's
// files uses only those before it: steps.c; vectors.c, matrices.c and packing.c; expand.c.
#ifndef CLCSPV_FORMULAS_H
#define CLCSPV_FORMULAS_H

#include "passes/pass.h"
#include "spirv/code.h"

// The function that is being written. Its parameters are the operands of `inst`.
struct formula {
    struct code f;
    const uint32_t *inst;
    const char *name; // of the instruction, for messages
    uint32_t count;   // of the parameters
    uint32_t element; // the floating type that the steps work in
};

// Gives the result.
typedef uint32_t formula_writer(struct formula *g);

// steps.c

// Fails unless the operands have the types that the specification gives them.
void require(const struct formula *g, bool condition);
// The same for parameters from the first to `count`, which must have one type. Gives that type.
uint32_t require_alike(const struct formula *g, uint32_t count);
// The scalar type of a scalar's or of any vector's floats, or zero.
uint32_t float_element(const struct editor *e, uint32_t type);
// An operator of two operands, one of which may be a scalar beside a vector.
uint32_t operate(struct formula *g, uint32_t opcode, uint32_t a, uint32_t b);
// An instruction of OpenCL.std on operands of one type, or in a shader its twin.
uint32_t apply(struct formula *g, uint32_t builtin, const uint32_t *operands, uint32_t count);
// The sum of a vector's lanes, from the first to the last.
uint32_t add_lanes(struct formula *g, uint32_t x);
// condition ? a : b, where the condition is a scalar, and so may `a` be.
uint32_t select_whole(struct formula *g, uint32_t condition, uint32_t a, uint32_t b);
// A scalar constant.
uint32_t number(const struct formula *g, double value);
// min(max(x, low), high), where a NaN loses.
uint32_t clamp(struct formula *g, uint32_t x, uint32_t low, uint32_t high);

// vectors.c
formula_writer write_dot, write_length, write_distance, write_normalize, write_cross, write_face_forward, write_reflect,
    write_refract, write_mix, write_smoothstep, write_clamp, write_fract, write_remainder, write_angle;
// matrices.c
formula_writer write_algebra;
// packing.c
formula_writer write_pack, write_unpack;

#endif
