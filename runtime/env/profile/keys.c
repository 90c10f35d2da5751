// What each key of a profile means.
#include "base/nearest.h"
#include "env/profile/reader.h"
#include "env/switches.h"
#include "env/targets.h"

#include <stdio.h>
#include <stdlib.h>

#define SEPARATORS " \t\f\v,;\"'"

enum { NATIVE, SOFTWARE, RELAXED_NATIVE, FLUSHING };

struct key {
    const char *section, *name;
    bool (*take)(struct profile *p, const char *word);
    bool is_list;
    int which; // a clcspv_option, or one of the lists of builtins
};

static bool passed(struct profile *p, int line, clcspv_result result)
{
    if (p->detail.lost)
        return run_out(p);
    return result == CLCSPV_OK || refuse(p, line, "%s", log_text(&p->detail));
}

static bool take_format(struct profile *p, const char *word)
{
    return strcmp(word, "1") == 0 || strcmp(word, "1.0") == 0 ||
           refuse(p, p->line, "this release reads format 1, not '%s'", word);
}

static bool take_target_name(struct profile *p, const char *word)
{
    char *names = NULL;
    clcspv_result listed = list_targets(&names, NULL);
    if (listed == CLCSPV_OUT_OF_MEMORY)
        return run_out(p);
    if (listed != CLCSPV_OK || !*names) {
        // A driver may open its library from memory, with none installed.
        p->base = strdup(word);
    } else {
        struct nearest n = {.word = word, .length = strlen(word), .best = "generic", .distance = NEAREST_LENGTH + 1};
        for (char *rest = names; rest && *rest;)
            consider_name(&n, strsep(&rest, "\n"));
        if (n.distance)
            refuse(p, p->line, "no target is named '%s'; the nearest is '%s'", word, n.best);
        else
            p->base = strdup(n.best);
    }
    free(names);
    return p->base || run_out(p);
}

// A target's folder is relative to the profile.
static bool take_base(struct profile *p, const char *word)
{
    if (!strchr(word, '/'))
        return take_target_name(p, word);
    const char *slash = word[0] == '/' ? NULL : strrchr(p->path, '/');
    if (asprintf(&p->base, "%.*s%s", slash ? (int)(slash + 1 - p->path) : 0, p->path, word) < 0)
        p->base = NULL;
    return p->base || run_out(p);
}

static bool take_switch(struct profile *p, const char *word)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!nearest_of(word, (const char *const[]){words[i], NULL}).distance)
            return options_set(p->options, (clcspv_option)p->key->which, i % 2) == CLCSPV_OK;
    return refuse(p, p->line, "%s is yes or no, not '%s'", p->key->name, word);
}

static uint32_t whole_number(const char *word)
{
    unsigned long long value = word[strspn(word, "0123456789")] ? 0 : strtoull(word, NULL, 10);
    return value > UINT32_MAX ? 0 : (uint32_t)value;
}

static bool take_group_size(struct profile *p, const char *word)
{
    return options_set(p->options, CLCSPV_OPTION_MAX_WORK_GROUP_SIZE, whole_number(word)) == CLCSPV_OK ||
           refuse(p, p->line, "%s is a positive whole number, not '%s'", p->key->name, word);
}

static bool take_pointer_bits(struct profile *p, const char *word)
{
    return device_set_pointer_bits(p->device, whole_number(word)) == CLCSPV_OK ||
           refuse(p, p->line, "%s is 32 or 64, not '%s'", p->key->name, word);
}

static bool is_version(const char *text)
{
    return starts_with(text, "1.") && text[2] >= '0' && text[2] <= '6';
}

// 1.2, a range 1.0-1.4, or SPIR-V_1.2 as CL_DEVICE_IL_VERSION has it.
static bool take_version(struct profile *p, const char *word)
{
    const char *first = strchr(word, '_') ? strchr(word, '_') + 1 : word;
    const char *last = is_version(first) && first[3] == '-' ? first + 4 : first;
    if (!is_version(first) || !is_version(last) || last[3] || last[2] < first[2])
        return refuse(p, p->line, "'%s' is neither a SPIR-V version from 1.0 to 1.6 nor a range such as 1.0-1.4", word);
    for (int minor = first[2] - '0'; minor <= last[2] - '0'; minor++)
        device_add_version(p->device, 1, (unsigned)minor);
    return true;
}

static bool take_capability(struct profile *p, const char *word)
{
    return passed(p, p->line, device_add_capabilities(p->device, word, &p->detail));
}

static bool take_extension(struct profile *p, const char *word)
{
    return passed(p, p->line, device_add_extensions(p->device, word, &p->detail));
}

static bool apply_builtin(struct profile *p, const char *type)
{
    char item[WORD_SIZE + 16];
    snprintf(item, sizeof item, "%s%s%s", p->builtin, *type ? ":" : "", type);
    int list = p->key->which;
    return passed(p, p->builtin_line,
                  list == RELAXED_NATIVE ? options_add_relaxed_native(p->options, item, &p->detail)
                  : list == FLUSHING     ? options_add_flushing(p->options, item, &p->detail)
                                         : options_set_native(p->options, item, list == NATIVE, &p->detail));
}

static bool end_builtin(struct profile *p)
{
    bool done = !*p->builtin || p->has_types || apply_builtin(p, "");
    if (p->wants_type)
        done = refuse(p, p->builtin_line, "a type must follow '%s:'", p->builtin);
    *p->builtin = '\0';
    p->has_types = p->wants_type = false;
    return done;
}

static bool is_builtin(const char *word)
{
    return builtin_set_parse_any_case(&(struct builtin_set){0}, word, NULL);
}

// No builtin is named like a type, so a type belongs to the last builtin however the list is spaced or broken.
static bool take_builtin(struct profile *p, const char *word)
{
    static const char *const types[] = {"float", "double", "half", "char", "short", "int", "long", NULL};
    if (strcmp(word, ":") == 0) {
        p->wants_type = true;
        return *p->builtin || refuse(p, p->line, "a builtin must stand before ':'");
    }
    struct nearest type = nearest_of(word, types);
    bool misspelt = p->has_types && type.distance == 1 && !is_builtin(word);
    if (type.distance && (p->wants_type || misspelt))
        return refuse(p, p->line, "unknown type '%s'; the nearest is '%s'", word, type.best);
    if (!type.distance && *p->builtin) {
        p->has_types = true;
        p->wants_type = false;
        return apply_builtin(p, type.best);
    }
    if (!end_builtin(p))
        return false;
    snprintf(p->builtin, sizeof p->builtin, "%s", word);
    p->builtin_line = p->line;
    return true;
}

#define SWITCH_KEY(option, key, flag, variable) {"profile", key, take_switch, false, option},

static const struct key keys[] = {
    {"profile", "format", take_format, false, 0},
    {"profile", "base", take_base, false, 0},
    {"profile", "native", take_builtin, true, NATIVE},
    {"profile", "software", take_builtin, true, SOFTWARE},
    {"profile", "relaxed_native", take_builtin, true, RELAXED_NATIVE},
    {"profile", "flushing", take_builtin, true, FLUSHING},
    {"profile", "relaxed_math", take_switch, false, CLCSPV_OPTION_RELAXED_MATH},
    {"profile", "correctly_rounded_division", take_switch, false, CLCSPV_OPTION_CORRECTLY_ROUNDED_DIVISION},
    {"profile", "image_arguments", take_switch, false, CLCSPV_OPTION_IMAGE_ARGUMENTS},
    {"device", "spirv_versions", take_version, true, 0},
    {"device", "capabilities", take_capability, true, 0},
    {"device", "extensions", take_extension, true, 0},
    {"device", "pointer_bits", take_pointer_bits, false, 0},
    {"device", "max_work_group_size", take_group_size, false, 0},
    EACH_SWITCH(SWITCH_KEY)};

static const struct key *nearest_key(const char *name, size_t length, unsigned *distance)
{
    struct nearest n = {.word = name, .length = length};
    const struct key *best = keys;
    for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++) {
        consider_name(&n, key->name);
        best = n.best == key->name ? key : best;
    }
    *distance = n.distance;
    return best;
}

bool is_key(const char *name, size_t length)
{
    unsigned distance = 0;
    nearest_key(name, length, &distance);
    return !distance;
}

bool end_key(struct profile *p)
{
    bool done = end_builtin(p);
    if (p->key && !p->has_value && (!p->key->is_list || p->key->take == take_version))
        done = refuse(p, p->key_line, "%s has no value", p->key->name);
    p->key = NULL;
    return done;
}

static bool begin_key(struct profile *p, const char *section, const char *name)
{
    unsigned distance = 0;
    const struct key *key = nearest_key(name, strlen(name), &distance);
    unsigned bit = 1U << (key - keys);
    if (!end_key(p))
        return false;
    if (distance)
        return refuse(p, p->line, "unknown key '%s'; the nearest is '%s' in [%s]", name, key->name, key->section);
    if (strcmp(section, key->section) != 0)
        return refuse(p, p->line, "%s belongs in [%s]", key->name, key->section);
    if (p->keys_seen & bit && !key->is_list)
        return refuse(p, p->line, "%s is given twice", key->name);
    p->keys_seen |= bit;
    p->describes_device |= strcmp(section, "device") == 0 && key->take != take_group_size;
    p->key = key;
    p->key_line = p->line;
    p->has_value = false;
    // An empty list says that the device has none.
    return (key->take != take_capability && key->take != take_extension) || key->take(p, "");
}

static bool take_single(struct profile *p, const char *value)
{
    size_t length = strlen(value);
    bool quoted = length > 1 && strchr("\"'", *value) && value[length - 1] == *value;
    char word[WORD_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)length - 2 * quoted, value + quoted);
    if (*word && p->has_value)
        return refuse(p, p->line, "expected [section] or key = value, not '%.60s'", word);
    p->has_value |= *word != '\0';
    return !*word || p->key->take(p, word);
}

int take_value(void *profile, const char *section, const char *name, const char *value)
{
    struct profile *p = profile;
    p->unanswered = false;
    if (!p->continues && !begin_key(p, section, name))
        return false;
    if (!p->key->is_list)
        return take_single(p, value);
    for (const char *at = value; *(at += strspn(at, SEPARATORS));) {
        char word[WORD_SIZE];
        size_t length = *at == ':' ? 1 : strcspn(at, SEPARATORS ":");
        snprintf(word, sizeof word, "%.*s", (int)length, at);
        p->has_value = true;
        if (!p->key->take(p, word))
            return false;
        at += length;
    }
    return true;
}
