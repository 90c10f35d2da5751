// The instructions that C and OpenCL C write between their operands.
#ifndef CLCSPV_OPERATORS_H
#define CLCSPV_OPERATORS_H

#include <stdbool.h>
#include <stdint.h>

enum sign { UNSIGNED, SIGNED };

struct infix {
    uint32_t opcode;
    enum sign sign;
    const char *symbol;
    bool is_negated;
};

// The operator of an instruction on integers or bools, or NULL. Each printer has its own way with floats.
const struct infix *integer_operator(uint32_t opcode);

#endif
