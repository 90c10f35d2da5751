// The state of one link, and the passes that share it.
//
// The user's module is never rebuilt. A link gathers additions to each section and edits to single instructions,
// and write.c merges them with the original words. Every id here is an id of the output unless it says otherwise.
#ifndef CLCSPV_LINKER_H
#define CLCSPV_LINKER_H

#include "link/link.h"

struct new_id {
    const uint32_t *definition; // of a global
    uint32_t type;              // of a value
};

// One function or global refers to another.
struct use {
    uint32_t user;
    uint32_t next; // the index plus one of another use of the same id
};

enum { MAX_CALL_DEPTH = 64 };

struct linker {
    struct context *c;
    const struct library *library;
    const struct link_options *options;
    const struct module *user;
    const uint32_t *current; // the user's instruction being lowered, for messages

    // Additions and edits.
    struct words added[SECTION_COUNT];
    struct id_map edits;       // word offset -> the start of its replacement in `replacements`, or DELETED
    struct words replacements; // each follows its length
    struct id_map lowered_ids; // results that now come from a call, and lose their arithmetic decorations
    struct id_map removed_ids; // ids that lose their names and all their decorations
    uint32_t first_new_id;
    LIST(struct new_id) new_ids;

    // What has been made, so that nothing is made twice.
    struct key_map globals;
    struct id_map capabilities;      // capability plus one
    struct id_map builtin_variables; // SpvBuiltIn plus one -> variable
    struct id_map imported;          // the library's id of a global -> its id here
    struct key_map copies;           // the library's id of a function and a lane count -> function
    struct key_map lowerings;        // struct request -> function, or LEFT
    struct key_map function_names;   // name -> how many functions have asked for it
    struct id_map plan_numbers;      // the library's id of a function -> an index in `plans` plus one
    LIST(struct lane_plan) plans;
    struct key_map scratch; // an element width and a length -> local variable
    uint32_t opencl_set;

    // The library's functions that are being copied, outermost first.
    const struct function *copying[MAX_CALL_DEPTH];
    uint32_t depth;

    // What entry points must declare.
    LIST(struct use) uses;
    struct id_map first_use;      // id -> an index in `uses` plus one
    struct id_map addresses;      // variables, and constants that hold the address of one
    struct words variables;       // module-scope variables that added code refers to
    struct words exact_functions; // those whose arithmetic must not be contracted
    struct id_map group_sizes;    // the user's function -> the largest work-group that runs it
};

#define DELETED UINT32_MAX
#define LEFT UINT32_MAX

// globals.c: ids, capabilities, types and constants, merged with the user's.

void index_user_globals(struct linker *l);
// The first of `count` consecutive new ids for values of one type, or for other things if `type` is zero.
uint32_t new_ids(struct linker *l, uint32_t type, uint32_t count);
// NULL unless `id` is the user's or a global.
const uint32_t *definition_of(const struct linker *l, uint32_t id);
uint32_t type_of(const struct linker *l, uint32_t id);
struct shape shape_of(const struct linker *l, uint32_t type);
void add_instruction(struct linker *l, struct words *to, uint32_t opcode, const uint32_t *operands, uint32_t count);
void add_string_instruction(struct linker *l, struct words *to, uint32_t opcode, uint32_t id, const char *text);
void need_capability(struct linker *l, uint32_t capability);
uint32_t opencl_set(struct linker *l);
// `type` is zero for a type. The first function merges equal globals and the second does not.
uint32_t shared_global(struct linker *l, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count);
uint32_t new_global(struct linker *l, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count);
uint32_t scalar_type(struct linker *l, enum kind kind, uint32_t bits);
// The element itself for one lane.
uint32_t vector_type(struct linker *l, uint32_t element, uint32_t lanes);
// A scalar or a vector.
uint32_t value_type(struct linker *l, enum kind kind, uint32_t bits, uint32_t lanes);
uint32_t element_type(const struct linker *l, uint32_t type);
uint32_t pointer_type(struct linker *l, uint32_t storage, uint32_t pointee);
// An integer constant, in every lane if `type` is a vector.
uint32_t int_constant(struct linker *l, uint32_t type, uint64_t value);
uint32_t uint_constant(struct linker *l, uint32_t value);
uint32_t splat_constant(struct linker *l, uint32_t constant, uint32_t lanes);
// Whether `id` is an integer constant that fits in a word.
bool constant_value(const struct linker *l, uint32_t id, uint32_t *value);

// import.c: the library's types, constants and variables.

uint32_t import_global(struct linker *l, uint32_t library_id);
void import_decorations(struct linker *l, uint32_t library_id, uint32_t id);
// The name of one of the library's functions, as its source gives it.
const char *library_function_name(struct linker *l, const struct function *f);

// copy.c: the library's functions.

// A copy of `f` that works on `lanes` lanes at once; more than one only if can_widen says so. Each scalar
// parameter becomes a vector, and each other parameter is repeated for every lane.
uint32_t copy_function(struct linker *l, const struct function *f, uint32_t lanes);

// lanes.c: which values differ between lanes.

struct lane_plan {
    const bool *varies; // by word offset in the function
    bool branches_uniform;
};

struct lane_plan plan_lanes(struct linker *l, const struct function *f);
bool can_widen(struct linker *l, const struct function *f);
bool is_any_lane(const struct linker *l, const uint32_t *library_inst);

// entry.c: what entry points must declare.

void note_use(struct linker *l, uint32_t user, uint32_t used);
void note_variable(struct linker *l, uint32_t variable);
bool is_contractible(uint32_t opcode);
void update_entry_points(struct linker *l);

// mangled.c: builtins that arrive as imported functions.

void define_imported_builtins(struct linker *l);

// prune.c: capabilities that lowering has left unused.

void drop_unused_capabilities(struct linker *l);

// write.c: edits and the output.

void replace_instruction(struct linker *l, const uint32_t *inst, uint32_t opcode, const uint32_t *operands,
                         uint32_t count);
// Adds an instruction to the latest replacement, which is that of `inst`.
void extend_replacement(struct linker *l, const uint32_t *inst, uint32_t opcode, const uint32_t *operands,
                        uint32_t count);
bool is_edited(const struct linker *l, const uint32_t *inst);
void delete_instruction(struct linker *l, const uint32_t *inst);
struct words write_module(struct linker *l);

#endif
