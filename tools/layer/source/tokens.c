#include "layer/source/tokens.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$"

// Replaces the trigraphs for # and \, and joins the lines that end in a backslash.
static const char *join_lines(struct context *c, const char *text)
{
    char *joined = allocate(c, strlen(text) + 1, 1);
    for (char *to = joined; *text;) {
        bool is_trigraph = text[0] == '?' && text[1] == '?' && (text[2] == '=' || text[2] == '/');
        char letter = (char)(!is_trigraph ? *text : text[2] == '=' ? '#' : '\\');
        text += is_trigraph ? 3 : 1;
        size_t blanks = letter == '\\' ? strspn(text, " \t\r") : 0;
        if (letter == '\\' && text[blanks] == '\n')
            text += blanks + 1;
        else
            *to++ = letter;
    }
    return joined;
}

// Stops at the end of a line.
static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\f\v");
        if (starts_with(at, "//"))
            return at + strcspn(at, "\r\n");
        if (!starts_with(at, "/*"))
            return at;
        const char *end = strstr(at + 2, "*/");
        at = end ? end + 2 : at + strlen(at);
    }
}

// Returns the end of the token. A quote that is not closed, as in a skipped block, ends with its line.
static const char *read_token(const char *at, bool names_header, struct token *t)
{
    t->text = at;
    if (*at == '"' || *at == '\'' || (*at == '<' && names_header)) {
        char closing = (char)(*at == '<' ? '>' : *at);
        for (t->text = ++at; *at && *at != closing && *at != '\n';)
            at += *at == '\\' && at[1] && !names_header ? 2 : 1;
        t->kind = TOKEN_QUOTED;
        t->length = (uint32_t)(at - t->text);
        return at + (*at == closing);
    }
    t->length = (uint32_t)strspn(at, LETTERS DIGITS);
    t->kind = !t->length ? TOKEN_SIGN : strchr(DIGITS, *at) ? TOKEN_NUMBER : TOKEN_NAME;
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
    for (const char *at = join_lines(c, text); *(at = skip_blanks(at));) {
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
    }
    for (int i = 0; i < TOKEN_MARGIN; i++)
        LIST_ADD(c, tokens);
    return tokens.items + TOKEN_MARGIN;
}
