// How the instructions of GLSL.std.450 answer to the builtins.
#ifndef CLCSPV_GLSL_H
#define CLCSPV_GLSL_H

#include "spirv/grammar.h"
#include "spirv/shape.h"

enum glsl_form {
    GLSL_SAME,     // it does what the builtin does, and can stand for it
    GLSL_UP_TO_32, // the same, but GLSL.std.450 has it only for half and float
    GLSL_LOOSER,   // the builtin is one of the things that it may do
    GLSL_OUTPUT,   // it has the builtin's second result in a structure, or stores it through any pointer
};

struct glsl_row {
    uint16_t number;
    uint16_t builtin; // in OpenCL.std
    enum glsl_form form;
};

// NULL for an instruction that always stays with the driver.
const struct glsl_row *glsl_row(uint32_t number);
// The instruction that can stand for one of OpenCL.std on a type, or GLSLstd450Bad.
uint32_t glsl_for_builtin(uint32_t builtin, struct shape type);

#endif
