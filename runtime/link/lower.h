// Turns an instruction into a call of a function that has exactly its types.
#ifndef CLCSPV_LOWER_H
#define CLCSPV_LOWER_H

#include "link/code.h"

// What an instruction's own words do not say.
struct modifiers {
    uint32_t rounding; // an SpvFPRoundingMode plus one, or zero
    bool saturated;
    bool in_library;   // copied code, which gets full precision whatever the options say
    uint32_t function; // the user's function that holds it, or zero
};

// All that decides which function stands for an instruction. It is its own hash key, so it has no padding.
struct request {
    uint32_t opcode;
    uint32_t number; // in OpenCL.std, for OpExtInst
    uint32_t result_type;
    uint32_t count;
    uint32_t types[MAX_ARGUMENTS];
    uint32_t literals[3]; // operands that are not passed at run time; their meaning depends on the instruction
    uint32_t relaxed;
};

struct call {
    uint32_t function; // zero if the instruction stays
    uint32_t count;
    uint32_t arguments[MAX_ARGUMENTS];
};

// lower.c

bool is_native(const struct linker *l, uint32_t builtin, struct shape type);
// `inst` is an OpExtInst of OpenCL.std or any core instruction, in the output's ids.
struct call lower_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers);
// Adds the instruction or the call that stands for it. A zero result id is replaced by a new one, which is returned.
uint32_t emit_lowered(struct code *f, const uint32_t *inst, struct modifiers modifiers);
const char *request_name(const struct request *r);
void begin_request(struct linker *l, struct code *f, const struct request *r);

// adapt.c

bool library_has(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count);
// A function with these types that runs the library's __clc_NAME, or zero if it has no such overload.
uint32_t library_call(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count);

#endif
