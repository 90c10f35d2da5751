// The state of the pass that takes Float64 out of a module. Each of its files uses only those before it: input.c,
// types.c, values.c, operations.c, composites.c, places.c, pointers.c, constants.c, globals.c, annotations.c, soften.c.
// Three passes prepare for it: unfolding.c, locals.c and the one of interfaces.h.
//
// A double becomes a carrier of its bits: a ulong if the module may have Int64, and a uvec2 otherwise. With a ulong,
// all but a matrix keeps its layout by itself. A uvec2 stands for the library's 64-bit integers too, and a vector of
// such carriers has a form that depends on where it lies:
//
//   in a kernel                a vector of twice the lanes, or an array of two such: it is "flat"
//   in a shader's own memory   an array of carriers
//   in a buffer                the same with a stride
//   in a uniform block         a structure, since an array there must have a stride of 16
//
// A matrix is an array of its columns, or in a buffer perhaps of its rows. Every double in memory that can be written
// has a pointer of its own, so a store touches only the bytes that it touched in the input.
#ifndef CLCSPV_SOFT_H
#define CLCSPV_SOFT_H

#include "passes/soft_double/input.h"
#include "spirv/copy.h"

// `old` is the type that the input gives it, and `now` that of the output.
struct value {
    uint32_t id, old, now;
};

// A structure has a new type for each of these homes that needs another than the first.
enum home {
    ANYWHERE,
    UNIFORM_BLOCK,
    PAYLOAD, // of rays or tasks: its carriers are always uvec2, as the other stage may not have Int64
    HOMES
};

// What a pointer leads to. The output has no pointer to a column of a row-major matrix, or to some lanes in a uniform
// block. Then `whole` is what holds that part, and `path` leads on from there.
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
    const uint32_t *current; // for messages
    bool keeps_long;
    bool keeps_double;            // only the 64-bit integers are replaced
    uint32_t word, pair, carrier; // types; `pair` is uvec2

    struct id_map types;         // old -> new, if they differ
    struct id_map pointees;      // a pointer type, which keeps its id -> its new pointee
    struct id_map by_rows;       // the new types of matrices that lie row by row
    struct key_map decorations;  // for decoration_of()
    struct key_map tails;        // a new structure and a member -> the added member that has its third lane
    struct key_map made;         // types and functions, by what they are for
    struct id_map place_numbers; // the result of an access chain -> an index in `places` plus one
    LIST(struct place) places;
    struct id_map halves;   // a split specialisation constant -> that of its low word, which the high one follows
    struct id_map controls; // function -> the float controls of the entry points that reach it
    bool inlines;           // the long operations of the function at hand
};

#define cannot_do(s, ...) refuse_soft((s)->e, (s)->current, __VA_ARGS__)

// types.c

// These two take a scalar or a vector of the input. The second is for those that become carriers of two words.
bool is_double(const struct soft *s, uint32_t type);
bool is_split(const struct soft *s, uint32_t type);
uint32_t new_type(const struct soft *s, uint32_t old);
// The same for what lies directly in a storage class.
uint32_t stored_type(struct soft *s, uint32_t old, uint32_t storage);
// The same for what an untyped pointer is said to lead to.
uint32_t untyped_form(struct soft *s, uint32_t old, uint32_t storage);
// The new type of a structure in a home, or zero if none was made for that home.
uint32_t structure_in(const struct soft *s, uint32_t old, enum home home);
// Of a composite type of either module.
uint32_t part_count(const struct soft *s, uint32_t type);
uint32_t part_type(const struct soft *s, uint32_t type, uint32_t index);
// The number of carriers in each vector of words of a new type, or zero if it does not hold them so.
uint32_t flat_lanes(const struct soft *s, struct value v);
// Zero unless the member has lost its third lane to another.
uint32_t tail_of(const struct soft *s, uint32_t structure, uint32_t member);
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
struct value with_lane_at(struct soft *s, struct code *f, struct value v, uint32_t lane, struct value part);
// Gives the result of the instruction at hand.
void define_result(struct soft *s, struct code *f, struct value v);

// Each of these adds the code for the instruction at hand, or gives false if that is not of its kind.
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
// Says what the result of the instruction at hand leads to, where its type does not.
void note_place(struct soft *s, struct place place);
// Whether the place is a vector whose lanes must be loaded and stored one by one.
bool is_scattered(const struct soft *s, const struct place *place);
// A pointer to a lane of such a vector. `lane` is an id, and `id` is the result's or zero.
struct value lane_pointer(struct soft *s, struct code *f, uint32_t id, const struct place *place, uint32_t lane);
bool soften_chain(struct soft *s, struct code *f);

// constants.c: adds the new form of the constant at hand, or gives false if only its type changes.
bool soften_constant(struct soft *s);

// globals.c

void soften_globals(struct soft *s);
// Copies the OpUntypedVariableKHR at hand, with its new data type.
void add_untyped_variable(struct soft *s, struct words *to);

// annotations.c: capabilities, execution modes, names and decorations. It runs last, when all new types exist.
void soften_annotations(struct soft *s);

#endif
