#include "layers/opencl/source/tokens.h"

#include "env/device.h"

const char *join_lines(struct context *c, const char *text, uint32_t *origins)
{
    static const char trigraphs[] = "=/'()!<>-";
    static const char meanings[] = "#\\^[]|{}~";
    char *joined = allocate(c, strlen(text) + 1, 1);
    char *to = joined;
    for (const char *at = text; *at;) {
        if (origins)
            origins[to - joined] = (uint32_t)(at - text);
        const char *trigraph = at[0] == '?' && at[1] == '?' && at[2] ? strchr(trigraphs, at[2]) : NULL;
        char letter = *(trigraph ? &meanings[trigraph - trigraphs] : at);
        at += trigraph ? 3 : 1;
        const char *end = letter == '\\' ? at + strspn(at, " \t\f\v") : "";
        if (*end == '\n' || *end == '\r')
            at = end + (starts_with(end, "\r\n") || starts_with(end, "\n\r") ? 2 : 1);
        else
            *to++ = letter;
    }
    return joined;
}

const char *skip_blanks(struct context *c, const char *at)
{
    const char *start = at;
    while (starts_with(at += strspn(at, " \t\f\v"), "/*")) {
        const char *end = strstr(at + 2, "*/");
        at = end ? end + 2 : at + strlen(at);
    }
    at += starts_with(at, "//") ? strcspn(at, "\r\n") : 0;
    spend(c, (size_t)(at - start));
    return at;
}

const char *skip_word(struct context *c, const char *at, const char *list)
{
    at = at ? skip_blanks(c, at) : "";
    size_t length = strspn(at, WORD_LETTERS);
    return length && list_holds(list, at, length) ? at + length : NULL;
}

const char *next_directive(const char *text, const char *at)
{
    for (; (at = strpbrk(at, "#%")); at++) {
        const char *start = at;
        while (start > text && strchr(" \t\f\v", start[-1]))
            start--;
        bool is_first =
            start == text || strchr("\r\n", start[-1]) || (start > text + 1 && starts_with(start - 2, "*/"));
        if (is_first && (*at == '#' || at[1] == ':'))
            return at + (*at == '#' ? 1 : 2);
    }
    return NULL;
}

// Returns the end of the token. A quote that is not closed, as in a skipped block, ends with its line.
static const char *read_token(const char *at, bool names_header, struct token *t)
{
    t->text = at;
    if (*at == '"' || *at == '\'' || (*at == '<' && names_header)) {
        char closing = (char)(*at == '<' ? '>' : *at);
        for (t->text = ++at; *at && *at != closing && *at != '\n' && *at != '\r';)
            at += *at == '\\' && at[1] && !names_header ? 2 : 1;
        t->kind = TOKEN_QUOTED;
        t->length = (uint32_t)(at - t->text);
        return at + (*at == closing);
    }
    t->length = (uint32_t)strspn(at, WORD_LETTERS);
    t->kind = !t->length ? TOKEN_SIGN : strchr(DIGITS, *at) ? TOKEN_NUMBER : TOKEN_NAME;
    // C++ parts digits as in 1'000.
    while (t->kind == TOKEN_NUMBER && at[t->length] == '\'' && strspn(at + t->length + 1, WORD_LETTERS))
        t->length += 1 + (uint32_t)strspn(at + t->length + 1, WORD_LETTERS);
    if (starts_with(at, "%:")) {
        t->text = "#";
        at++;
    }
    t->length += !t->length;
    return at + t->length;
}

const struct token *split_tokens(struct context *c, const char *text)
{
    LIST(struct token) tokens = {0};
    for (int i = 0; i < TOKEN_MARGIN; i++)
        LIST_ADD(c, tokens);
    uint32_t directives = 0;
    uint32_t directive = 0;
    bool begins_line = true;
    for (const char *at = text; *(at = skip_blanks(c, at));) {
        if (*at == '\n' || *at == '\r') {
            at++;
            directive = 0;
            begins_line = true;
            continue;
        }
        struct token *t = LIST_ADD(c, tokens);
        at = read_token(at, directive && (is_token(t - 1, "include") || is_token(t - 1, "include_next")), t);
        directive = begins_line && is_token(t, "#") ? ++directives : directive;
        t->directive = directive;
        begins_line = false;
        // The message is plain text, in which /* begins no comment.
        if (directive && is_token(t - 1, "#") && (is_token(t, "warning") || is_token(t, "error")))
            at += strcspn(at, "\r\n");
    }
    for (int i = 0; i < TOKEN_MARGIN; i++)
        LIST_ADD(c, tokens);
    return tokens.items + TOKEN_MARGIN;
}
