#include "toolchain/disguise.h"

#include "spirv/module.h"

// A static function's symbol begins with _ZL, which the translator leaves alone.
static bool is_overload(const char *symbol)
{
    return starts_with(symbol, "_Z") && symbol[2] >= '1' && symbol[2] <= '9';
}

// A hidden symbol begins with _Y instead of _Z.
static void rename_all(struct bytes data, const char *symbol, size_t length, bool is_hidden)
{
    char *end = data.data + data.size;
    for (char *at = data.data + 2; at < end && (at = memmem(at, (size_t)(end - at), symbol + 2, length - 2)); at++)
        if (at[-2] == '_' && at[-1] == (is_hidden ? 'Z' : 'Y'))
            at[-1] = is_hidden ? 'Y' : 'Z';
}

static bool is_conversion_call(const char *symbol)
{
    return (starts_with(symbol, "_Y") || starts_with(symbol, "_Z")) &&
           starts_with(symbol + 2 + strspn(symbol + 2, "0123456789"), "convert_");
}

// Renames each function that the IR has on a line which starts with `head`, and that is chosen.
static void rename_chosen(const char *ir, const char *head, bool (*is_chosen)(const char *symbol), struct bytes data,
                          bool is_hidden)
{
    for (const char *at = ir; at && (at = strstr(at, head)) && (at = strchr(at, '@'));)
        if (is_chosen(++at))
            rename_all(data, at, strcspn(at, "("), is_hidden);
}

void disguise_overloads(const char *ir, struct bytes data, bool is_hidden)
{
    rename_chosen(ir, "\ndefine ", is_overload, data, is_hidden);
}

void disguise_conversions(const char *ir, struct bytes data, bool is_hidden)
{
    rename_chosen(ir, "\ndeclare ", is_conversion_call, data, is_hidden);
}

void disguise_decorated_conversions(struct bytes data, bool is_hidden)
{
    static const char stem[] = "convert_";
    char *end = data.data + data.size;
    for (char *at = data.data; (at = memmem(at, (size_t)(end - at), stem, strlen(stem))); at++) {
        // The shortest of these names is convert_int_sat, so its length has two digits.
        if (at - data.data < 4 || at[-4] != '_' || at[-3] != (is_hidden ? 'Z' : 'Y') || at[-2] < '1' || at[-2] > '2')
            continue;
        size_t length = 10 * (size_t)(at[-2] - '0') + (size_t)(at[-1] - '0');
        if (length <= (size_t)(end - at) && (memmem(at, length, "_sat", 4) || memmem(at, length, "_rt", 3)))
            at[-3] = is_hidden ? 'Y' : 'Z';
    }
}

struct search {
    struct bytes module;
    bool found;
};

static void find_export(struct context *c, void *argument)
{
    struct search *search = argument;
    struct module m;
    module_read(c, &m, search->module.data, search->module.size, CLCSPV_BAD_MODULE);
    FOR_FUNCTIONS (f, &m) {
        const char *symbol = module_linkage_name(c, &m, f->id, SpvLinkageTypeExport);
        search->found |= symbol && is_overload(symbol);
    }
}

bool exports_overloads(struct bytes module)
{
    struct search search = {.module = module};
    run_job(NULL, find_export, &search);
    return search.found;
}
