// Reads OpenCL C as its preprocessor does, and expands nothing.
#ifndef CLCSPV_TOKENS_H
#define CLCSPV_TOKENS_H

#include "base/context.h"

#define DIGITS "0123456789"
#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$" DIGITS

// Replaces the trigraphs, and joins the lines that end in a backslash. The functions below take such a text.
// `origins` may be NULL, or gets the offset in `text` of each letter of the result.
const char *join_lines(struct context *c, const char *text, uint32_t *origins);

// skip_blanks(), skip_word() and next_directive() look only at the given place, so that a quote or the start of a
// comment elsewhere cannot mislead them.

// Passes spaces and comments, and stops at the end of a line.
const char *skip_blanks(struct context *c, const char *at);
// If one of the words in `list` follows the blanks at `at`, the end of that word. Else NULL, as for an `at` of NULL.
const char *skip_word(struct context *c, const char *at, const char *list);
// The end of the first # from `at` on that may begin a directive, even inside a comment; or NULL.
const char *next_directive(const char *text, const char *at);

enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_QUOTED, TOKEN_SIGN };

struct token {
    const char *text; // of what is quoted, without the quotes
    uint32_t length;
    uint32_t directive; // the number of the directive that the token is in, or zero
    enum token_kind kind;
};

enum { TOKEN_MARGIN = 3 };

// Returns the first token. TOKEN_MARGIN tokens of the kind TOKEN_END stand before the first and after the last.
const struct token *split_tokens(struct context *c, const char *text);

static inline bool is_token(const struct token *t, const char *text)
{
    return t->kind != TOKEN_END && t->kind != TOKEN_QUOTED && is_word(t->text, t->length, text);
}

#endif
