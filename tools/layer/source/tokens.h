// Splits OpenCL C into the tokens of its preprocessor, and expands nothing.
#ifndef CLCSPV_TOKENS_H
#define CLCSPV_TOKENS_H

#include "base/context.h"

enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_QUOTED, TOKEN_SIGN };

struct token {
    const char *text; // of what is quoted, without the quotes
    uint32_t length;
    uint32_t directive; // the number of the one that it is in, or zero
    enum token_kind kind;
};

enum { TOKEN_MARGIN = 3 };

// Gives the first token. So many of the kind TOKEN_END stand before it, and after the last.
const struct token *split_tokens(struct context *c, const char *text);

static inline bool is_token(const struct token *t, const char *text)
{
    return t->kind != TOKEN_END && t->kind != TOKEN_QUOTED && is_word(t->text, t->length, text);
}

#endif
