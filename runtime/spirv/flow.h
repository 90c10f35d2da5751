// Follows values through variables, arguments and results, in whatever order the code runs. An answer errs only
// towards "may".
#ifndef CLCSPV_FLOW_H
#define CLCSPV_FLOW_H

#include "spirv/module.h"
#include "spirv/shape.h"

enum flow_role {
    FLOW_STOPS,
    FLOW_STARTS,        // the result has the property, and so has what the instruction's pointers point to
    FLOW_PASSES,        // the result has the property if an operand has
    FLOW_PASSES_LOCALS, // the same, but constants do not count
    FLOW_ENTERS,        // a call whose arguments and result are followed through the function
};

// Gives the role of an instruction with a result, or of an OpStore, which passes its value on unless the role is
// FLOW_STOPS. `function` is NULL for a global.
typedef enum flow_role flow_judge(void *data, const struct function *function, const uint32_t *inst);

// The ids that may have a property, or point to something that has. Only numbers of `kind`, and what is made of
// numbers, carry it; with KIND_OTHER, every value does.
struct id_map follow_values(struct context *c, const struct module *m, enum kind kind, flow_judge *judge, void *data);

// Whether two ids are sure to hold one value. Code that no optimiser has seen loads a variable anew for each use.
bool is_same_value(const struct module *m, uint32_t a, uint32_t b);

// Whether an instruction only moves its operands' bits, or makes a pointer of another.
bool only_moves_bits(uint32_t opcode);

#endif
