// Hashes the code in a canonical order: a breadth-first walk from the values that a kernel stores, in which each id is
// replaced by the number of ids met before it.
#include "measure/code_digest.h"
#include "measure/util.h"
#include "spirv/shape.h"

struct walk {
    struct context *c;
    const struct module *m;
    const struct function *kernel;
    const uint64_t *attributes; // by id
    struct id_map numbers;      // id -> its index in `met` plus one
    struct words met;
    struct words positions;
    uint64_t hash;
};

static uint64_t hash_words_from(const uint32_t *inst, uint32_t first)
{
    uint64_t hash = hash_word(HASH_START, opcode_of(inst));
    for (uint32_t at = first; at < length_of(inst); at++)
        hash = hash_word(hash, inst[at]);
    return hash;
}

// An export's name is only a name; that of an import says what is imported.
static bool is_export(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes &&
           inst[length_of(inst) - 1] != SpvLinkageTypeImport;
}

// For each id, the sum of the hashes of its decorations and execution modes, so that their order does not count.
static uint64_t *sum_attributes(struct context *c, const struct module *m)
{
    uint64_t *sums = allocate(c, m->bound, sizeof *sums);
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_ENTRY_POINTS], m->section_end[SECTION_DECORATIONS]) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpGroupDecorate) {
            for (uint32_t at = 2; at < length_of(inst); at++)
                sums[inst[at]] += sums[inst[1]];
        } else if (opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId || opcode == SpvOpMemberDecorate ||
                   opcode == SpvOpDecorateId || (opcode == SpvOpDecorate && !is_export(inst))) {
            sums[inst[1]] += hash_words_from(inst, 2);
        }
    }
    return sums;
}

static void add(struct walk *w, uint64_t word)
{
    w->hash = hash_word(w->hash, word);
}

static void add_id(struct walk *w, uint32_t id)
{
    if (!id_map_get(&w->numbers, id)) {
        words_add(w->c, &w->met, &id, 1);
        id_map_set(w->c, &w->numbers, id, w->met.count);
    }
    add(w, id_map_get(&w->numbers, id));
}

static void add_words(struct walk *w, const uint32_t *inst)
{
    enum { FUNCTION_CONTROL = 3 };
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    uint32_t results = g ? g->has_type + g->has_result : 0;
    uint32_t next = 0;
    find_id_operands(w->c, w->m, inst, &w->positions);
    add(w, inst[0]);
    for (uint32_t at = 1; at < length_of(inst); at++) {
        bool is_operand = next < w->positions.count && w->positions.items[next] == at;
        next += is_operand;
        if (is_operand || at <= results)
            add_id(w, inst[at]);
        else if (opcode_of(inst) != SpvOpFunction || at != FUNCTION_CONTROL)
            add(w, inst[at]);
    }
}

// These may stand in any order, so each is added when its id is met.
static bool is_declaration(const struct module *m, const uint32_t *inst)
{
    return inst < m->section_end[SECTION_GLOBALS] || opcode_of(inst) == SpvOpVariable || opcode_of(inst) == SpvOpUndef;
}

static void add_function(struct walk *w, const struct function *f)
{
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        if (!is_declaration(w->m, inst) && opcode_of(inst) != SpvOpLine && opcode_of(inst) != SpvOpNoLine)
            add_words(w, inst);
}

// The number, from 1, of the kernel's buffer that a value is loaded from or points into; 0 for other memory.
static uint32_t buffer_of(const struct walk *w, const uint32_t *inst)
{
    while (opcode_of(inst) == SpvOpLoad || opcode_of(inst) == SpvOpInBoundsPtrAccessChain)
        inst = module_definition(w->m, inst[3]);
    uint32_t number = 0;
    FOR_INSTRUCTIONS (before, w->kernel->start, inst)
        number++;
    return opcode_of(inst) == SpvOpFunctionParameter ? number : 0;
}

static void add_definition(struct walk *w, uint32_t id)
{
    const uint32_t *inst = module_definition(w->m, id);
    const struct function *f = module_function(w->m, id);
    if (!inst)
        module_fail(w->c, w->m, w->kernel->start, "the kernel reaches %%%u, which no known instruction defines", id);
    bool in_kernel = inst > w->kernel->start && inst < w->kernel->end;
    add(w, w->attributes[id]);
    if (f) {
        add_function(w, f);
    } else if (in_kernel && (opcode_of(inst) == SpvOpLoad || module_shape(w->m, inst[1]).is_pointer)) {
        add_id(w, inst[1]);
        add(w, buffer_of(w, inst));
    } else if (in_kernel || is_declaration(w->m, inst)) {
        add_words(w, inst);
    }
}

static uint64_t digest_kernel(struct walk w)
{
    add(&w, w.attributes[w.kernel->id]);
    FOR_INSTRUCTIONS (inst, w.kernel->start, w.kernel->end)
        if (opcode_of(inst) == SpvOpStore && opcode_of(module_definition(w.m, inst[2])) != SpvOpLoad)
            add_id(&w, inst[2]);
    for (uint32_t i = 0; i < w.met.count; i++)
        add_definition(&w, w.met.items[i]);
    return w.hash;
}

uint64_t code_digest(struct context *c, const struct module *m)
{
    struct walk start = {.c = c, .m = m, .attributes = sum_attributes(c, m), .hash = HASH_START};
    uint64_t digest = HASH_START;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_MEMORY_MODEL], m->section_end[SECTION_ENTRY_POINTS]) {
        start.kernel = module_function(m, inst[2]);
        digest = hash_word(digest, digest_kernel(start));
    }
    return digest;
}
