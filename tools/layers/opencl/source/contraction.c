#include "layers/opencl/source/contraction.h"

#include "layers/opencl/building/headers.h"
#include "layers/opencl/source/tokens.h"

// How far the misspelling reaches. Macros can build a pragma in ways that no reading of the text foresees, so each
// reach is tried in turn, until the driver's own preprocessor meets no such pragma.
enum reach {
    WRITTEN_OUT,  // a #pragma directive, and _Pragma with a string literal
    ANYWHERE,     // the pragma's first words wherever they stand together, as in a macro's argument or a -D option
    ALL_COMPUTED, // also each _Pragma whose operand is no literal, which becomes EMPTY_PRAGMA
    REACH_COUNT
};

// The pragmas that change what a program means, and that ALL_COMPUTED would lose.
static const char *const vital_pragmas[] = {"pack", "push_macro", "pop_macro"};

// The driver has met a pragma only if it has met a word of each list in the pragma's row.
static const char *const pragma_words[][3] = {
    {"FP_CONTRACT", "OPENCL STDC", "ON DEFAULT"},
    {"contract reassociate", "fp", "on fast"},
    {"float_control", "precise", NULL},
};

// One source text while its pragmas are misspelt. Its length, lines and columns stay as they are.
struct draft {
    struct context *c;
    const char *joined;
    uint32_t *origins; // as join_lines() gives them
    char *text;
    bool is_changed;
    bool computes_pragmas; // it has a _Pragma whose operand is no string literal
};

// Changes the case of the first letter of the word after the blanks at `at`.
static void misspell(struct draft *d, const char *at)
{
    at = skip_blanks(d->c, at);
    d->text[d->origins[at - d->joined]] = (char)(*at ^ ('a' ^ 'A'));
    d->is_changed = true;
}

static const char *skip_sign(struct context *c, const char *at, char sign)
{
    at = at ? skip_blanks(c, at) : "";
    return *at == sign ? at + 1 : NULL;
}

// `at` is where the words of a pragma may begin.
static void disarm_pragma(struct draft *d, const char *at)
{
    struct context *c = d->c;
    const char *name = skip_word(c, at, "OPENCL STDC");
    const char *setting = skip_word(c, name, "FP_CONTRACT");
    if (setting && !skip_word(c, setting, "OFF"))
        misspell(d, name);
    name = skip_word(c, at, "clang");
    setting = skip_word(c, name, "fp");
    if (setting && !skip_word(c, setting, "eval_method exceptions"))
        misspell(d, name);
    if (skip_word(c, skip_sign(c, skip_word(c, at, "float_control"), '('), "precise"))
        misspell(d, at);
}

static struct draft disarm_text(struct context *c, const char *text, enum reach reach)
{
    struct draft d = {c, .origins = allocate(c, strlen(text) + 1, sizeof *d.origins), format_text(c, "%s", text)};
    d.joined = join_lines(c, text, d.origins);
    for (const char *hash = d.joined; (hash = next_directive(d.joined, hash));)
        disarm_pragma(&d, skip_word(c, hash, "pragma"));
    for (const char *at = d.joined; (at = strpbrk(at, WORD_LETTERS)); at += strspn(at, WORD_LETTERS)) {
        if (reach >= ANYWHERE)
            disarm_pragma(&d, at);
        const char *operand = skip_word(c, at, "_Pragma");
        const char *literal = skip_sign(c, skip_sign(c, operand, '('), '"');
        disarm_pragma(&d, literal);
        if (operand && !literal && reach == ALL_COMPUTED)
            misspell(&d, at + 1);
        else
            d.computes_pragmas |= operand && !literal;
    }
    return d;
}

// Adds a text whose #include directives name the copies of their headers, which are in `folder`.
static void add_redirected(struct text *out, const struct source *source, const struct draft *d, const char *folder)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < source->inclusions.count; i++) {
        const struct inclusion *each = &source->inclusions.items[i];
        if (d->origins[each->opening] < done)
            continue;
        add_text(out, "%.*s\"%s/clcspv-%u.h\"", (int)(d->origins[each->opening] - done), d->text + done, folder,
                 each->header);
        done = d->origins[each->closing] + 1;
    }
    add_text(out, "%s", d->text + done);
}

static void add_zero_byte(struct text *out)
{
    add_text(out, "%c", 0);
}

// The layer must not change a user's header. So the driver gets copies of all headers, with a #line that keeps each
// original's name in messages.
static const char *copy_headers(struct prelude *p, const struct draft *drafts)
{
    const struct survey *s = &p->survey;
    struct text headers = {.c = s->c};
    for (uint32_t i = 1; i < s->sources.count; i++) {
        add_text(&headers, "clcspv-%u.h", i);
        add_zero_byte(&headers);
        add_text(&headers, "#line 1 \"");
        for (const char *at = s->sources.items[i].path; *at; at++)
            add_text(&headers, *at < ' ' || strchr("\"\\?", *at) ? "\\%03o" : "%c", (unsigned char)*at);
        add_text(&headers, "\"\n");
        add_redirected(&headers, &s->sources.items[i], &drafts[i], ".");
        add_zero_byte(&headers);
    }
    p->prepared->folder = write_headers((struct bytes){headers.data, headers.length}, s->c->log);
    if (!p->prepared->folder)
        unwind(s->c, CLCSPV_UNSUPPORTED);
    struct text program = {.c = s->c};
    add_redirected(&program, s->sources.items, drafts, p->prepared->folder);
    return program.data;
}

// Returns whether a pragma may be left that only the driver can see.
static bool disarm_unit(struct prelude *p, enum reach reach)
{
    const struct survey *s = &p->survey;
    struct draft options = disarm_text(s->c, p->prepared->options, reach);
    memcpy(p->prepared->options, options.text, strlen(options.text));
    // Drivers differ in how they read an option's quotes.
    bool is_in_doubt = s->is_incomplete || strstr(options.text, "_Pragma");
    bool changes_header = false;
    struct draft *drafts = allocate(s->c, s->sources.count, sizeof *drafts);
    for (uint32_t i = 0; i < s->sources.count; i++) {
        drafts[i] = disarm_text(s->c, s->sources.items[i].text, reach);
        is_in_doubt |= drafts[i].computes_pragmas;
        changes_header |= i && drafts[i].is_changed;
    }
    remove_headers(p->prepared->folder);
    p->prepared->folder = NULL;
    p->program = changes_header ? copy_headers(p, drafts) : drafts->text;
    p->has_misspelt_pragmas |= options.is_changed || drafts->is_changed || changes_header;
    return is_in_doubt || changes_header;
}

static bool may_use_one(const struct survey *s, const char *list)
{
    bool may = false;
    for (size_t length; (length = strcspn(list += strspn(list, " "), " ")); list += length)
        may |= may_use(s, format_text(s->c, "%.*s", (int)length, list));
    return may;
}

static bool meets_pragma(const struct survey *s, poison_trial *compiles, void *data)
{
    for (size_t row = 0; row < COUNT_OF(pragma_words); row++) {
        const char *const *lists = pragma_words[row];
        bool meets = true;
        for (size_t i = 0; i < COUNT_OF(*pragma_words) && lists[i]; i++)
            meets &= may_use_one(s, lists[i]);
        for (size_t i = 0; meets && i < COUNT_OF(*pragma_words) && lists[i]; i++)
            meets = !compiles(data, lists[i]);
        if (meets)
            return true;
    }
    return false;
}

bool forbid_contraction(struct prelude *p, poison_trial *compiles, void *data)
{
    const struct survey *s = &p->survey;
    enum reach limit = REACH_COUNT;
    for (size_t i = 0; i < COUNT_OF(vital_pragmas); i++)
        limit = can_spell(s, vital_pragmas[i]) ? ALL_COMPUTED : limit;
    for (enum reach reach = 0; reach < limit; reach++) {
        if (!disarm_unit(p, reach) || !meets_pragma(s, compiles, data))
            return true;
        if (reach > WRITTEN_OUT || compiles(data, NULL))
            continue;
        // The copy of a header may miss a file beside the original. A program that fails even so needs no warning.
        p->program = s->sources.items->text;
        return !p->prepared->folder || !compiles(data, NULL);
    }
    return false;
}
