// A SPIR-V module, checked and indexed. An instruction is the address of its first word.
//
// Reading guarantees that each known instruction has the operands that the grammar requires, that its strings end,
// that its result type is a type defined before it, and that functions and blocks are closed. It is no validator:
// an id operand may still name the wrong kind of thing. Of an unknown instruction it finds only the result and its
// type.
#ifndef CLCSPV_MODULE_H
#define CLCSPV_MODULE_H

#include "base/map.h"
#include "spirv/grammar.h"

enum { HEADER_WORDS = 5, MAX_INSTRUCTION_WORDS = 0xffff, MAX_TYPE_NESTING = 1024 };

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

static inline uint32_t opcode_of(const uint32_t *inst)
{
    return inst[0] & SpvOpCodeMask;
}

static inline uint32_t length_of(const uint32_t *inst)
{
    return inst[0] >> SpvWordCountShift;
}

static inline uint32_t first_word(uint32_t opcode, uint32_t length)
{
    return length << SpvWordCountShift | opcode;
}

struct function {
    const uint32_t *start; // its OpFunction
    const uint32_t *end;   // just past its OpFunctionEnd
    uint32_t id;
    uint32_t parameter_count;
    bool has_body;
};

// The decorations that can be looked up by their target.
enum { INDEXED_DECORATIONS = 12 };
extern const uint32_t indexed_decorations[INDEXED_DECORATIONS];

struct module {
    clcspv_result fault;   // what a defect in this module is reported as
    const uint32_t *words; // in the host's byte order
    const uint32_t *end;
    uint32_t version, bound, highest_id;
    uint32_t pointer_bits;                      // 64 in a shader, which either library serves
    bool is_shader;                             // its memory model is not OpenCL's
    bool has_unknown;                           // it holds a vendor's instruction, or one newer than the grammar
    const uint32_t *section_end[SECTION_COUNT]; // where an instruction can be added to each section
    LIST(struct function) functions;
    uint32_t *dense_definitions;                    // id -> word offset, if the bound is in proportion to the module
    struct id_map definitions;                      // the same otherwise
    struct id_map function_numbers;                 // id -> index in `functions` plus one
    struct id_map names;                            // id -> word offset of its OpName
    struct id_map opencl_sets;                      // the ids under which OpenCL.std is imported
    struct id_map glsl_sets;                        // the same for GLSL.std.450
    struct id_map capabilities;                     // capability plus one
    struct id_map decorated;                        // the ids with any decoration
    struct id_map decorations[INDEXED_DECORATIONS]; // id -> word offset of its OpDecorate
};

#define FOR_INSTRUCTIONS(inst, start, end) for (const uint32_t *inst = (start); inst < (end); inst += length_of(inst))
#define FOR_MODULE(inst, m) FOR_INSTRUCTIONS (inst, (m)->words + HEADER_WORDS, (m)->end)
#define FOR_FUNCTIONS(f, m)                                                                                            \
    for (const struct function *f = (m)->functions.items; f && f < (m)->functions.items + (m)->functions.count; f++)

// Copies and indexes a module of either byte order. A defect fails with `fault` and the word offset.
void module_read(struct context *c, struct module *m, const void *data, size_t size, clcspv_result fault);

// The same without the copy: `data` may be changed, and must live as long as the module.
void module_read_in_place(struct context *c, struct module *m, uint32_t *data, size_t size, clcspv_result fault);

// The same for what an editor wrote.
static inline void module_read_words(struct context *c, struct module *m, struct words words)
{
    module_read_in_place(c, m, words.items, words.count * sizeof *words.items, CLCSPV_BAD_MODULE);
}

// Reads a module only for the width of its pointers, which is zero after a failure.
clcspv_result read_pointer_bits(const void *data, size_t size, unsigned *pointer_bits, clcspv_log *log);
// The same where a shader will not do.
clcspv_result read_kernel_pointer_bits(const void *data, size_t size, unsigned *pointer_bits, clcspv_log *log);

// A library, which is read with CLCSPV_BAD_LIBRARY, is large and a link reaches little of it. So the operands inside
// its functions are not checked until this is called, as it must be before they are looked at.
void module_check_function(struct context *c, const struct module *m, const struct function *f);

// Fails with the word offset of `inst`.
PRINTF_LIKE(4, 5)
_Noreturn void module_fail(struct context *c, const struct module *m, const uint32_t *inst, const char *format, ...);

// Each of these gives NULL or zero if the module has no such thing.
static inline const uint32_t *module_definition(const struct module *m, uint32_t id)
{
    uint32_t offset = !m->dense_definitions ? id_map_get(&m->definitions, id)
                      : id < m->bound       ? m->dense_definitions[id]
                                            : 0;
    return offset ? m->words + offset : NULL;
}

static inline bool module_is_global(const struct module *m, uint32_t id)
{
    const uint32_t *inst = module_definition(m, id);
    return inst && inst < m->section_end[SECTION_GLOBALS];
}

uint32_t module_type_of(const struct module *m, uint32_t id);
const struct function *module_function(const struct module *m, uint32_t id);
const char *module_name(struct context *c, const struct module *m, uint32_t id);
// The OpDecorate that gives `id` one of the indexed decorations, directly or through a group.
const uint32_t *module_decoration(const struct module *m, uint32_t id, uint32_t decoration);
// The name under which `id` is imported or exported, as `linkage` says.
const char *module_linkage_name(struct context *c, const struct module *m, uint32_t id, uint32_t linkage);

// Adds the bits of `mark` to the entry of `root` and of each function that it reaches, but stops at one that has any
// bit of `stop`. The two must have a bit in common.
void mark_reached_functions(struct context *c, const struct module *m, uint32_t root, struct id_map *marks,
                            uint32_t mark, uint32_t stop);

bool module_has_capability(const struct module *m, uint32_t capability);
bool module_is_opencl_call(const struct module *m, const uint32_t *inst);
bool module_is_glsl_call(const struct module *m, const uint32_t *inst);
// The grammar of an OpExtInst's set, or NULL if that is neither of the two.
const struct grammar *module_set_grammar(const struct module *m, const uint32_t *inst);
// Whether `inst` may have id operands that find_id_operands() does not find.
bool module_hides_ids(const struct module *m, const uint32_t *inst);

static inline bool is_conversion(uint32_t opcode)
{
    return (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert) || opcode == SpvOpSatConvertSToU ||
           opcode == SpvOpSatConvertUToS;
}

static inline bool ends_block(uint32_t opcode)
{
    return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) || opcode == SpvOpTerminateInvocation ||
           opcode == SpvOpIgnoreIntersectionKHR || opcode == SpvOpTerminateRayKHR || opcode == SpvOpEmitMeshTasksEXT;
}

static inline bool is_pointer_type(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpTypePointer || (opcode_of(inst) == OP_TYPE_UNTYPED_POINTER && length_of(inst) == 3);
}

// Zero for an untyped pointer.
static inline uint32_t pointee_type(const uint32_t *pointer_type)
{
    return opcode_of(pointer_type) == SpvOpTypePointer ? pointer_type[3] : 0;
}

// The result id of a known instruction, or zero.
uint32_t result_of(const uint32_t *inst);
// The name of an instruction, for messages.
const char *opcode_name(uint32_t opcode);

// The number of words in the string that starts at word `at`; zero if it does not end inside the instruction.
uint32_t string_words(const uint32_t *inst, uint32_t at);
// That string, which must end.
const char *string_at(struct context *c, const uint32_t *inst, uint32_t at);
// Appends `text` as a SPIR-V string.
void words_add_string(struct context *c, struct words *words, const char *text);

// Replaces `positions` by the places of an instruction's id operands, its result and result type aside.
// Returns false if the instruction is too short for its operands.
bool find_id_operands(struct context *c, const struct module *m, const uint32_t *inst, struct words *positions);
// The same with the ids in debug information, which only a join has to change. Returns false if `inst` may have more.
bool find_every_id_operand(struct context *c, const struct module *m, const uint32_t *inst, struct words *positions);

#endif
