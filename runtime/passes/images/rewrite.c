// The pass that turns each image query into a read of a parameter, which kernels get as an argument. It writes each
// function again with its shadows, and with its queries answered from them.
#include "passes/images/shadows.h"
#include "passes/pass.h"
#include "spirv/code.h"

struct extra {
    uint32_t index; // of the image among the parameters
    uint32_t query;
    uint32_t id;
};

// The parameters that a function gains, ordered by image and then by query.
struct extras {
    LIST(struct extra) list;
};

struct rewriter {
    struct shadows s;
    struct extras *extras; // by function number
    struct code f;
};

static const struct extras *extras_of(const struct rewriter *r, uint32_t function)
{
    static const struct extras none;
    const struct function *f = module_function(r->f.e->m, function);
    return f ? &r->extras[f - r->f.e->m->functions.items] : &none;
}

static void list_extras(struct rewriter *r, const struct function *f, struct extras *extras)
{
    uint32_t index = 0;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) != SpvOpFunctionParameter)
            continue;
        for (uint32_t query = FIRST_QUERY; query < QUERY_LIMIT; query++)
            if (shadow_of(&r->s, query, inst[2]))
                *LIST_ADD(r->f.e->c, extras->list) = (struct extra){index, query, shadow_of(&r->s, query, inst[2])};
        index++;
    }
}

static void put_function(struct rewriter *r, const uint32_t *inst, const struct extras *extras)
{
    struct editor *e = r->f.e;
    const uint32_t *old = module_definition(e->m, inst[4]);
    struct words signature = {0};
    words_add(e->c, &signature, old + 2, length_of(old) - 2);
    for (uint32_t i = 0; i < extras->list.count; i++) {
        uint32_t type = shadow_type(e, extras->list.items[i].query);
        words_add(e->c, &signature, &type, 1);
    }
    uint32_t type =
        extras->list.count ? shared_global(e, SpvOpTypeFunction, 0, signature.items, signature.count) : inst[4];
    PUT(&r->f, SpvOpFunction, inst[1], inst[2], inst[3], type);
}

static void put_parameters(struct rewriter *r, const struct extras *extras)
{
    struct editor *e = r->f.e;
    for (uint32_t i = 0; i < extras->list.count; i++) {
        struct extra extra = extras->list.items[i];
        PUT(&r->f, SpvOpFunctionParameter, shadow_type(e, extra.query), extra.id);
        add_string_instruction(e, &e->added[SECTION_NAMES], SpvOpName, extra.id,
                               format_text(e->c, "%s%u", implicit_prefix(extra.query), extra.index));
    }
}

static void put_call(struct rewriter *r, const uint32_t *inst)
{
    const struct extras *extras = extras_of(r, inst[3]);
    struct words operands = {0};
    words_add(r->f.e->c, &operands, inst + 1, length_of(inst) - 1);
    for (uint32_t i = 0; i < extras->list.count; i++) {
        struct extra extra = extras->list.items[i];
        uint32_t shadow = shadow_of(&r->s, extra.query, inst[4 + extra.index]);
        words_add(r->f.e->c, &operands, &shadow, 1);
    }
    put(&r->f, SpvOpFunctionCall, operands.items, operands.count);
}

static uint32_t convert(struct rewriter *r, uint32_t value, uint32_t from, uint32_t to)
{
    return shape_of(r->f.e, from).bits == shape_of(r->f.e, to).bits ? value : EMIT(&r->f, SpvOpUConvert, to, value);
}

// Each mipmap level halves an extent, down to 1.
static uint32_t at_level(struct rewriter *r, uint32_t extent, uint32_t level)
{
    struct editor *e = r->f.e;
    uint32_t value = 0;
    if (constant_value(e, level, &value) && !value)
        return extent;
    uint32_t type = scalar_type(e, KIND_INT, 32);
    uint32_t halved = EMIT(&r->f, SpvOpShiftRightLogical, type, extent, convert(r, level, type_of(e, level), type));
    uint32_t gone = EMIT(&r->f, SpvOpIEqual, scalar_type(e, KIND_BOOL, 0), halved, int_constant(e, type, 0));
    return EMIT(&r->f, SpvOpSelect, type, gone, int_constant(e, type, 1), halved);
}

static void put_answer(struct rewriter *r, const uint32_t *inst)
{
    struct editor *e = r->f.e;
    uint32_t shadow = shadow_of(&r->s, query_of(inst), inst[3]);
    uint32_t word = scalar_type(e, KIND_INT, 32);
    struct shape result = shape_of(e, inst[1]);
    const uint32_t *image = module_definition(e->m, type_of(e, inst[3]));
    bool is_size = query_of(inst) == CLCSPV_IMPLICIT_IMAGE_SIZE;
    if (!image || opcode_of(image) != SpvOpTypeImage || result.is_pointer || result.kind != KIND_INT ||
        result.lanes > (is_size ? 4 : 1))
        module_fail(e->c, e->m, inst, "%s needs an image and gives integers", opcode_name(opcode_of(inst)));
    uint32_t lanes[4] = {shadow};
    for (uint32_t i = 0; i < result.lanes; i++) {
        bool layers = image[5] && i + 1 == result.lanes;
        if (is_size)
            lanes[i] = EMIT(&r->f, SpvOpCompositeExtract, word, shadow, layers ? 3 : i);
        if (opcode_of(inst) == SpvOpImageQuerySizeLod && !layers)
            lanes[i] = at_level(r, lanes[i], inst[4]);
        lanes[i] = convert(r, lanes[i], word, element_type(e, inst[1]));
    }
    emit_as(&r->f, inst[2], result.lanes == 1 ? SpvOpCopyObject : SpvOpCompositeConstruct, inst[1], lanes,
            result.lanes);
}

static void put_shadow(struct rewriter *r, const uint32_t *inst, uint32_t query, uint32_t id)
{
    struct editor *e = r->f.e;
    const struct shadows *s = &r->s;
    uint32_t type = shadow_type(e, query);
    struct words operands = {0};
    switch (opcode_of(inst)) {
    case SpvOpFunctionParameter:
        break;
    case SpvOpUndef:
        PUT(&r->f, SpvOpUndef, type, id);
        break;
    case SpvOpVariable:
        PUT(&r->f, SpvOpVariable, pointer_type(e, SpvStorageClassFunction, type), id, SpvStorageClassFunction);
        break;
    case SpvOpStore:
        PUT(&r->f, SpvOpStore, id, shadow_of(s, query, inst[2]));
        break;
    case SpvOpLoad:
        PUT(&r->f, SpvOpLoad, type, id, shadow_of(s, query, inst[3]));
        break;
    case SpvOpSelect: {
        uint32_t condition = emit_splat(&r->f, 0, inst[3], shape_of(e, type).lanes);
        PUT(&r->f, SpvOpSelect, type, id, condition, shadow_of(s, query, inst[4]), shadow_of(s, query, inst[5]));
        break;
    }
    case SpvOpPhi:
        words_add(e->c, &operands, WORDS(type, id));
        for (uint32_t at = 3; at + 1 < length_of(inst); at += 2)
            words_add(e->c, &operands, WORDS(shadow_of(s, query, inst[at]), inst[at + 1]));
        put(&r->f, SpvOpPhi, operands.items, operands.count);
        break;
    default:
        PUT(&r->f, SpvOpCopyObject, type, id, shadow_of(s, query, inst[3]));
    }
}

static void rewrite_function(struct rewriter *r, const struct function *f)
{
    const struct extras *extras = extras_of(r, f->id);
    uint32_t parameters = 0;
    r->f.words.count = 0;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpFunction)
            put_function(r, inst, extras);
        else if (opcode == SpvOpFunctionCall)
            put_call(r, inst);
        else if (query_of(inst))
            put_answer(r, inst);
        else
            words_add(r->f.e->c, &r->f.words, inst, length_of(inst));
        if (opcode == SpvOpFunctionParameter && ++parameters == f->parameter_count)
            put_parameters(r, extras);
        for (uint32_t query = FIRST_QUERY; query < QUERY_LIMIT; query++) {
            uint32_t shadow = shadow_of(&r->s, query, opcode == SpvOpStore ? inst[1] : result_of(inst));
            if (shadow)
                put_shadow(r, inst, query, shadow);
        }
    }
    replace_instructions(r->f.e, f->start, f->end, r->f.words);
}

// Drivers expect an item for every argument.
static void extend_type_list(struct rewriter *r, const uint32_t *string, const struct key_map *kernels)
{
    struct editor *e = r->f.e;
    const char *text = string_at(e->c, string, 2);
    size_t length = type_list_key(text);
    if (!length)
        return;
    const char *name = strchr(text, '.') + 1;
    const struct extras *extras = extras_of(r, key_map_get(kernels, name, (size_t)(text + length - name)));
    if (!extras->list.count)
        return;
    char *longer = allocate(e->c, strlen(text) + extras->list.count * sizeof "uint4,", 1);
    char *end = stpcpy(longer, text);
    for (uint32_t i = 0; i < extras->list.count; i++) {
        const char *type = extras->list.items[i].query == CLCSPV_IMPLICIT_IMAGE_SIZE ? "uint4," : "uint,";
        end = stpcpy(end, starts_with(text, TYPE_LIST ".") ? type : ",");
    }
    struct words words = {0};
    add_string_instruction(e, &words, SpvOpString, string[1], longer);
    replace_instructions(e, string, string + length_of(string), words);
}

static void extend_type_lists(struct rewriter *r)
{
    struct editor *e = r->f.e;
    struct key_map kernels = {0};
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_SOURCE]) {
        const char *name = opcode_of(inst) == SpvOpEntryPoint ? string_at(e->c, inst, 3) : NULL;
        if (name)
            key_map_set(e->c, &kernels, name, strlen(name), inst[2]);
        else if (opcode_of(inst) == SpvOpString)
            extend_type_list(r, inst, &kernels);
    }
}

link_pass add_image_arguments;

void add_image_arguments(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    const struct module *m = e->m;
    struct rewriter r = {.s.e = e, .f.e = e, .extras = allocate(e->c, m->functions.count, sizeof *r.extras)};
    find_shadows(&r.s);
    for (uint32_t i = 0; i < m->functions.count; i++)
        list_extras(&r, &m->functions.items[i], &r.extras[i]);
    for (uint32_t i = 0; i < m->functions.count; i++)
        rewrite_function(&r, &m->functions.items[i]);
    extend_type_lists(&r);
}
