// Matches the modules' imports and exports, so that a fault is named as the user wrote it.
#include "toolchain/symbols.h"

#include "env/builtins.h"
#include "spirv/names.h"

#include <libiberty/demangle.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static const char *replace_all(struct context *c, const char *text, const char *old, const char *new)
{
    for (const char *at = strstr(text, old); at; at = strstr(text, old))
        text = format_text(c, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    return text;
}

struct plain_name {
    char text[1024];
    size_t length;
    jmp_buf full;
};

// Each few letters of a symbol can double its plain name. The demangler holds no memory, so it can be left midway.
static void take_letters(const char *letters, size_t count, void *plain_name)
{
    struct plain_name *name = plain_name;
    if (count >= sizeof name->text - name->length)
        longjmp(name->full, 1);
    memcpy(name->text + name->length, letters, count);
    name->length += count;
}

static bool find_plain_name(const char *symbol, struct plain_name *name)
{
    if (setjmp(name->full))
        return false;
    return cplus_demangle_v3_callback(symbol, DMGL_PARAMS | DMGL_ANSI, take_letters, name);
}

// The name with its parameters, as OpenCL C writes them. Code that needs only the identifier uses unmangled(), which
// keeps libiberty out of the calls that a driver makes, and which is quick enough for every export of a library.
static const char *demangle(struct context *c, const char *symbol)
{
    static const char *const spellings[][2] = {
        {" AS1", " global"},   {" AS2", " constant"},   {" AS3", " local"},    {" AS4", " generic"},
        {"unsigned ", "u"},    {" __vector(2)", "2"},   {" __vector(3)", "3"}, {" __vector(4)", "4"},
        {" __vector(8)", "8"}, {" __vector(16)", "16"},
    };
    struct plain_name name = {0};
    if (!find_plain_name(symbol, &name))
        return symbol;
    const char *text = format_text(c, "%s", name.text);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        text = replace_all(c, text, spellings[i][0], spellings[i][1]);
    return text;
}

const char *demangle_text(struct context *c, const char *text)
{
    const char *done = "";
    for (const char *at = strstr(text, "_Z"); at; at = strstr(text, "_Z")) {
        int length = (int)strspn(at, NAME_LETTERS);
        done =
            format_text(c, "%s%.*s%s", done, (int)(at - text), text, demangle(c, format_text(c, "%.*s", length, at)));
        text = at + length;
    }
    return format_text(c, "%s%s", done, text);
}

// The builtins that are not in the table under one name. A star stands for any ending.
static const char *const other_builtins[] = {
    "async_work_group_*",
    "atom_*",
    "atomic_*",
    "barrier",
    "convert_*",
    "dot_4x8packed_*",
    "dot_acc_sat*",
    "get_enqueued_*",
    "get_fence",
    "get_global_*",
    "get_group_id",
    "get_image_*",
    "get_local_*",
    "get_max_sub_group_size",
    "get_num_groups",
    "get_num_sub_groups",
    "get_sub_group_*",
    "get_work_dim",
    "intel_sub_group_*",
    "mem_fence",
    "read_image*",
    "read_mem_fence",
    "sub_group_*",
    "vload*",
    "vstore*",
    "work_group_*",
    "write_image*",
    "write_mem_fence",
};

// Whether the linker or the driver supplies the symbol.
static bool is_builtin(struct context *c, const char *symbol)
{
    size_t length = 0;
    const char *start = unmangled(symbol, &length);
    const char *name = format_text(c, "%.*s", (int)length, start);
    if (starts_with(name, "__spirv_") || starts_with(name, "llvm.") || strcmp(name, "printf") == 0)
        return true;
    if (start == symbol)
        return false;
    for (const struct builtin_row *row = builtin_rows; row->name; row++)
        if (strcmp(name, row->source) == 0 || (row->opcode == SpvOpExtInst && strcmp(name, row->name) == 0))
            return true;
    for (size_t i = 0; i < COUNT_OF(other_builtins); i++) {
        size_t stem = strcspn(other_builtins[i], "*");
        if (strncmp(name, other_builtins[i], stem) == 0 && (other_builtins[i][stem] || stem == length))
            return true;
    }
    return false;
}

struct symbols {
    struct context *c;
    const struct piece *pieces;
    struct key_map definers; // symbol -> the index of its piece plus one
    struct key_map reported;
};

static bool first_report(struct symbols *s, const char *symbol)
{
    bool first = !key_map_get(&s->reported, symbol, strlen(symbol));
    key_map_set(s->c, &s->reported, symbol, strlen(symbol), 1);
    if (s->reported.count > MAX_FAULTS)
        fail(s->c, CLCSPV_JOIN_FAILED, "and more");
    return first;
}

static void define(struct symbols *s, const char *symbol, uint32_t piece)
{
    uint32_t other = key_map_get(&s->definers, symbol, strlen(symbol));
    if (!other)
        key_map_set(s->c, &s->definers, symbol, strlen(symbol), piece + 1);
    else if (other != piece + 1 && first_report(s, symbol))
        log_add(s->c->log, "duplicate symbol %s: both %s and %s define it", demangle(s->c, symbol),
                s->pieces[other - 1].name, s->pieces[piece].name);
}

static void gather_definitions(struct symbols *s, uint32_t piece)
{
    const struct module *m = &s->pieces[piece].module;
    FOR_MODULE (inst, m) {
        const char *symbol = opcode_of(inst) == SpvOpEntryPoint
                                 ? string_at(s->c, inst, 3)
                                 : module_linkage_name(s->c, m, result_of(inst), SpvLinkageTypeExport);
        if (symbol && opcode_of(inst) != SpvOpDecorationGroup)
            define(s, source_symbol(symbol), piece);
    }
}

// An import that nothing uses does no harm.
static void check_uses(struct symbols *s, const struct piece *piece)
{
    const struct module *m = &piece->module;
    struct words positions = {0};
    uint32_t function = 0;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->end) {
        function = opcode_of(inst) == SpvOpFunction ? inst[2] : function;
        find_id_operands(s->c, m, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++) {
            uint32_t id = inst[positions.items[i]];
            const char *symbol = source_symbol(module_linkage_name(s->c, m, id, SpvLinkageTypeImport));
            if (symbol && !key_map_get(&s->definers, symbol, strlen(symbol)) &&
                !module_decoration(m, id, SpvDecorationBuiltIn) && !is_builtin(s->c, symbol) && first_report(s, symbol))
                log_add(s->c->log, "unresolved symbol %s: %s in %s uses it, and no module defines it",
                        demangle(s->c, symbol), function ? function_title(s->c, m, function) : "an initialiser",
                        piece->name);
        }
    }
}

void check_symbols(struct context *c, const struct piece *pieces, size_t count, bool library)
{
    struct symbols s = {.c = c, .pieces = pieces};
    for (uint32_t i = 0; i < count; i++)
        gather_definitions(&s, i);
    for (uint32_t i = 0; i < count && !library; i++)
        check_uses(&s, &pieces[i]);
    if (s.reported.count)
        unwind(c, CLCSPV_JOIN_FAILED);
}
