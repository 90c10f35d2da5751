#include "layer/source/survey.h"

#include "env/builtin_set.h"
#include "env/device.h"
#include "layer/source/tokens.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MET = 1, DECLARED = 2, USED_FIRST = 4, LONGEST_NAME = 64 };

// A text whose tokens are still to be read.
struct pending {
    const char *text;
    const char *folder; // where it includes from first, or NULL
};

struct reading {
    struct survey *s;
    const struct unit *unit;
    LIST(const char *) folders;
    LIST(struct pending) texts;
};

const char *find_contraction(const char *text)
{
    static const char pragma[] = "FP_CONTRACT";
    while ((text = strstr(text, pragma))) {
        text += strlen(pragma);
        size_t blanks = strspn(text, " \t");
        if (blanks && (starts_with(text + blanks, "ON") || starts_with(text + blanks, "DEFAULT")))
            return text + blanks;
    }
    return NULL;
}

// `key` tells one text from another.
static void add_text_once(struct reading *r, const char *key, const char *text, const char *folder)
{
    struct survey *s = r->s;
    if (key_map_get(&s->files, key, strlen(key)))
        return;
    key_map_set(s->c, &s->files, key, strlen(key), 1);
    s->c->earned += (uint64_t)ALLOWANCE_PER_BYTE * strlen(text);
    s->contracts |= text != r->unit->text.data && find_contraction(text);
    *LIST_ADD(s->c, r->texts) = (struct pending){text, folder};
}

// Only a regular file is read, since a pipe would lose what the driver is to get.
static bool add_file(struct reading *r, const char *folder, const char *name)
{
    struct context *c = r->s->c;
    const char *path = *name == '/' ? name : format_text(c, "%s/%s", folder, name);
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (key_map_get(&r->s->files, real, strlen(real)))
        return true;
    if (status.st_size > CLCSPV_MAX_MODULE_SIZE)
        return false;
    c->earned += (uint64_t)status.st_size;
    char *text = allocate(c, (size_t)status.st_size + 1, 1);
    FILE *file = fopen(real, "re");
    if (!file)
        return false;
    size_t size = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    add_text_once(r, real, AFTER_MARK(text), format_text(c, "%.*s", (int)(strrchr(path, '/') - path), path));
    return strlen(text) == size;
}

// Drivers differ in where they look first, so every header of the name counts.
static void add_header(struct reading *r, const char *name, const char *own_folder)
{
    bool found = own_folder && add_file(r, own_folder, name);
    for (uint32_t i = 0; i < r->folders.count; i++)
        found |= add_file(r, r->folders.items[i], name);
    FOR_HEADERS (embedded, r->unit->headers)
        found |= strcmp(basename(embedded), basename(name)) == 0;
    r->s->is_incomplete |= !found;
}

static bool is_name_beside(const struct token *t, const struct token *other)
{
    static const char keywords[] = "return else do case sizeof define";
    return other->kind == TOKEN_NAME && other->directive == t->directive &&
           !list_holds(keywords, other->text, other->length);
}

struct nesting {
    int braces, parentheses;
};

// Branches of an #if can upset the count of braces, and a macro's body has none to go by. So the shapes `TYPE name(`
// and `name(TYPE parameter` count anywhere. At the top, an argument of a macro may become a function's name.
static bool looks_declared(const struct token *t, struct nesting depth)
{
    bool follows_type = is_name_beside(t, t - 1) && !is_token(t - 2, "define");
    if (is_token(t + 1, "(") && (follows_type || (is_name_beside(t, t + 2) && is_name_beside(t, t + 3))))
        return true;
    bool is_argument = (is_token(t - 1, "(") || is_token(t - 1, ",")) && (is_token(t + 1, ")") || is_token(t + 1, ","));
    return !t->directive && depth.braces <= 0 && (depth.parentheses <= 0 || is_argument);
}

static void note_word(struct survey *s, const struct token *t, struct nesting depth)
{
    uint32_t known = key_map_get(&s->words, t->text, t->length);
    uint32_t how = t->kind == TOKEN_NAME && looks_declared(t, depth) ? DECLARED : known ? 0 : USED_FIRST;
    if ((known | how | MET) != known)
        key_map_set(s->c, &s->words, t->text, t->length, known | how | MET);
    for (uint8_t bits = 16; bits <= 64; bits *= 2) {
        struct shape real = {KIND_FLOAT, bits, .lanes = 1};
        s->real_types |= !known && starts_with(t->text, element_name(real)) ? builtin_set_type(real) : 0;
    }
}

static bool is_inclusion(const struct token *t)
{
    return t->directive && t[-2].directive != t->directive &&
           (is_token(t, "include") || is_token(t, "include_next") || is_token(t, "import"));
}

static void read_tokens(struct reading *r, struct pending source)
{
    struct survey *s = r->s;
    struct nesting depth = {0};
    for (const struct token *t = split_tokens(s->c, source.text); t->kind != TOKEN_END; t++) {
        if (t->kind == TOKEN_NAME || t->kind == TOKEN_NUMBER)
            note_word(s, t, depth);
        depth.braces += t->directive ? 0 : is_token(t, "{") - is_token(t, "}");
        depth.parentheses += t->directive ? 0 : is_token(t, "(") - is_token(t, ")");
        s->pastes |= is_token(t, "#") && is_token(t + 1, "#") && t[1].directive == t->directive;
        s->contracts |= is_token(t, "fp") && is_token(t + 1, "contract") && !is_token(t + 3, "off");
        if (is_inclusion(t) && t[1].kind == TOKEN_QUOTED)
            add_header(r, format_text(s->c, "%.*s", (int)t[1].length, t[1].text), source.folder);
        else if (is_inclusion(t))
            s->is_incomplete = true;
    }
}

// Each option is read as the body of a macro, which covers -D however a driver splits and quotes it.
static void add_options(struct reading *r, const struct build_options *options)
{
    struct context *c = r->s->c;
    *LIST_ADD(c, r->folders) = ".";
    const char *previous = "";
    for (const char *word = options->storage; word < options->end; previous = word, word += strlen(word) + 1) {
        if (strcmp(previous, "-I") == 0 || (starts_with(word, "-I") && word[2])) {
            *LIST_ADD(c, r->folders) = strcmp(previous, "-I") == 0 ? word : word + 2;
            continue;
        }
        char *line = format_text(c, "#define %s", word + (starts_with(word, "-D") ? 2 : 0));
        for (char *quote = line; (quote = strpbrk(quote, "\"'"));)
            *quote = ' ';
        *LIST_ADD(c, r->texts) = (struct pending){.text = line};
        r->s->is_incomplete |= starts_with(word, "-include") || starts_with(word, "-imacros") || *word == '@';
    }
}

void survey_unit(struct survey *s, const struct unit *unit, const struct build_options *options)
{
    struct reading r = {s, .unit = unit};
    add_options(&r, options);
    add_text_once(&r, "", unit->text.data, NULL);
    FOR_HEADERS (name, unit->headers)
        add_text_once(&r, format_text(s->c, "embedded %s", name), header_text(name), NULL);
    for (uint32_t i = 0; i < r.texts.count; i++)
        read_tokens(&r, r.texts.items[i]);
}

static uint32_t how_met(const struct survey *s, const char *name)
{
    return key_map_get(&s->words, name, strlen(name));
}

bool can_spell(const struct survey *s, const char *name)
{
    size_t length = strlen(name);
    if (!s->pastes || length >= LONGEST_NAME)
        return how_met(s, name);
    bool reached[LONGEST_NAME] = {true}; // by the length of a beginning
    for (size_t from = 0; from < length; from++)
        for (size_t to = from + 1; reached[from] && to <= length; to++)
            reached[to] = reached[to] || key_map_get(&s->words, name + from, to - from);
    return reached[length];
}

bool may_declare(const struct survey *s, const char *name)
{
    return how_met(s, name) & DECLARED;
}

bool is_used_first(const struct survey *s, const char *name)
{
    return how_met(s, name) & USED_FIRST;
}
