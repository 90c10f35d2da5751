// Writes a new function of the output.
#ifndef CLCSPV_CODE_H
#define CLCSPV_CODE_H

#include "spirv/editor.h"

enum { MAX_ARGUMENTS = 6 };

struct code {
    struct editor *e;
    uint32_t id;
    uint32_t result_type;
    uint32_t parameters[MAX_ARGUMENTS]; // filled by begin_helper
    uint32_t first_block;               // the same
    struct words words;
    bool exact; // it has arithmetic that must not be contracted
};

// Gives `id` a unique reserved name made from `name` and `named_type`, which may be zero.
void add_reserved_name(struct editor *e, uint32_t id, const char *name, uint32_t named_type);

// Starts a function with its OpFunction and such a name. `id` is zero for a new id.
void begin_function(struct editor *e, struct code *f, uint32_t id, uint32_t type, uint32_t control, const char *name,
                    uint32_t named_type);
void end_function(struct code *f);

// The same for a small inlined function, with its parameters and first block, and with its return.
void begin_helper(struct editor *e, struct code *f, uint32_t id, const char *name, uint32_t result_type,
                  const uint32_t *parameter_types, uint32_t count);
uint32_t end_helper(struct code *f, uint32_t result);

void mark_as_import(struct editor *e, uint32_t id, const char *symbol);
// Adds an imported function to `to`, and returns its id. `types` are those of its result and then its parameters.
uint32_t declare_import(struct editor *e, struct words *to, const char *symbol, uint32_t control, const uint32_t *types,
                        uint32_t count);
// The same for llvm.NAME, whose `count` operands and result have one floating type.
uint32_t declare_intrinsic(struct editor *e, struct words *to, const char *name, uint32_t type, uint32_t count);

// Adds an instruction as it stands.
void put(struct code *f, uint32_t opcode, const uint32_t *operands, uint32_t count);
// Adds an instruction whose result is `id`, or a new id if that is zero, and returns the result.
uint32_t emit_as(struct code *f, uint32_t id, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count);
uint32_t emit_call(struct code *f, uint32_t id, uint32_t type, uint32_t function, const uint32_t *arguments,
                   uint32_t count);

#define PUT(f, opcode, ...) put(f, opcode, WORDS(__VA_ARGS__))
// The type and the operands may make ids. Compilers agree on the order within one list, and not on that of arguments.
#define EMIT(f, opcode, ...) emit_listed(f, opcode, WORDS(__VA_ARGS__))

static inline uint32_t emit_listed(struct code *f, uint32_t opcode, const uint32_t *words, uint32_t count)
{
    return emit_as(f, 0, opcode, *words, words + 1, count - 1);
}

// A scalar stands for each of its lanes.
uint32_t emit_lane(struct code *f, uint32_t value, uint32_t lane);
// One lane stays a scalar.
uint32_t emit_vector(struct code *f, uint32_t id, const uint32_t *lanes, uint32_t count);
// A value that already has the lanes is returned as it is.
uint32_t emit_splat(struct code *f, uint32_t id, uint32_t value, uint32_t lanes);
// A pointer into the same storage, to another type.
uint32_t emit_pointer_cast(struct code *f, uint32_t pointer, uint32_t pointee);
// The same bits as another type.
uint32_t emit_bitcast(struct code *f, uint32_t type, uint32_t value);
// An integer in another width, which may be its own.
uint32_t emit_resize(struct code *f, uint32_t type, uint32_t value, bool is_signed);
// Combines the lanes of a vector from the first to the last, with an instruction of two operands.
uint32_t emit_fold(struct code *f, uint32_t id, uint32_t opcode, uint32_t vector);

#endif
