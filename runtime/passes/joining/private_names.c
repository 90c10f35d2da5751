// Gives each private function and variable of a joined module a name of its own. To SPIR-V a name means nothing, but
// LLVM-based drivers make one function of two that share it, and rusticl 25.0 crashes on a function that has none.
#include "passes/joining/joining.h"
#include "spirv/names.h"

enum { LONGEST_STEM = 1000 };

struct naming {
    struct editor *e;
    struct id_map fixed;     // the ids whose names a driver or a host looks for
    struct key_map claimed;  // the names that have an owner
    struct key_map present;  // every name, whether or not its turn has come
    struct key_map suffixes; // stem -> the last number that it was given
};

// The link may yet put the prefix before a name that lacks it.
static const char *without_prefix(const char *name)
{
    return starts_with(name, OWN_PREFIX) ? name + strlen(OWN_PREFIX) : name;
}

static bool has(const struct key_map *names, const char *name)
{
    return key_map_get(names, without_prefix(name), strlen(without_prefix(name)));
}

static void add(struct naming *n, struct key_map *names, const char *name)
{
    key_map_set(n->e->c, names, without_prefix(name), strlen(without_prefix(name)), 1);
}

static void claim(struct naming *n, uint32_t id, const char *name)
{
    id_map_set(n->e->c, &n->fixed, id, 1);
    add(n, &n->claimed, name);
    add(n, &n->present, name);
}

// The translator puts a kernel's code in a function of the same name, which the entry point calls.
static void claim_kernel(struct naming *n, uint32_t id, const char *name)
{
    claim(n, id, name);
    const struct function *f = module_function(n->e->m, id);
    if (!f)
        return;
    spend(n->e->c, (size_t)(f->end - f->start));
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        const char *callee = opcode_of(inst) == SpvOpFunctionCall ? module_name(n->e->c, n->e->m, inst[3]) : NULL;
        if (callee && strcmp(source_symbol(callee), name) == 0)
            claim(n, inst[3], callee);
    }
}

static void give_new_name(struct naming *n, uint32_t id, const char *name)
{
    struct context *c = n->e->c;
    char *stem = format_text(c, "%.*s", LONGEST_STEM, name);
    // The linker's own names end in one number at most.
    if (is_reserved(stem))
        strip_number(stem);
    uint32_t number = key_map_get(&n->suffixes, stem, strlen(stem));
    do
        name = format_text(c, "%s_%u", stem, ++number);
    while (has(&n->present, name));
    key_map_set(c, &n->suffixes, stem, strlen(stem), number);
    add(n, &n->present, name);
    add_string_instruction(n->e, &n->e->added[SECTION_NAMES], SpvOpName, id, name);
}

static bool is_private(const struct naming *n, uint32_t id)
{
    const uint32_t *inst = module_definition(n->e->m, id);
    return inst && !id_map_get(&n->fixed, id) &&
           (opcode_of(inst) == SpvOpFunction ||
            (opcode_of(inst) == SpvOpVariable && inst < n->e->m->section_end[SECTION_GLOBALS]));
}

void separate_private_names(struct editor *e)
{
    const struct module *m = e->m;
    struct naming n = {.e = e};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_DECORATIONS]) {
        if (opcode_of(inst) == SpvOpEntryPoint)
            claim_kernel(&n, inst[2], string_at(e->c, inst, 3));
        else if (opcode_of(inst) == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes)
            claim(&n, inst[1], string_at(e->c, inst, 3));
        else if (opcode_of(inst) == SpvOpName)
            add(&n, &n.present, string_at(e->c, inst, 2));
    }
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_DECORATIONS]) {
        if (opcode_of(inst) != SpvOpName || !is_private(&n, inst[1]))
            continue;
        const char *name = string_at(e->c, inst, 2);
        if (has(&n.claimed, name)) {
            delete_instruction(e, inst);
            give_new_name(&n, inst[1], name);
        }
        add(&n, &n.claimed, name);
    }
    FOR_FUNCTIONS (f, m)
        if (is_private(&n, f->id) && !module_name(e->c, m, f->id))
            give_new_name(&n, f->id, "function");
}
