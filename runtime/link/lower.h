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
    uint32_t literals[2]; // operands that are not passed at run time; their meaning depends on the instruction
    uint32_t relaxed;
};

struct call {
    uint32_t function; // zero if the instruction stays
    uint32_t count;
    uint32_t arguments[MAX_ARGUMENTS];
    uint32_t result; // if set, the function returns nothing and this value is the instruction's result
};

static inline bool is_conversion(uint32_t opcode)
{
    return (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert) || opcode == SpvOpSatConvertSToU ||
           opcode == SpvOpSatConvertUToS;
}

static inline bool is_integer_dot(uint32_t opcode)
{
    return opcode >= SpvOpSDot && opcode <= SpvOpSUDotAccSat;
}

static inline bool is_collective(uint32_t opcode)
{
    return opcode >= SpvOpGroupAll && opcode <= SpvOpGroupSMax;
}

static inline bool is_float_atomic(uint32_t opcode)
{
    return opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT;
}

// lower.c

bool is_native(const struct linker *l, uint32_t builtin, struct shape type);
const char *request_name(const struct request *r);
void begin_request(struct linker *l, struct code *f, const struct request *r);
// `inst` is an OpExtInst of OpenCL.std or any core instruction, in the output's ids.
struct call lower_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers);
// Adds the instruction or the call that stands for it. A zero result id is replaced by a new one, which is returned.
uint32_t emit_lowered(struct code *f, const uint32_t *inst, struct modifiers modifiers);
// The same for an instruction of OpenCL.std whose operands are all ids.
uint32_t emit_extended(struct code *f, uint32_t number, uint32_t type, const uint32_t *operands, uint32_t count);

// adapt.c

bool library_has(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count);
// A function with these types that runs the library's __clc_NAME, or zero if it has no such overload.
uint32_t library_call(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count);
// Calls such a function, which the library must have.
uint32_t emit_library_call(struct code *f, const char *name, uint32_t type, const uint32_t *arguments, uint32_t count);

// The instructions that need more than one call of the library. Each of these makes the function for a request, or
// returns zero, having added nothing, if the types are not those that the specification gives.

// memory.c. literals[0] is the lane count of a load or the rounding mode of a store.
uint32_t lower_load(struct linker *l, const struct request *r);
uint32_t lower_store(struct linker *l, const struct request *r);
uint32_t lower_prefetch(struct linker *l, const struct request *r);
uint32_t lower_async_copy(struct linker *l, const struct request *r);

// vectors.c
uint32_t lower_shuffle(struct linker *l, const struct request *r);
uint32_t lower_any_or_all(struct linker *l, const struct request *r);
uint32_t lower_integer_dot(struct linker *l, const struct request *r);

// convert.c. literals[0] is as `rounding` in struct modifiers, and literals[1] says whether to saturate.
uint32_t lower_conversion(struct linker *l, const struct request *r);
// Whether a conversion is plain arithmetic, which the library itself relies on.
bool is_plain_conversion(const struct linker *l, const struct request *r);

// collective.c. literals[0] is the group operation, and literals[1] the size of the scratch.
uint32_t lower_collective(struct linker *l, const struct request *r);
// The largest work-group that can run one of the user's functions.
uint32_t largest_group(struct linker *l, uint32_t function);

// atomic.c. literals[0] is the scope and literals[1] the memory semantics.
uint32_t lower_atomic(struct linker *l, const struct request *r);

// decode.c

// Fills in the request and the call's arguments. Returns false for an instruction that always stays with the driver.
bool decode_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers, struct request *r,
                        struct call *call);

#endif
