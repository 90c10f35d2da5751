// What an instruction asks for, in the terms that choose the function to stand for it.
#ifndef CLCSPV_REQUEST_H
#define CLCSPV_REQUEST_H

#include "passes/builtins/linker.h"

// What an instruction's own words do not say.
struct modifiers {
    uint32_t rounding; // an SpvFPRoundingMode plus one, or zero
    bool saturated;
    bool in_library;   // copied code, which gets full precision whatever the options say
    bool is_glsl;      // it stands for an instruction of GLSL.std.450
    uint32_t function; // the user's function that holds it, or zero
};

// It is its own hash key, so it has no padding.
struct request {
    uint32_t opcode;
    uint32_t number; // in OpenCL.std, for OpExtInst
    uint32_t result_type;
    uint32_t count;
    uint32_t types[MAX_ARGUMENTS];
    uint32_t literals[2]; // operands that are not passed at run time; their meaning depends on the instruction
    uint32_t relaxed, is_glsl;
    uint32_t flushes; // its operands are not subnormal, and its result must not be
};

struct call {
    uint32_t function; // zero if the instruction stays
    uint32_t count;
    uint32_t arguments[MAX_ARGUMENTS];
    uint32_t result; // if set, the function returns nothing and this value is the instruction's result
};

// For a load or a store.
static inline bool moves_halves(const struct request *r)
{
    return r->number != OpenCLstd_Vloadn && r->number != OpenCLstd_Vstoren;
}

// request.c

bool is_native(const struct linker *l, uint32_t builtin, struct shape type);
// The row of the builtin table, which every decoded request has.
const struct builtin_row *request_row(const struct request *r);
// Whether the instruction gets its correctly rounded form, whatever the native list and the math options say.
bool must_round(const struct linker *l, const struct request *r);
// The library's __clc_PREFIXnameSUFFIX for the request, or zero if it has none for these types.
uint32_t call_variant(struct linker *l, const struct request *r, const char *prefix, const char *suffix);
// What the device is known to do, as the library's __clc_device_ functions need it.
bool is_right_when_normal(const struct linker *l, uint32_t builtin, struct shape type);
bool has_fused_fma(const struct linker *l);
bool has_plain_double(const struct linker *l);
void begin_request(struct linker *l, struct code *f, const struct request *r);
// Adds an instruction of OpenCL.std whose operands are all ids, or the call that stands for it in library code.
uint32_t emit_extended(struct linker *l, struct code *f, uint32_t number, uint32_t type, const uint32_t *operands,
                       uint32_t count);
// Such an instruction, with no result id yet and no id for its set.
uint32_t *extended_instruction(struct linker *l, uint32_t number, uint32_t type, const uint32_t *operands,
                               uint32_t count);

// For such an instruction with one operand and a pointer to a second result, adds code that gives a structure of both.
uint32_t emit_both_results(struct linker *l, struct code *f, uint32_t number, uint32_t operand, uint32_t second_type);

// decode.c

// Fills in the request and the call's arguments. Returns false for an instruction that always stays with the driver.
bool decode_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers, struct request *r,
                        struct call *call);

#endif
