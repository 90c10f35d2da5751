// The state of the pass that takes Float64 out of a module. Each of its files uses only the earlier ones in this list:
// input.c, types.c, values.c, operations.c, composites.c, places.c, pointers.c, constants.c, globals.c, annotations.c,
// soften.c. The passes in unfolding.c, locals.c and interfaces.c run first.
//
// A double becomes an integer with the same bits, its "carrier": a ulong if the module may have Int64, and a uvec2
// otherwise. With ulong carriers, every type but a matrix keeps its layout. Without Int64, a uvec2 also replaces the
// library's 64-bit integers, and a vector of carriers has a form that depends on where the vector is stored:
//
//   in a kernel                a vector of twice the lanes, or an array of two such: it is "flat"
//   in a shader's own memory   an array of carriers
//   in a buffer                the same with a stride
//   in a uniform block         a structure, since an array there must have a stride of 16
//
// A matrix becomes an array of its columns, or of its rows if a buffer has it RowMajor. Each double in writable memory
// has a pointer of its own, so a store touches only the bytes that it touched in the input.
#ifndef CLCSPV_SOFT_H
#define CLCSPV_SOFT_H

#include "passes/soft_double/input.h"
#include "spirv/copy.h"

// `old` is the value's type in the input, and `now` its type in the output.
struct value {
    uint32_t id, old, now;
};

// Where a structure is stored. A structure gets a further new type for each home in which ANYWHERE's layout will not
// do.
enum home {
    ANYWHERE,
    UNIFORM_BLOCK,
    PAYLOAD, // of rays or tasks: its carriers are always uvec2, as the other stage may not have Int64
    HOMES
};

// What a pointer points to. The output cannot point to a column of a row-major matrix, or to some lanes in a uniform
// block. For those, `whole` is the enclosing matrix or vector, and `path` has the indices that are left.
struct place {
    struct value whole; // its id is the pointer's
    uint32_t storage;
    uint32_t untyped;  // the pointer's type if that is untyped, or zero
    struct words path; // ids of indices
};

struct soft {
    struct copier copier;
    struct context *c;
    struct editor *e;
    const struct module *m;
    const struct link_inputs *inputs;
    const uint32_t *current; // the instruction that is being rewritten
    bool keeps_long;
    bool keeps_double;            // only the 64-bit integers are replaced
    uint32_t word, pair, carrier; // type ids: uint, uvec2, and ulong or uvec2

    struct id_map types;         // a type of the input -> its new type, if that differs
    struct id_map pointees;      // a pointer type, which keeps its id -> its new pointee
    struct id_map by_rows;       // the new types of matrices that lie row by row
    struct key_map decorations;  // for decoration_of()
    struct key_map tails;        // a new structure and a dvec3 member -> the member added for its third lane
    struct key_map made;         // new types and functions, by a key of their parameters
    struct id_map place_numbers; // the result of an access chain -> an index in `places` plus one
    LIST(struct place) places;
    struct id_map halves;   // a split specialisation constant -> its low word; the high word is the next id
    struct id_map controls; // function -> the float controls of the entry points that reach it
    bool inlines;           // the current function's sums, products, quotients and roots are inlined
};

#define cannot_do(s, ...) refuse_soft((s)->e, (s)->current, __VA_ARGS__)

// types.c

// Whether a scalar or vector type of the input has doubles, and whether its elements become uvec2 carriers.
bool is_double(const struct soft *s, uint32_t type);
bool is_split(const struct soft *s, uint32_t type);
uint32_t new_type(const struct soft *s, uint32_t old);
// The new type of a value that is stored directly in the storage class.
uint32_t stored_type(struct soft *s, uint32_t old, uint32_t storage);
// The new type for the data type that an instruction on an untyped pointer names.
uint32_t untyped_form(struct soft *s, uint32_t old, uint32_t storage);
// The new type of a structure in a home, or zero if none was made for that home.
uint32_t structure_in(const struct soft *s, uint32_t old, enum home home);
// The number and the types of the lanes, columns, elements or members of a composite type, old or new.
uint32_t part_count(const struct soft *s, uint32_t type);
uint32_t part_type(const struct soft *s, uint32_t type, uint32_t index);
// For a value in the flat form, the number of carriers in each of its vectors. Zero for any other form.
uint32_t flat_lanes(const struct soft *s, struct value v);
// The index of the member that holds the third lane of a dvec3 member, or zero if that member is whole.
uint32_t tail_of(const struct soft *s, uint32_t structure, uint32_t member);
// Finds the new type for a type of the input. Returns false if the type's instruction can stay as it is.
bool replace_type(struct soft *s, const uint32_t *inst);

// values.c

struct value value_of(const struct soft *s, uint32_t id);
struct value part_of(struct soft *s, struct code *f, struct value v, uint32_t index);
// Builds a composite from its parts. `whole` gives the types, and has no id.
struct value assemble(struct soft *s, struct code *f, struct value whole, const struct value *parts);
struct value with_part(struct soft *s, struct code *f, struct value v, uint32_t index, struct value part);
// Converts a value to another form of its type, or to another type that has the same parts.
struct value convert(struct soft *s, struct code *f, struct value v, uint32_t old, uint32_t now);
// `condition` is a scalar.
struct value choose(struct soft *s, struct code *f, uint32_t condition, struct value a, struct value b);
// These two take the indices as ids, which need not be constants.
struct value part_at(struct soft *s, struct code *f, struct value v, const uint32_t *path, uint32_t length);
struct value with_lane_at(struct soft *s, struct code *f, struct value v, uint32_t lane, struct value part);
// Makes `v` the result of the current instruction.
void define_result(struct soft *s, struct code *f, struct value v);

// Each of these adds the code for the current instruction, or returns false if that instruction is of another kind.
bool soften_operation(struct soft *s, struct code *f); // operations.c
bool soften_composite(struct soft *s, struct code *f); // composites.c
bool soften_access(struct soft *s, struct code *f);    // pointers.c

// operations.c

// How many lanes of sums, products, quotients and roots an instruction has.
uint32_t long_operations(const struct soft *s, const uint32_t *inst);
// Fills `s->controls`.
void find_float_controls(struct soft *s);

// places.c

// False for a pointer to a type that stays as it is. `accessed` is the type that an untyped pointer is used for.
bool find_place(struct soft *s, uint32_t pointer, uint32_t accessed, struct place *place);
// Records what the current instruction's result points to, for a pointer whose new type does not tell.
void note_place(struct soft *s, struct place place);
// Whether the place is a vector whose lanes must be loaded and stored one by one.
bool is_scattered(const struct soft *s, const struct place *place);
// A pointer to a lane of such a vector. `lane` is an id, and `id` is the result's or zero.
struct value lane_pointer(struct soft *s, struct code *f, uint32_t id, const struct place *place, uint32_t lane);
bool soften_chain(struct soft *s, struct code *f);

// constants.c: adds the new form of the current constant, or returns false if only the constant's type changes.
bool soften_constant(struct soft *s);

// globals.c

void soften_globals(struct soft *s);
// Copies the current OpUntypedVariableKHR, with its new data type.
void add_untyped_variable(struct soft *s, struct words *to);

// annotations.c: capabilities, execution modes, names and decorations. It runs last, when all new types exist.
void soften_annotations(struct soft *s);

#endif
