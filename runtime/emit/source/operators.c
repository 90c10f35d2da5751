#include "emit/source/operators.h"

#include "spirv/module.h"

static const struct infix operators[] = {
    {SpvOpIAdd, .symbol = "+"},
    {SpvOpISub, .symbol = "-"},
    {SpvOpIMul, .symbol = "*"},
    {SpvOpUDiv, .symbol = "/"},
    {SpvOpUMod, .symbol = "%"},
    {SpvOpSDiv, SIGNED, .symbol = "/"},
    {SpvOpSRem, SIGNED, .symbol = "%"},
    {SpvOpShiftLeftLogical, .symbol = "<<"},
    {SpvOpShiftRightLogical, .symbol = ">>"},
    {SpvOpShiftRightArithmetic, SIGNED, .symbol = ">>"},
    {SpvOpBitwiseAnd, .symbol = "&"},
    {SpvOpBitwiseOr, .symbol = "|"},
    {SpvOpBitwiseXor, .symbol = "^"},
    {SpvOpLogicalAnd, .symbol = "&"},
    {SpvOpLogicalOr, .symbol = "|"},
    {SpvOpLogicalNotEqual, .symbol = "^"},
    {SpvOpLogicalEqual, .symbol = "=="},
    {SpvOpIEqual, .symbol = "=="},
    {SpvOpINotEqual, .symbol = "!="},
    {SpvOpULessThan, .symbol = "<"},
    {SpvOpULessThanEqual, .symbol = "<="},
    {SpvOpUGreaterThan, .symbol = ">"},
    {SpvOpUGreaterThanEqual, .symbol = ">="},
    {SpvOpSLessThan, SIGNED, .symbol = "<"},
    {SpvOpSLessThanEqual, SIGNED, .symbol = "<="},
    {SpvOpSGreaterThan, SIGNED, .symbol = ">"},
    {SpvOpSGreaterThanEqual, SIGNED, .symbol = ">="},
};

const struct infix *integer_operator(uint32_t opcode)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].opcode == opcode)
            return &operators[i];
    return NULL;
}
