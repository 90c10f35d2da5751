#include "spirv/names.h"

const char *unmangled(const char *name, size_t *length)
{
    size_t whole = strlen(name);
    *length = whole;
    if (!starts_with(name, "_Z"))
        return name;
    const char *at = name + 2 + (name[2] == 'L');
    size_t count = 0;
    for (; *at >= '0' && *at <= '9' && count < whole; at++)
        count = 10 * count + (size_t)(*at - '0');
    if (!count || count > strlen(at))
        return name;
    *length = count;
    return at;
}

bool is_hiding_call(struct context *c, const struct module *m, const uint32_t *inst)
{
    const char *name = opcode_of(inst) == SpvOpFunctionCall ? module_name(c, m, inst[3]) : NULL;
    return name && starts_with(name, HIDDEN_PREFIX) && length_of(inst) == 5;
}

const uint32_t *unhidden_definition(struct context *c, const struct module *m, uint32_t id)
{
    const uint32_t *inst = module_definition(m, id);
    return inst && is_hiding_call(c, m, inst) ? module_definition(m, inst[4]) : inst;
}

static bool is_type_name(const char *text)
{
    static const char *const elements[] = {"void", "bool", "char", "short", "int", "long", "half", "float", "double"};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        size_t length = strlen(elements[i]);
        if (strncmp(text, elements[i], length) == 0 && !text[length + strspn(text + length, "0123456789p")])
            return true;
    }
    return false;
}

void strip_number(char *name)
{
    char *last = strrchr(name, '_');
    if (last && last[1] && !last[1 + strspn(last + 1, "0123456789")])
        *last = '\0';
}

// The linker's names have the form __clc_NAME[_TYPE][_NUMBER].
const char *linked_builtin(struct context *c, const struct module *m, uint32_t function, const char **type)
{
    const char *whole = module_name(c, m, function);
    *type = "";
    if (!is_reserved(whole) || module_linkage_name(c, m, function, SpvLinkageTypeExport))
        return NULL;
    char *name = format_text(c, "%s", whole + strlen(RESERVED_PREFIX));
    strip_number(name);
    char *last = strrchr(name, '_');
    if (last && is_type_name(last + 1)) {
        *last = '\0';
        *type = last + 1;
    }
    return name;
}

size_t type_list_key(const char *text)
{
    bool is_list = starts_with(text, TYPE_LIST ".") || starts_with(text, QUALIFIER_LIST ".") ||
                   starts_with(text, SOFT_TYPE_LIST ".") || starts_with(text, HINT_SIGN ".");
    const char *items = is_list ? strchr(strchr(text, '.') + 1, '.') : NULL;
    return items ? (size_t)(items - text) : 0;
}

const char *function_title(struct context *c, const struct module *m, uint32_t function)
{
    const char *name = module_linkage_name(c, m, function, SpvLinkageTypeExport);
    if (!name)
        name = module_name(c, m, function);
    spend(c, (size_t)(m->section_end[SECTION_ENTRY_POINTS] - m->words));
    // The translator puts a kernel's code in a function of the same name as its entry point.
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS])
        if (opcode_of(inst) == SpvOpEntryPoint &&
            (inst[2] == function || (name && strcmp(source_symbol(name), string_at(c, inst, 3)) == 0)))
            return format_text(c, "%s %s", m->is_shader ? "shader" : "kernel", string_at(c, inst, 3));
    if (!name)
        return format_text(c, "function %%%u", function);
    size_t length = 0;
    name = unmangled(name, &length);
    return format_text(c, "function %.*s", (int)length, name);
}

const char *source_symbol(const char *symbol)
{
    static const char prefix[] = "__clang_ocl_kern_imp_";
    return symbol && starts_with(symbol, prefix) ? symbol + strlen(prefix) : symbol;
}
