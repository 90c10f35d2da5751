// Reads a module: checks its form and builds its index, in two passes or three.
#include "spirv/foreign.h"
#include "spirv/module.h"

#include <string.h>

struct reader {
    struct context *c;
    struct module *m;
    struct words positions;
    struct function *function; // the one that is open
    bool in_block;
    bool has_entry_point;
    enum section section;
    struct id_map depths; // type -> how many types lie inside one another in it
};

static uint32_t swap_bytes(uint32_t word)
{
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

static _Noreturn void refuse_foreign(struct context *c, const struct module *m, size_t size)
{
    const char *description = describe_foreign(m->words, size);
    if (!description)
        description = describe_text(m->words, size);
    if (description && m->fault == CLCSPV_BAD_MODULE)
        fail(c, m->fault, "not a SPIR-V module: %s", description);
    module_fail(c, m, m->words, "not a SPIR-V module: it does not start with 0x%08x", SpvMagicNumber);
}

static void read_header(struct context *c, struct module *m, uint32_t *words, size_t size)
{
    size_t count = size / 4;
    m->words = words;
    m->end = words + count;
    if (count && words[0] == swap_bytes(SpvMagicNumber))
        for (size_t i = 0; i < count; i++)
            words[i] = swap_bytes(words[i]);
    if (!count || words[0] != SpvMagicNumber)
        refuse_foreign(c, m, size);
    if (count < HEADER_WORDS)
        module_fail(c, m, m->end, "truncated: the module ends inside its header");
    if (size % 4)
        module_fail(c, m, m->end, "truncated: the module ends inside a word");
    m->version = words[1];
    m->bound = words[3];
    if (m->version < SPIRV_VERSION(1, 0) || m->version > SPIRV_VERSION(1, 6) || m->version & 0xff)
        module_fail(c, m, words + 1, "version 0x%08x is not one of SPIR-V 1.0 to 1.6", m->version);
}

static void check_length(struct context *c, const struct module *m, const uint32_t *inst)
{
    if (!length_of(inst))
        module_fail(c, m, inst, "an instruction has a length of zero");
    if (length_of(inst) > (size_t)(m->end - inst))
        module_fail(c, m, inst, "truncated: %s has %u words, but only %td are left", opcode_name(opcode_of(inst)),
                    length_of(inst), m->end - inst);
}

static uint32_t offset_of(const struct reader *r, const uint32_t *inst)
{
    return (uint32_t)(inst - r->m->words);
}

static inline void check_bound(struct context *c, const struct module *m, const uint32_t *inst, uint32_t id)
{
    if (!id || id >= m->bound)
        module_fail(c, m, inst, "%s has id %u, but ids run from 1 to below %u", opcode_name(opcode_of(inst)), id,
                    m->bound);
}

// An unknown instruction that has no result type is taken for a type.
static bool defines_type(const uint32_t *inst, uint32_t id)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    return g ? g->is_type : inst[1] == id;
}

// An id that nothing is known to define may come from an unknown instruction.
static void check_type(struct context *c, const struct module *m, const uint32_t *inst, uint32_t id)
{
    const uint32_t *type = module_definition(m, id);
    if (type ? type > inst || !defines_type(type, id) : !m->has_unknown)
        module_fail(c, m, inst, "%s needs a type, but %%%u is not one defined before it", opcode_name(opcode_of(inst)),
                    id);
}

static void set_definition(struct reader *r, const uint32_t *inst, uint32_t id)
{
    struct module *m = r->m;
    if (m->dense_definitions)
        m->dense_definitions[id] = offset_of(r, inst);
    else
        id_map_set(r->c, &m->definitions, id, offset_of(r, inst));
    if (id > m->highest_id)
        m->highest_id = id;
}

static void define(struct reader *r, const uint32_t *inst, uint32_t id)
{
    check_bound(r->c, r->m, inst, id);
    if (module_definition(r->m, id))
        module_fail(r->c, r->m, inst, "%%%u is defined twice", id);
    set_definition(r, inst, id);
}

static void index_decoration(struct reader *r, const uint32_t *inst)
{
    uint32_t needed = 3;
    switch (inst[2]) {
    case SpvDecorationLinkageAttributes:
        needed = string_words(inst, 3) ? 4 + string_words(inst, 3) : UINT32_MAX;
        if (length_of(inst) > needed)
            module_fail(r->c, r->m, inst, "OpDecorate is too long for its operands");
        break;
    case SpvDecorationBuiltIn:
    case SpvDecorationFPRoundingMode:
    case SpvDecorationFPFastMathMode:
    case SpvDecorationAlignment:
    case SpvDecorationFuncParamAttr:
        needed = 4;
        break;
    default:
        break;
    }
    if (length_of(inst) < needed)
        module_fail(r->c, r->m, inst, "OpDecorate is too short for its operands");
    id_map_set(r->c, &r->m->decorated, inst[1], 1);
    // A parameter can have several attributes; the two that change how it is passed exclude each other.
    if (inst[2] == SpvDecorationFuncParamAttr && inst[3] != SpvFunctionParameterAttributeByVal &&
        inst[3] != SpvFunctionParameterAttributeSret)
        return;
    for (size_t i = 0; i < INDEXED_DECORATIONS; i++)
        if (indexed_decorations[i] == inst[2])
            id_map_set(r->c, &r->m->decorations[i], inst[1], offset_of(r, inst));
}

static void index_group(struct reader *r, const uint32_t *inst)
{
    for (uint32_t at = 2; at < length_of(inst); at++) {
        id_map_set(r->c, &r->m->decorated, inst[at], 1);
        for (size_t i = 0; i < INDEXED_DECORATIONS; i++) {
            uint32_t offset = id_map_get(&r->m->decorations[i], inst[1]);
            if (offset)
                id_map_set(r->c, &r->m->decorations[i], inst[at], offset);
        }
    }
}

static void check_vector(struct reader *r, const uint32_t *inst)
{
    check_type(r->c, r->m, inst, inst[2]);
    if (inst[3] < 2)
        module_fail(r->c, r->m, inst, "a vector cannot have %u components", inst[3]);
}

// Nothing here recurses over types, but the drivers and tools that get the module next do.
static void check_nesting(struct reader *r, const uint32_t *type)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < r->positions.count; i++) {
        uint32_t inner = id_map_get(&r->depths, type[r->positions.items[i]]);
        depth = inner > depth ? inner : depth;
    }
    if (depth == MAX_TYPE_NESTING)
        fail(r->c, CLCSPV_UNSUPPORTED, "word %u: types nest deeper than the limit of %d", offset_of(r, type),
             MAX_TYPE_NESTING);
    id_map_set(r->c, &r->depths, type[1], depth + 1);
}

static void read_memory_model(struct reader *r, const uint32_t *inst)
{
    struct module *m = r->m;
    if (m->pointer_bits)
        module_fail(r->c, m, inst, "a second OpMemoryModel");
    bool is_physical = inst[1] == SpvAddressingModelPhysical32 || inst[1] == SpvAddressingModelPhysical64;
    m->is_shader = !is_physical && inst[2] != SpvMemoryModelOpenCL;
    if (!is_physical && (!m->is_shader || m->fault == CLCSPV_BAD_LIBRARY))
        fail(r->c, CLCSPV_UNSUPPORTED,
             "word %u: not an OpenCL module: its addressing model is neither Physical32 nor Physical64",
             offset_of(r, inst));
    m->pointer_bits = inst[1] == SpvAddressingModelPhysical32 ? 32 : 64;
}

static void index_instruction(struct reader *r, const uint32_t *inst)
{
    struct module *m = r->m;
    switch (opcode_of(inst)) {
    case SpvOpCapability:
        id_map_set(r->c, &m->capabilities, inst[1] + 1, 1);
        break;
    case SpvOpExtInstImport:
        if (strcmp(string_at(r->c, inst, 2), "OpenCL.std") == 0)
            id_map_set(r->c, &m->opencl_sets, inst[1], 1);
        else if (strcmp(string_at(r->c, inst, 2), "GLSL.std.450") == 0)
            id_map_set(r->c, &m->glsl_sets, inst[1], 1);
        break;
    case SpvOpMemoryModel:
        read_memory_model(r, inst);
        break;
    case SpvOpEntryPoint:
        r->has_entry_point = true;
        break;
    case SpvOpName:
        id_map_set(r->c, &m->names, inst[1], offset_of(r, inst));
        break;
    case SpvOpDecorate:
        index_decoration(r, inst);
        break;
    case SpvOpGroupDecorate:
        index_group(r, inst);
        break;
    case SpvOpTypeVector:
        check_vector(r, inst);
        break;
    default:
        break;
    }
}

static void open_function(struct reader *r, const uint32_t *inst)
{
    struct module *m = r->m;
    const uint32_t *type = module_definition(m, inst[4]);
    if (!type || opcode_of(type) != SpvOpTypeFunction || type[2] != inst[1])
        module_fail(r->c, m, inst, "%%%u is not a function type that returns %%%u", inst[4], inst[1]);
    r->function = LIST_ADD(r->c, m->functions);
    *r->function = (struct function){.start = inst, .id = inst[2]};
    id_map_set(r->c, &m->function_numbers, inst[2], m->functions.count);
}

static void read_parameter(struct reader *r, const uint32_t *inst)
{
    const uint32_t *type = module_definition(r->m, r->function->start[4]);
    uint32_t at = 3 + r->function->parameter_count++;
    if (r->function->has_body || at >= length_of(type) || type[at] != inst[1])
        module_fail(r->c, r->m, inst, "this parameter does not match its function's type");
}

static void close_function(struct reader *r, const uint32_t *inst)
{
    if (3 + r->function->parameter_count != length_of(module_definition(r->m, r->function->start[4])))
        module_fail(r->c, r->m, r->function->start, "the function has fewer parameters than its type");
    r->function->end = inst + length_of(inst);
    r->function = NULL;
}

static void follow_function(struct reader *r, const uint32_t *inst, const struct grammar_instruction *g)
{
    uint32_t opcode = g->opcode;
    bool structural = opcode == SpvOpFunctionParameter || opcode == SpvOpLabel || opcode == SpvOpFunctionEnd;
    if (!r->function) {
        if (opcode == SpvOpFunction)
            open_function(r, inst);
        else if (structural || ends_block(opcode) || opcode == SpvOpFunctionCall)
            module_fail(r->c, r->m, inst, "%s stands outside any function", g->name);
        return;
    }
    if (g->section != SECTION_GLOBALS || g->is_type)
        module_fail(r->c, r->m, inst, "%s stands inside a function", g->name);
    if (structural && r->in_block && !r->m->has_unknown)
        module_fail(r->c, r->m, inst, "%s follows a block that has no branch or return", g->name);
    if (opcode == SpvOpFunctionParameter) {
        read_parameter(r, inst);
    } else if (opcode == SpvOpLabel) {
        r->function->has_body = r->in_block = true;
    } else if (opcode == SpvOpFunctionEnd) {
        r->in_block = false;
        close_function(r, inst);
    } else if (!r->in_block && opcode != SpvOpLine && opcode != SpvOpNoLine && opcode != SpvOpExtInst) {
        module_fail(r->c, r->m, inst, "%s stands outside any block", g->name);
    } else if (ends_block(opcode)) {
        r->in_block = false;
    }
}

// A section ends after its last known instruction; but the globals run up to the first function and its OpLine.
static void follow_sections(struct reader *r, const uint32_t *inst, const struct grammar_instruction *g)
{
    if (g && g->section > r->section)
        r->section = g->section;
    if (r->section == SECTION_FUNCTIONS || opcode_of(inst) == SpvOpLine || opcode_of(inst) == SpvOpNoLine)
        return;
    for (int s = g ? (int)r->section : SECTION_GLOBALS; s <= SECTION_GLOBALS; s++)
        r->m->section_end[s] = inst + length_of(inst);
}

static void first_pass(struct reader *r)
{
    struct module *m = r->m;
    for (int s = 0; s < SECTION_FUNCTIONS; s++)
        m->section_end[s] = m->words + HEADER_WORDS;
    m->section_end[SECTION_FUNCTIONS] = m->end;
    FOR_MODULE (inst, m) {
        const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
        check_length(r->c, m, inst);
        if (!r->function)
            follow_sections(r, inst, g);
        m->has_unknown |= !g;
        if (!g)
            continue;
        // Inside a function only the result is read here.
        if (r->function ? length_of(inst) <= (uint32_t)g->has_type + g->has_result
                        : !find_id_operands(r->c, m, inst, &r->positions))
            module_fail(r->c, m, inst, "%s is too short for its operands", g->name);
        if (!r->function)
            index_instruction(r, inst);
        if (!r->function && g->is_type && g->has_result)
            check_nesting(r, inst);
        follow_function(r, inst, g);
        if (g->has_result)
            define(r, inst, inst[1 + g->has_type]);
    }
    if (r->function)
        module_fail(r->c, m, m->end, "truncated: the module ends inside a function");
}

// Whether word `at` may be the id that `inst` defines: nothing else does, unless that was only taken for a type.
static bool is_free(const struct module *m, const uint32_t *inst, uint32_t at)
{
    if (at >= length_of(inst) || !inst[at] || inst[at] >= m->bound)
        return false;
    const uint32_t *other = module_definition(m, inst[at]);
    return !other || (at == 2 && !grammar_find(&core_grammar, opcode_of(other)) && other[1] == inst[at]);
}

// Every instruction puts its result type first and its result next. So one that starts with a type and a free id gives
// a value, and a global that starts with a free id is probably a type.
static void infer_results(struct reader *r)
{
    const struct module *m = r->m;
    FOR_MODULE (inst, m) {
        if (grammar_find(&core_grammar, opcode_of(inst)))
            continue;
        const uint32_t *type = is_free(m, inst, 2) && inst[1] != inst[2] ? module_definition(m, inst[1]) : NULL;
        if (type && type < inst && defines_type(type, inst[1]))
            set_definition(r, inst, inst[2]);
        else if (inst < m->section_end[SECTION_GLOBALS] && is_free(m, inst, 1))
            set_definition(r, inst, inst[1]);
    }
}

static void check_operands(struct context *c, const struct module *m, const uint32_t *start, const uint32_t *end)
{
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, start, end) {
        const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
        if (!g)
            continue;
        if (!find_id_operands(c, m, inst, &positions))
            module_fail(c, m, inst, "%s is too short for its operands", g->name);
        if (g->has_type)
            check_type(c, m, inst, inst[1]);
        for (uint32_t i = 0; i < positions.count; i++) {
            uint32_t id = inst[positions.items[i]];
            check_bound(c, m, inst, id);
            if (!m->has_unknown && !module_definition(m, id))
                module_fail(c, m, inst, "%s uses %%%u, which nothing defines; the module may be truncated", g->name,
                            id);
        }
    }
}

void module_check_function(struct context *c, const struct module *m, const struct function *f)
{
    check_operands(c, m, f->start, f->end);
}

static void check_environment(struct reader *r)
{
    struct module *m = r->m;
    if (!m->pointer_bits)
        module_fail(r->c, m, m->end, "the module ends without an OpMemoryModel");
    if (!r->has_entry_point && !module_has_capability(m, SpvCapabilityLinkage))
        module_fail(r->c, m, m->end, "the module ends with neither an entry point nor the Linkage capability");
}

static void admit(struct context *c, size_t size)
{
    if (size > CLCSPV_MAX_MODULE_SIZE)
        fail(c, CLCSPV_UNSUPPORTED, "the module is larger than the limit of %d MiB", CLCSPV_MAX_MODULE_SIZE >> 20);
    c->earned += (uint64_t)size * ALLOWANCE_PER_BYTE;
}

static void read_words(struct context *c, struct module *m, uint32_t *data, size_t size, clcspv_result fault)
{
    *m = (struct module){.fault = fault};
    struct reader r = {.c = c, .m = m};
    read_header(c, m, data, size);
    if (m->bound <= size / 4)
        m->dense_definitions = allocate(c, m->bound, sizeof *m->dense_definitions);
    first_pass(&r);
    if (m->has_unknown)
        infer_results(&r);
    check_operands(c, m, m->words + HEADER_WORDS,
                   fault == CLCSPV_BAD_LIBRARY ? m->section_end[SECTION_GLOBALS] : m->end);
    check_environment(&r);
}

void module_read_in_place(struct context *c, struct module *m, uint32_t *data, size_t size, clcspv_result fault)
{
    admit(c, size);
    read_words(c, m, data, size, fault);
}

void module_read(struct context *c, struct module *m, const void *data, size_t size, clcspv_result fault)
{
    admit(c, size);
    uint32_t *words = allocate(c, size, 1);
    read_words(c, m, size ? memcpy(words, data, size) : words, size, fault);
}

struct width_job {
    const void *data;
    size_t size;
    bool takes_shaders;
    unsigned pointer_bits;
};

static void run_width(struct context *c, void *argument)
{
    struct width_job *job = argument;
    struct module m;
    module_read(c, &m, job->data, job->size, CLCSPV_BAD_MODULE);
    if (m.is_shader && !job->takes_shaders)
        fail(c, CLCSPV_UNSUPPORTED, "not an OpenCL module: this is a Vulkan or OpenGL shader");
    job->pointer_bits = m.pointer_bits;
}

static clcspv_result read_width(struct width_job job, unsigned *pointer_bits, clcspv_log *log)
{
    clcspv_result result = run_job(log, run_width, &job);
    *pointer_bits = job.pointer_bits;
    return result;
}

clcspv_result read_pointer_bits(const void *data, size_t size, unsigned *pointer_bits, clcspv_log *log)
{
    return read_width((struct width_job){data, size, .takes_shaders = true}, pointer_bits, log);
}

clcspv_result read_kernel_pointer_bits(const void *data, size_t size, unsigned *pointer_bits, clcspv_log *log)
{
    return read_width((struct width_job){data, size, .takes_shaders = false}, pointer_bits, log);
}
