// Finds an instruction's id operands, by the grammar.
#include "spirv/module.h"

struct walk {
    struct context *context;
    const struct module *module;
    const uint32_t *inst;
    uint32_t at, length;
    struct words *positions;
};

static void take_id(struct walk *w)
{
    if (w->at < w->length)
        *LIST_ADD(w->context, *w->positions) = w->at;
    w->at++;
}

static void take_memory_access(struct walk *w)
{
    uint32_t mask = w->inst[w->at++];
    w->at += (mask & SpvMemoryAccessAlignedMask) != 0;
    if (mask & SpvMemoryAccessMakePointerAvailableMask)
        take_id(w);
    if (mask & SpvMemoryAccessMakePointerVisibleMask)
        take_id(w);
    // Later bits bring operands of their own.
    if (mask >= 2 * SpvMemoryAccessNonPrivatePointerMask && w->at < w->length)
        w->at = w->length;
}

// A case's literal is as wide as the selector.
static void take_case(struct walk *w)
{
    const uint32_t *type = module_definition(w->module, module_type_of(w->module, w->inst[1]));
    if (!type || opcode_of(type) != SpvOpTypeInt) {
        w->at = w->length;
        return;
    }
    w->at += type[2] > 32 ? 2 : 1;
    take_id(w);
}

static void take_operand(struct walk *w, char letter)
{
    switch (letter) {
    case 'i':
        take_id(w);
        break;
    case 's': {
        uint32_t words = string_words(w->inst, w->at);
        w->at = words ? w->at + words : w->length + 1;
        break;
    }
    case 'm':
        take_memory_access(w);
        break;
    case 'g':
        for (w->at++; w->at < w->length;)
            take_id(w);
        break;
    case 'c':
        take_case(w);
        break;
    case 'p':
        take_id(w);
        w->at++;
        break;
    default:
        w->at++;
    }
}

// The operands of the instruction that an OpExtInst or OpSpecConstantOp names at the current word.
static const char *inner_operands(struct walk *w, char letter)
{
    const struct grammar_instruction *inner = NULL;
    if (letter == 'o')
        inner = grammar_find(&core_grammar, w->inst[w->at]);
    else if (module_set_grammar(w->module, w->inst))
        inner = grammar_find(module_set_grammar(w->module, w->inst), w->inst[w->at]);
    w->at++;
    return inner ? inner->operands : "";
}

// Returns false if the instruction is too short.
static bool take_operands(struct walk *w, const char *letters)
{
    for (const char *next = letters; *next && *next != 'x';) {
        char letter = *next++;
        bool repeats = *next == '*';
        bool optional = repeats || *next == '?';
        next += optional;
        if (w->at >= w->length) {
            if (!optional)
                return false;
        } else if (letter == 'e' || letter == 'o') {
            next = inner_operands(w, letter);
        } else {
            do
                take_operand(w, letter);
            while (repeats && w->at < w->length);
        }
    }
    return w->at <= w->length;
}

bool find_id_operands(struct context *c, const struct module *m, const uint32_t *inst, struct words *positions)
{
    positions->count = 0;
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    return !g || take_operands(&(struct walk){c, m, inst, 1U + g->has_type + g->has_result, length_of(inst), positions},
                               g->operands);
}

// Whether the name under which a set is imported starts with `prefix`, which may have its zero byte too.
static bool is_named(const uint32_t *import, const char *prefix, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (2 + i / 4 >= length_of(import) || (char)(import[2 + i / 4] >> i % 4 * 8) != prefix[i])
            return false;
    return true;
}

// The letters for the operands of an OpExtInst of debug information, or NULL for any other.
static const char *debug_operands(const struct module *m, const uint32_t *inst)
{
    static const struct {
        const char *name;
        const struct grammar *grammar;
    } sets[] = {{"OpenCL.DebugInfo.100", &opencl_debug_grammar}, {"DebugInfo", &debug_grammar}};
    const uint32_t *import = opcode_of(inst) == SpvOpExtInst ? module_definition(m, inst[3]) : NULL;
    if (!import || opcode_of(import) != SpvOpExtInstImport)
        return NULL;
    // SPV_KHR_non_semantic_info allows only ids as operands.
    static const char non_semantic[] = "NonSemantic.Shader.DebugInfo.";
    if (is_named(import, non_semantic, strlen(non_semantic)))
        return "i*";
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (is_named(import, sets[i].name, strlen(sets[i].name) + 1) && grammar_find(sets[i].grammar, inst[4]))
            return grammar_find(sets[i].grammar, inst[4])->operands;
    return NULL;
}

bool find_every_id_operand(struct context *c, const struct module *m, const uint32_t *inst, struct words *positions)
{
    find_id_operands(c, m, inst, positions);
    if (!module_hides_ids(m, inst))
        return true;
    const char *letters = debug_operands(m, inst);
    struct walk w = {c, m, inst, 5, length_of(inst), positions};
    uint32_t sure = positions->count;
    bool is_whole = letters && take_operands(&w, letters) && (w.at == w.length || strchr(letters, 'x'));
    positions->count = is_whole ? positions->count : sure;
    return is_whole;
}
