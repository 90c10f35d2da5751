// Names come from anyone's module, so what is shown of them must stay plain text.
#ifndef CLCSPV_PRINTABLE_H
#define CLCSPV_PRINTABLE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct character {
    uint32_t code;     // U+FFFD for a byte that is not UTF-8
    uint32_t length;   // in bytes
    bool is_printable; // well formed, and none of those that move the cursor, break a line or reorder it
};

enum { ESCAPE_LENGTH = 4 };

static inline bool is_control(uint32_t code)
{
    // C0 and C1; then the line and paragraph separators, and the overrides and isolates of the writing direction.
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// `text` is a string that is not empty.
static inline struct character first_character(const char *text)
{
    static const struct character malformed = {0xfffd, 1, false};
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] < 0x80)
        return (struct character){at[0], 1, !is_control(at[0])};
    uint32_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    uint32_t code = at[0] & 0xffU >> (length + 1);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return malformed;
        code = code << 6 | (at[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (at[0] < 0xc0 || at[0] >= 0xf8 || code < least[length] || code > 0x10ffff || is_surrogate)
        return malformed;
    return (struct character){code, length, !is_control(code)};
}

// Copies `text`, with \xNN for each byte of a character that is neither printable nor in `kept`. Returns the length
// of the copy, and writes nothing if `copy` is NULL.
static inline size_t make_printable(char *copy, const char *text, const char *kept)
{
    size_t length = 0;
    while (*text) {
        struct character c = first_character(text);
        bool plain = c.is_printable || strchr(kept, *text);
        for (const char *end = text + c.length; text < end; text++) {
            if (copy && plain)
                copy[length] = *text;
            else if (copy)
                snprintf(copy + length, ESCAPE_LENGTH + 1, "\\x%02x", (unsigned char)*text);
            length += plain ? 1 : ESCAPE_LENGTH;
        }
    }
    if (copy)
        copy[length] = '\0';
    return length;
}

#endif
