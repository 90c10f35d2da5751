#include "layers/opencl/trace/layouts.h"

#include "common/digest.h"
#include "common/numbers.h"
#include "passes/reflection/reflect.h"

#include <stdlib.h>

enum { LONGEST_LAYOUT = 4096, DEEPEST_TYPE = 16 };

static char letter_of(enum kind kind, unsigned bits)
{
    if (kind == KIND_FLOAT)
        return (char)(bits == 64 ? LAYOUT_DOUBLE : bits == 32 ? LAYOUT_FLOAT : LAYOUT_HALF);
    return (char)(bits == 64 ? LAYOUT_LONG : bits == 32 ? LAYOUT_INT : bits == 16 ? LAYOUT_SHORT : LAYOUT_CHAR);
}

static void put_lanes(char *at, char letter, unsigned lanes)
{
    size_t size = number_size(letter);
    memset(at, LAYOUT_MORE, lanes * size);
    for (unsigned i = 0; i < lanes; i++)
        at[i * size] = letter;
}

static char *blank_layout(size_t size)
{
    char *layout = calloc(size + 1, 1);
    return layout ? memset(layout, LAYOUT_IGNORED, size) : NULL;
}

// The fourth lane of a vector of three is padding, which a driver may write.
static char *layout_of_vector(char letter, unsigned lanes)
{
    char *layout = blank_layout((lanes == 3 ? 4 : lanes) * number_size(letter));
    if (layout)
        put_lanes(layout, letter, lanes);
    return layout;
}

char *layout_of_name(const char *type)
{
    static const struct {
        const char *name;
        char letter;
    } elements[] = {{"char", LAYOUT_CHAR}, {"short", LAYOUT_SHORT}, {"int", LAYOUT_INT},      {"long", LAYOUT_LONG},
                    {"half", LAYOUT_HALF}, {"float", LAYOUT_FLOAT}, {"double", LAYOUT_DOUBLE}};
    type += *type == 'u';
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        if (!starts_with(type, elements[i].name))
            continue;
        char *end = NULL;
        unsigned long lanes = strtoul(type + strlen(elements[i].name), &end, 10);
        if (lanes <= MAX_LANES && (!*end || strcmp(end, "*") == 0))
            return layout_of_vector(elements[i].letter, lanes ? (unsigned)lanes : 1);
    }
    return NULL;
}

char *layout_of_pixel(cl_image_format format)
{
    cl_channel_type type = format.image_channel_data_type;
    return type == CL_FLOAT        ? layout_of_vector(LAYOUT_FLOAT, 1)
           : type == CL_HALF_FLOAT ? layout_of_vector(LAYOUT_HALF, 1)
                                   : NULL;
}

// LLVM gives a union the type of one member, whose padding may be another member's data.
static bool is_union(const struct reflector *r, uint32_t type)
{
    const char *name = module_name(r->c, r->m, type);
    return name && starts_with(name, "union.");
}

// Writes the letters of a type at `at`, where all is LAYOUT_IGNORED so far.
// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_TYPE bounds it
static void put_type(const struct reflector *r, uint32_t id, char *at, int depth)
{
    const uint32_t *type = module_definition(r->m, id);
    struct shape shape = module_shape(r->m, id);
    size_t size = (size_t)layout_of(r, id).size;
    uint32_t opcode = type && size && depth < DEEPEST_TYPE && !is_union(r, id) ? opcode_of(type) : SpvOpNop;
    if (opcode == SpvOpTypeStruct) {
        bool is_packed = module_decoration(r->m, id, SpvDecorationCPacked);
        uint64_t offset = 0;
        for (uint32_t i = 2; i < length_of(type); i++) {
            struct layout member = layout_of(r, type[i]);
            offset = round_up(offset, is_packed ? 1 : member.alignment);
            put_type(r, type[i], at + offset, depth + 1);
            offset += member.size;
        }
    } else if (opcode == SpvOpTypeArray) {
        for (size_t offset = 0; offset < size; offset += (size_t)layout_of(r, type[2]).size)
            put_type(r, type[2], at + offset, depth + 1);
    } else if (opcode != SpvOpNop && is_number(shape)) {
        put_lanes(at, letter_of(shape.kind, shape.bits), shape.lanes);
    } else if (opcode != SpvOpTypePointer) {
        memset(at, LAYOUT_CHAR, size);
    }
}

// A structure that is passed by value is a pointer too. A pointer to bytes is void *, or a guess of the translator's.
static char *layout_of_parameter(const struct reflector *r, uint32_t id)
{
    const uint32_t *type = module_definition(r->m, id);
    if (type && is_pointer_type(type))
        type = module_definition(r->m, pointee_type(type));
    while (type && opcode_of(type) == SpvOpTypeArray)
        type = module_definition(r->m, type[2]);
    if (!type || (opcode_of(type) != SpvOpTypeStruct && !is_number(module_shape(r->m, type[1]))))
        return NULL;
    uint64_t size = layout_of(r, type[1]).size;
    char *layout = size > 1 && size <= LONGEST_LAYOUT ? blank_layout((size_t)size) : NULL;
    if (layout)
        put_type(r, type[1], layout, 0);
    return layout;
}

struct job {
    struct bytes module;
    const char *kernel;
    char **layouts;
    cl_uint count;
};

static void search_module(struct context *c, void *argument)
{
    const struct job *job = argument;
    struct module m;
    module_read(c, &m, job->module.data, job->module.size, CLCSPV_BAD_MODULE);
    struct reflector r = {c, .m = &m};
    lay_out_types(&r);
    FOR_INSTRUCTIONS (inst, m.words + HEADER_WORDS, m.section_end[SECTION_ENTRY_POINTS]) {
        bool is_wanted = opcode_of(inst) == SpvOpEntryPoint && strcmp(string_at(c, inst, 3), job->kernel) == 0;
        const struct function *f = is_wanted ? module_function(&m, inst[2]) : NULL;
        const uint32_t *type = f ? module_definition(&m, f->start[4]) : NULL;
        for (uint32_t i = 0; type && opcode_of(type) == SpvOpTypeFunction && i < job->count && 3 + i < length_of(type);
             i++)
            job->layouts[i] = job->layouts[i] ? job->layouts[i] : layout_of_parameter(&r, type[3 + i]);
    }
}

void find_layouts(struct bytes module, const char *kernel, char **layouts, cl_uint count)
{
    run_job(NULL, search_module, &(struct job){module, kernel, layouts, count});
}

static bool normalise_field(char letter, unsigned char *at)
{
    uint64_t bits = load_number(letter, at);
    uint64_t normal = letter == LAYOUT_IGNORED ? 0
                      : is_nan(letter, bits)   ? infinity_bits(letter) | UINT64_C(1) << (fraction_bits(letter) - 1)
                                               : bits;
    if (normal != bits)
        store_number(letter, normal, at);
    return normal != bits;
}

// Returns whether a byte has changed.
static bool normalise(const char *layout, unsigned char *data, size_t size)
{
    static const char changeable[] = {LAYOUT_HALF, LAYOUT_FLOAT, LAYOUT_DOUBLE, LAYOUT_IGNORED, 0};
    size_t length = layout && strpbrk(layout, changeable) ? strlen(layout) : 0;
    bool has_changed = false;
    for (size_t start = 0; length && start < size; start += length)
        for (size_t i = 0; i < length && start + i + number_size(layout[i]) <= size; i += number_size(layout[i]))
            has_changed |= normalise_field(layout[i], data + start + i);
    return has_changed;
}

void write_digests(struct json *j, const char *layout, struct bytes contents)
{
    struct digest raw = digest_of(contents.data, contents.size);
    bool has_changed = normalise(layout, (unsigned char *)contents.data, contents.size);
    json_text(j, "digest", (has_changed ? digest_of(contents.data, contents.size) : raw).text);
    if (has_changed)
        json_text(j, "raw", raw.text);
}
