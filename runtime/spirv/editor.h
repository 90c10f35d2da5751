// Edits a module that has been read.
//
// The module itself never changes. An editor gathers additions to each section and replacements of instructions, and
// write_module() merges them with the original words. Ids are kept, so each id here is one of the output. What a pass
// adds is not indexed as the original is: a later pass sees it by reading the output.
#ifndef CLCSPV_EDITOR_H
#define CLCSPV_EDITOR_H

#include "spirv/module.h"
#include "spirv/shape.h"

struct new_id {
    const uint32_t *definition; // of a global
    uint32_t type;              // of a value
};

// One function or global refers to another.
struct use {
    uint32_t user;
    uint32_t next; // the index plus one of another use of the same id
};

struct editor {
    struct context *c;
    const struct module *m;
    uint32_t version; // of the output
    uint32_t bound;   // of the output, unless ids are added

    // Additions and edits.
    struct words added[SECTION_COUNT];
    struct id_map edits;        // word offset -> the start of its replacement in `replacements`, or DELETED
    struct words replacements;  // each follows its length
    struct id_map replaced_ids; // results that lose their arithmetic decorations
    struct id_map removed_ids;  // ids that lose their names and all their decorations
    uint32_t first_new_id;
    LIST(struct new_id) new_ids;

    // What the output has, so that nothing is made twice.
    struct key_map globals;
    struct id_map capabilities;      // capability plus one
    struct id_map builtin_variables; // SpvBuiltIn plus one -> variable
    struct key_map reserved_names;   // name -> how many ids have asked for it
    uint32_t opencl_set, glsl_set;

    // What entry points must declare.
    LIST(struct use) uses;
    struct id_map first_use;      // id -> an index in `uses` plus one
    struct id_map addresses;      // variables, and constants that hold the address of one
    struct words variables;       // module-scope variables that added code refers to
    struct words exact_functions; // those whose arithmetic must not be contracted
};

// globals.c: ids, capabilities, types and constants, merged with the module's own.

void editor_open(struct editor *e, struct context *c, const struct module *m);
// The first of `count` consecutive new ids for values of one type, or for other things if `type` is zero.
uint32_t new_ids(struct editor *e, uint32_t type, uint32_t count);
// NULL unless `id` is the module's own or a global.
const uint32_t *definition_of(const struct editor *e, uint32_t id);
uint32_t type_of(const struct editor *e, uint32_t id);
struct shape shape_of(const struct editor *e, uint32_t type);
void need_capability(struct editor *e, uint32_t capability);
// The capability that computing with a type needs.
void need_type_capability(struct editor *e, uint32_t type);
uint32_t opencl_set(struct editor *e);
uint32_t glsl_set(struct editor *e);
// `type` is zero for a type. The first function merges equal globals and the second does not.
uint32_t shared_global(struct editor *e, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count);
uint32_t new_global(struct editor *e, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count);
uint32_t scalar_type(struct editor *e, enum kind kind, uint32_t bits);
// The element itself for one lane.
uint32_t vector_type(struct editor *e, uint32_t element, uint32_t lanes);
// A scalar or a vector.
uint32_t value_type(struct editor *e, enum kind kind, uint32_t bits, uint32_t lanes);
uint32_t element_type(const struct editor *e, uint32_t type);
uint32_t pointer_type(struct editor *e, uint32_t storage, uint32_t pointee);
// An integer constant, in every lane if `type` is a vector.
uint32_t int_constant(struct editor *e, uint32_t type, uint64_t value);
// +0, or the nearest to a number in the type's normal range, in every lane.
uint32_t float_constant(struct editor *e, uint32_t type, double value);
uint32_t uint_constant(struct editor *e, uint32_t value);
uint32_t splat_constant(struct editor *e, uint32_t constant, uint32_t lanes);
// Whether `id` has one 32-bit float constant in every lane, and that constant's bits.
bool float_literal(const struct editor *e, uint32_t id, uint32_t *bits);
// Whether `id` is an integer constant that fits in a word.
bool constant_value(const struct editor *e, uint32_t id, uint32_t *value);

// edits.c: additions to a section, and edits of the module's own instructions.

// `to` is a section of `added`, or any list of instructions.
void add_instruction(struct editor *e, struct words *to, uint32_t opcode, const uint32_t *operands, uint32_t count);
void add_string_instruction(struct editor *e, struct words *to, uint32_t opcode, uint32_t id, const char *text);
// Puts whole instructions in the place of those from `start` to `end`. A later edit of one overrides an earlier.
void replace_instructions(struct editor *e, const uint32_t *start, const uint32_t *end, struct words code);
void replace_instruction(struct editor *e, const uint32_t *inst, uint32_t opcode, const uint32_t *operands,
                         uint32_t count);
void delete_instruction(struct editor *e, const uint32_t *inst);
bool is_edited(const struct editor *e, const uint32_t *inst);
// The words that stand for `inst` in the output.
struct words edited_form(const struct editor *e, const uint32_t *inst);
// Says that another kind of instruction now gives `id`, which so loses the decorations on how to compute it.
void drop_arithmetic_decorations(struct editor *e, uint32_t id);
// Drops the name and all decorations of `id`.
void drop_annotations(struct editor *e, uint32_t id);

// entry.c: what entry points must declare for the code that they reach.

void note_use(struct editor *e, uint32_t user, uint32_t used);
void note_variable(struct editor *e, uint32_t variable);
// The arithmetic of `function` must not be contracted.
void note_exact(struct editor *e, uint32_t function);
bool is_contractible(uint32_t opcode);
// Acts on the notes. Each call on the way from an entry point must have been noted as a use.
void update_entry_points(struct editor *e);

// write.c

// The output, in the context's memory. The editor is spent.
struct words write_module(struct editor *e);
// Reads a module, and gives what `edit` makes of it.
struct words apply_edit(struct context *c, struct words module, void (*edit)(struct editor *));

#endif
