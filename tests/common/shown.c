#include "shown.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// The controls of ASCII and Latin-1, the separators of lines and paragraphs, and what changes the direction of writing.
static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// The bytes of the first character, or 0 if it is a control or is not UTF-8.
static size_t printable_length(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return !is_control(*text);
    if (*text < 0xc0 || *text >= 0xf8)
        return 0;
    size_t length = 2 + (size_t)(*text >= 0xe0) + (size_t)(*text >= 0xf0);
    uint32_t code = *text & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if (text[i] >> 6 != 2)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[length] || code > 0x10ffff || surrogate || is_control(code) ? 0 : length;
}

struct shown shown(const char *text)
{
    struct shown out = {""};
    const unsigned char *at = (const unsigned char *)text;
    for (size_t used = 0; *at && used + sizeof "\\xNN" <= sizeof out.text;) {
        size_t length = printable_length(at);
        memcpy(out.text + used, at, length);
        used += length ? length : (size_t)snprintf(out.text + used, sizeof "\\xNN", "\\x%02x", *at);
        at += length ? length : 1;
    }
    return out;
}

void print_json_string(const char *text)
{
    struct shown safe = shown(text);
    putchar('"');
    for (const char *at = safe.text; *at; at++)
        printf(*at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    putchar('"');
}
