// The state of the pass that takes Float64 out of a module. Each of its files uses only those before it: types.c,
// values.c, operations.c, composites.c, pointers.c, globals.c, soften.c.
//
// A double becomes a carrier of its bits. Where the module may have 64-bit integers that is one, so all but a matrix
// keeps its layout by itself. Elsewhere it is a vector of two words, and stands for the library's 64-bit integers too.
// A vector of those has a form that depends on where it lies:
//
//   in a kernel, or between stages   a vector of twice the lanes, or an array of two such
//   in a shader's own memory         an array of carriers
//   in a buffer                      the same with a stride
//   in a uniform block               a structure, since an array there must have a stride of 16
//
// A matrix is an array of its columns, or in a buffer perhaps of its rows.
#ifndef CLCSPV_SOFT_H
#define CLCSPV_SOFT_H

#include "passes/pass.h"
#include "spirv/copy.h"

// `old` is the type that the input gives it, and `now` that of the output.
struct value {
    uint32_t id, old, now;
};

// What a pointer leads to. Where the output has no pointer to that, `pointer` leads to the whole that holds it, and the
// part is reached by value.
struct place {
    struct value whole; // its id is the pointer's
    uint32_t storage;
    struct words path; // ids of indices
};

struct soft {
    struct copier copier;
    struct context *c;
    struct editor *e;
    const struct module *m;
    const struct link_inputs *inputs;
    const uint32_t *current; // for messages
    bool keeps_long;
    uint32_t word, carrier; // types

    struct id_map types;         // old -> new, if they differ
    struct id_map pointees;      // a pointer type, which keeps its id -> its new pointee
    struct id_map in_uniforms;   // the old types that a uniform block holds
    struct id_map by_rows;       // the new types of matrices that lie row by row
    struct key_map members;      // a structure, a member and a decoration -> its operand plus one
    struct key_map tails;        // a new structure and a member -> the added member that has its third lane
    struct key_map made;         // types and functions, by what they are for
    struct id_map place_numbers; // the result of an access chain -> an index in `places` plus one
    LIST(struct place) places;
    bool inlines; // the long operations of the function at hand
};

// Fails with the word offset and what cannot be done.
PRINTF_LIKE(2, 3) _Noreturn void cannot_do(const struct soft *s, const char *format, ...);

// types.c

// These two take a scalar or a vector of the input. The second is for those that become carriers of two words.
bool is_double(const struct soft *s, uint32_t type);
bool is_split(const struct soft *s, uint32_t type);
uint32_t new_type(const struct soft *s, uint32_t old);
// The same for what lies directly in a storage class.
uint32_t stored_type(struct soft *s, uint32_t old, uint32_t storage);
// Of a composite type of either module.
uint32_t part_count(const struct soft *s, uint32_t type);
uint32_t part_type(const struct soft *s, uint32_t type, uint32_t index);
// The number of carriers in each vector of words of a new type, or zero if it does not hold them so.
uint32_t flat_lanes(const struct soft *s, struct value v);
// Zero unless the member has lost its third lane to another.
uint32_t tail_of(const struct soft *s, uint32_t structure, uint32_t member);
void survey_layouts(struct soft *s);
// Finds the new type for a type of the input. Gives false if its instruction stays.
bool replace_type(struct soft *s, const uint32_t *inst);

// values.c

struct value value_of(const struct soft *s, uint32_t id);
struct value part_of(struct soft *s, struct code *f, struct value v, uint32_t index);
// `whole` has only its types.
struct value assemble(struct soft *s, struct code *f, struct value whole, const struct value *parts);
struct value with_part(struct soft *s, struct code *f, struct value v, uint32_t index, struct value part);
// The same value in another form, or as another type that has the same parts.
struct value convert(struct soft *s, struct code *f, struct value v, uint32_t old, uint32_t now);
// `condition` is a scalar.
struct value choose(struct soft *s, struct code *f, uint32_t condition, struct value a, struct value b);
// In these two the indices are ids, which need not be constants.
struct value part_at(struct soft *s, struct code *f, struct value v, const uint32_t *path, uint32_t length);
struct value with_part_at(struct soft *s, struct code *f, struct value v, const uint32_t *path, uint32_t length,
                          struct value part);
// Gives the result of the instruction at hand.
void define_result(struct soft *s, struct code *f, struct value v);

// Each of these adds the code for the instruction at hand, or gives false if that is not of its kind.
bool soften_operation(struct soft *s, struct code *f); // operations.c
bool soften_composite(struct soft *s, struct code *f); // composites.c
bool soften_access(struct soft *s, struct code *f);    // pointers.c

// operations.c: how many lanes of sums, products, quotients and roots an instruction has.
uint32_t long_operations(const struct soft *s, const uint32_t *inst);

// globals.c

void soften_globals(struct soft *s);

#endif
