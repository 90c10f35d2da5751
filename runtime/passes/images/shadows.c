// Follows each queried image back to the kernel arguments that it may be.
#include "passes/images/shadows.h"

uint32_t query_of(const uint32_t *inst)
{
    switch (opcode_of(inst)) {
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod:
        return CLCSPV_IMPLICIT_IMAGE_SIZE;
    case SpvOpImageQueryFormat:
        return CLCSPV_IMPLICIT_IMAGE_FORMAT;
    case SpvOpImageQueryOrder:
        return CLCSPV_IMPLICIT_IMAGE_ORDER;
    case SpvOpImageQueryLevels:
        return CLCSPV_IMPLICIT_IMAGE_LEVELS;
    case SpvOpImageQuerySamples:
        return CLCSPV_IMPLICIT_IMAGE_SAMPLES;
    default:
        return CLCSPV_IMPLICIT_NONE;
    }
}

uint32_t shadow_type(struct editor *e, uint32_t query)
{
    return vector_type(e, scalar_type(e, KIND_INT, 32), query == CLCSPV_IMPLICIT_IMAGE_SIZE ? 4 : 1);
}

struct tracer {
    struct shadows *s;
    uint32_t query;
    struct words work;
    // Chains of the instructions that give a value to a variable or to a function's parameters.
    struct id_map last_source;     // variable or function -> word offset
    struct id_map previous_source; // word offset -> word offset
    struct id_map owners;          // any result inside a function -> that function
    struct id_map places;          // parameter -> the position of its argument in a call
    struct id_map escaped;         // the arguments of calls, and the pointers that are copied to or stored
};

static _Noreturn void cannot_follow(const struct tracer *t, uint32_t id, const char *why)
{
    const struct editor *e = t->s->e;
    uint32_t owner = id_map_get(&t->owners, id);
    fail(e->c, CLCSPV_UNSUPPORTED, "an image query cannot become an argument: in %s the image comes from %s",
         owner ? function_title(e->c, e->m, owner) : "the module", why);
}

static void want(struct tracer *t, uint32_t id)
{
    struct editor *e = t->s->e;
    if (shadow_of(t->s, t->query, id))
        return;
    id_map_set(e->c, &t->s->ids[t->query], id, new_ids(e, 0, 1));
    words_add(e->c, &t->work, &id, 1);
}

static void want_sources(struct tracer *t, uint32_t target, uint32_t position)
{
    const struct module *m = t->s->e->m;
    for (uint32_t at = id_map_get(&t->last_source, target); at; at = id_map_get(&t->previous_source, at)) {
        if (position >= length_of(m->words + at))
            module_fail(t->s->e->c, m, m->words + at, "the call has too few arguments");
        want(t, m->words[at + position]);
    }
}

static bool is_private_variable(const struct tracer *t, uint32_t id)
{
    const uint32_t *inst = module_definition(t->s->e->m, id);
    return inst && opcode_of(inst) == SpvOpVariable && id_map_get(&t->owners, id) && !id_map_get(&t->escaped, id);
}

static void trace(struct tracer *t, uint32_t id)
{
    const uint32_t *inst = module_definition(t->s->e->m, id);
    if (!inst || (!id_map_get(&t->owners, id) && opcode_of(inst) != SpvOpUndef))
        cannot_follow(t, id, "something that is no kernel argument");
    switch (opcode_of(inst)) {
    case SpvOpFunctionParameter:
        want_sources(t, id_map_get(&t->owners, id), id_map_get(&t->places, id));
        break;
    case SpvOpCopyObject:
    case SpvOpSampledImage:
    case SpvOpImage:
        want(t, inst[3]);
        break;
    case SpvOpSelect:
        want(t, inst[4]);
        want(t, inst[5]);
        break;
    case SpvOpPhi:
        for (uint32_t at = 3; at < length_of(inst); at += 2)
            want(t, inst[at]);
        break;
    case SpvOpLoad:
        if (!is_private_variable(t, inst[3]))
            cannot_follow(t, id, "memory that is not a plain variable");
        want(t, inst[3]);
        break;
    case SpvOpVariable:
        want_sources(t, id, 2);
        break;
    case SpvOpUndef:
        // Outside a function there is no place beside it.
        if (!id_map_get(&t->owners, id)) {
            struct editor *e = t->s->e;
            uint32_t type = shadow_type(e, t->query);
            add_instruction(e, &e->added[SECTION_GLOBALS], SpvOpUndef, WORDS(type, shadow_of(t->s, t->query, id)));
        }
        break;
    default:
        cannot_follow(t, id, opcode_name(opcode_of(inst)));
    }
}

static void index_instruction(struct tracer *t, const struct function *f, const uint32_t *inst)
{
    struct context *c = t->s->e->c;
    uint32_t opcode = opcode_of(inst);
    if (result_of(inst))
        id_map_set(c, &t->owners, result_of(inst), f->id);
    if (opcode == SpvOpStore || opcode == SpvOpFunctionCall) {
        uint32_t target = inst[opcode == SpvOpStore ? 1 : 3];
        uint32_t offset = (uint32_t)(inst - t->s->e->m->words);
        if (id_map_get(&t->last_source, target))
            id_map_set(c, &t->previous_source, offset, id_map_get(&t->last_source, target));
        id_map_set(c, &t->last_source, target, offset);
    }
    for (uint32_t at = 4; opcode == SpvOpFunctionCall && at < length_of(inst); at++)
        id_map_set(c, &t->escaped, inst[at], 1);
    if (opcode == SpvOpCopyMemory || opcode == SpvOpCopyMemorySized || opcode == SpvOpStore)
        id_map_set(c, &t->escaped, inst[opcode == SpvOpStore ? 2 : 1], 1);
    if (opcode == SpvOpPtrCastToGeneric)
        id_map_set(c, &t->escaped, inst[3], 1);
}

void find_shadows(struct shadows *s)
{
    const struct module *m = s->e->m;
    struct tracer t = {.s = s};
    for (uint32_t i = 0; i < m->functions.count; i++) {
        uint32_t place = 4;
        FOR_INSTRUCTIONS (inst, m->functions.items[i].start, m->functions.items[i].end) {
            index_instruction(&t, &m->functions.items[i], inst);
            if (opcode_of(inst) == SpvOpFunctionParameter)
                id_map_set(s->e->c, &t.places, inst[2], place++);
        }
    }
    for (t.query = FIRST_QUERY; t.query < QUERY_LIMIT; t.query++) {
        FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end)
            if (query_of(inst) == t.query)
                want(&t, inst[3]);
        while (t.work.count)
            trace(&t, t.work.items[--t.work.count]);
    }
}
