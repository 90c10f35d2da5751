// The pass that keeps a program's own fmaxf, and the like, its own. SPIR-V cannot say that a function is not the C
// library's, and a driver that reads it into LLVM would replace each call by that name. So the code gets a reserved
// name. If the function is exported, a new one takes over the export, for the modules that are joined later:
//
//     export fmaxf(a, b) { CODE }      ->      __own__fmaxf(a, b) { CODE }
//                                              export fmaxf(a, b) { return __own__fmaxf(a, b); }
#include "passes/library_names.h"

#include "env/device.h"
#include "passes/pass.h"
#include "spirv/code.h"
#include "spirv/names.h"

// The functions whose calls LLVM folds or replaces. Those of the first list have forms that end in f and l too.
static const char math_names[] =
    "acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh cospi erf exp exp10 exp2 expm1 fabs fdim "
    "floor fma fmax fmaximum_num fmin fminimum_num fmod frexp hypot ilogb ldexp llrint llround log log10 log1p log2 "
    "logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo rint round roundeven scalbln "
    "scalbn sin sincos sinh sinpi sqrt tan tanh tgamma trunc";
static const char other_names[] =
    "abort abs aligned_alloc atof atoi atol atoll bcmp bcopy bzero calloc exit ffs ffsl ffsll fls flsl flsll fprintf "
    "fputc fputs free fwrite htonl htons isascii isdigit labs llabs malloc memccpy memchr memcmp memcpy memmove "
    "mempcpy memrchr memset ntohl ntohs putchar puts realloc snprintf sprintf stpcpy stpncpy strcat strchr strcmp "
    "strcpy strcspn strdup strlcat strlcpy strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr strspn "
    "strstr strtod strtof strtol strtoll strtoul strtoull toascii wcslen";

static bool is_library_name(const char *name)
{
    size_t length = name ? strlen(name) : 0;
    return length && (list_holds(other_names, name, length) || list_holds(math_names, name, length) ||
                      (strchr("fl", name[length - 1]) && list_holds(math_names, name, length - 1)));
}

// LLVM-based drivers name a function by its export, and else by its OpName.
static const char *symbol_of(struct context *c, const struct module *m, uint32_t function)
{
    const char *export = module_linkage_name(c, m, function, SpvLinkageTypeExport);
    return export ? export : module_name(c, m, function);
}

static bool needs_new_name(struct context *c, const struct module *m, const struct function *f)
{
    return f->has_body && is_library_name(symbol_of(c, m, f->id));
}

bool has_library_names(struct context *c, const struct module *m)
{
    FOR_FUNCTIONS (f, m)
        if (needs_new_name(c, m, f))
            return true;
    return false;
}

static void copy_attributes(struct editor *e, const struct id_map *twins)
{
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_PROCESSES], e->m->section_end[SECTION_DECORATIONS]) {
        uint32_t twin = opcode_of(inst) == SpvOpDecorate ? id_map_get(twins, inst[1]) : 0;
        if (!twin)
            continue;
        struct words *added = &e->added[SECTION_DECORATIONS];
        words_add(e->c, added, inst, length_of(inst));
        added->items[added->count - length_of(inst) + 1] = twin;
        if (inst[2] == SpvDecorationLinkageAttributes)
            delete_instruction(e, inst);
    }
}

// `twins` gets the new function's id under that of `f`, and the same for each parameter.
static void add_export(struct editor *e, const struct function *f, const char *name, struct id_map *twins)
{
    struct code twin = {.e = e, .id = new_ids(e, 0, 1)};
    id_map_set(e->c, twins, f->id, twin.id);
    add_string_instruction(e, &e->added[SECTION_NAMES], SpvOpName, twin.id, name);
    PUT(&twin, SpvOpFunction, f->start[1], twin.id, f->start[3], f->start[4]);
    struct words call = {0};
    words_add(e->c, &call, WORDS(f->start[1], new_ids(e, f->start[1], 1), f->id));
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) != SpvOpFunctionParameter)
            continue;
        uint32_t parameter = new_ids(e, inst[1], 1);
        id_map_set(e->c, twins, inst[2], parameter);
        PUT(&twin, SpvOpFunctionParameter, inst[1], parameter);
        words_add(e->c, &call, &parameter, 1);
    }
    PUT(&twin, SpvOpLabel, new_ids(e, 0, 1));
    put(&twin, SpvOpFunctionCall, call.items, call.count);
    if (is_of_kind(shape_of(e, f->start[1]), KIND_VOID))
        put(&twin, SpvOpReturn, NULL, 0);
    else
        PUT(&twin, SpvOpReturnValue, call.items[1]);
    put(&twin, SpvOpFunctionEnd, NULL, 0);
    words_add(e->c, &e->added[SECTION_FUNCTIONS], twin.words.items, twin.words.count);
}

link_pass hide_library_names;

void hide_library_names(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    const struct module *m = e->m;
    struct key_map taken = {0};
    struct key_map kernels = {0};
    struct id_map called = {0};
    FOR_MODULE (inst, m) {
        bool is_kernel = opcode_of(inst) == SpvOpEntryPoint;
        const char *name = is_kernel || opcode_of(inst) == SpvOpName ? string_at(e->c, inst, 2 + is_kernel) : NULL;
        if (name)
            key_map_set(e->c, is_kernel ? &kernels : &taken, name, strlen(name), 1);
        else if (opcode_of(inst) == SpvOpFunctionCall && module_function(m, inst[3]))
            id_map_set(e->c, &called, inst[3], 1);
    }
    struct id_map renamed = {0};
    struct id_map twins = {0};
    FOR_FUNCTIONS (f, m) {
        const char *name = id_map_get(&called, f->id) && needs_new_name(e->c, m, f) ? symbol_of(e->c, m, f->id) : NULL;
        if (!name || key_map_get(&kernels, name, strlen(name)))
            continue;
        if (module_decoration(m, f->id, SpvDecorationLinkageAttributes))
            add_export(e, f, name, &twins);
        // With one underscore more than hide_own_names() would give the export.
        name = format_text(e->c, OWN_PREFIX "_%s", name);
        while (key_map_get(&taken, name, strlen(name)))
            name = format_text(e->c, "%s_", name);
        key_map_set(e->c, &taken, name, strlen(name), 1);
        add_string_instruction(e, &e->added[SECTION_NAMES], SpvOpName, f->id, name);
        id_map_set(e->c, &renamed, f->id, 1);
    }
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_NAMES])
        if (opcode_of(inst) == SpvOpName && id_map_get(&renamed, inst[1]))
            delete_instruction(e, inst);
    copy_attributes(e, &twins);
}
