#include "env/build_options.h"

#include "base/basics.h"

// A single quote is an ordinary letter inside a word, since -DC='c' defines a character.
static bool opens_quote(const char *start, const char *at)
{
    return *at == '"' || (*at == '\'' && (at == start || (at == start + 2 && at[-1] == 'I')));
}

bool take_option_word(const char **text, char *word, size_t room)
{
    const char *at = *text;
    size_t length = 0;
    char quote = 0;
    for (; *at && (quote || !strchr(SPACE, *at)); at++) {
        if (*at == '\\' && at[1] && strchr("\" \\", at[1])) {
            at++;
        } else if (quote ? *at == quote : opens_quote(*text, at)) {
            quote = (char)(quote ? 0 : *at);
            continue;
        }
        if (length + 1 < room)
            word[length++] = *at;
    }
    word[length] = '\0';
    *text = at;
    return !quote;
}
