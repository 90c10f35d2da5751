#include "toolchain/disguise.h"

#include "spirv/module.h"

// That of a static function begins with _ZL, which the translator leaves alone.
static bool is_overload(const char *symbol)
{
    return starts_with(symbol, "_Z") && symbol[2] >= '1' && symbol[2] <= '9';
}

// Those of hidden names begin with _Y.
static void rename_all(struct bytes data, const char *symbol, size_t length, bool is_hidden)
{
    char *end = data.data + data.size;
    for (char *at = data.data + 2; at < end && (at = memmem(at, (size_t)(end - at), symbol + 2, length - 2)); at++)
        if (at[-2] == '_' && at[-1] == (is_hidden ? 'Z' : 'Y'))
            at[-1] = is_hidden ? 'Y' : 'Z';
}

void disguise_overloads(const char *ir, struct bytes data, bool is_hidden)
{
    for (const char *at = ir; at && (at = strstr(at, "\ndefine ")) && (at = strchr(at, '@'));)
        if (is_overload(++at))
            rename_all(data, at, strcspn(at, "("), is_hidden);
}

void disguise_conversions(const char *ir, struct bytes data, bool is_hidden)
{
    for (const char *at = ir; (at = strstr(at, "\ndeclare ")) && (at = strchr(at, '@'));)
        if (starts_with(at + 1 + strspn(at + 1, "_YZ0123456789"), "convert_") &&
            (starts_with(at, "@_Y") || starts_with(at, "@_Z")))
            rename_all(data, at + 1, strcspn(at + 1, "("), is_hidden);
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
